#include "tool/config/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudatidy {

StringRef currentFolder() {
  static const SmallString<256> Here = [] {
    SmallString<256> Folder;
    std::ignore = sys::fs::real_path(".", Folder);
    return Folder;
  }();
  return Here;
}

bool isBelow(StringRef Path, StringRef Folder) {
  return !Folder.empty() && Path.consume_front(Folder.rtrim('/')) &&
         Path.starts_with("/");
}

StringRef relativeTo(StringRef Folder, StringRef Path) {
  return isBelow(Path, Folder) ? Path.drop_front(Folder.rtrim('/').size() + 1)
                               : Path;
}

StringRef folderAbove(StringRef Folder, StringRef File) {
  while (!Folder.empty() && !isBelow(File, Folder))
    Folder = sys::path::parent_path(Folder);
  return Folder;
}

StringRef commonFolder(ArrayRef<std::string> Files) {
  StringRef Folder = Files.empty() ? "" : sys::path::parent_path(Files.front());
  for (const StringRef File : Files)
    Folder = folderAbove(Folder, File);
  return Folder;
}

} // namespace cudatidy
