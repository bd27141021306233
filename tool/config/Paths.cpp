#include "tool/config/Paths.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudatidy {

StringRef currentFolder() {
  static const std::string Here = resolvePath(".");
  return Here;
}

bool isBelow(StringRef Path, StringRef Folder) {
  return !Folder.empty() && Path != Folder && isWithin(Path, Folder);
}

StringRef relativeTo(StringRef Folder, StringRef Path) {
  return isBelow(Path, Folder) ? Path.drop_front(Folder.rtrim('/').size() + 1)
                               : Path;
}

StringRef commonFolder(ArrayRef<std::string> Files) {
  StringRef Folder = Files.empty() ? "" : sys::path::parent_path(Files.front());
  for (const StringRef File : Files)
    Folder = commonFolder(Folder, File);
  return Folder;
}

} // namespace cudatidy
