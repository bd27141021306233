#include "tool/project/Tree.h"
#include "tool/support/InputLimits.h"
#include "tool/support/Paths.h"
#include "tool/support/Provenance.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using llvm::StringRef;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace cudatidy {

/// Reads each folder once, and asks nothing else of most.
static void addCode(StringRef Folder, bool IsTop,
                    std::vector<std::string> &Files) {
  static constexpr StringRef Signs[] = {"CMakeCache.txt", "meson-private",
                                        "conda-meta", "pyvenv.cfg"};
  std::vector<std::string> Code;
  std::vector<std::string> Folders;
  std::error_code Failure;
  for (fs::directory_iterator Entry(Folder, Failure, /*follow_symlinks=*/false),
       End;
       !Failure && Entry != End; Entry.increment(Failure)) {
    const StringRef Name = path::filename(Entry->path());
    if (!IsTop && llvm::is_contained(Signs, Name) &&
        (isBuildTree(Folder) || isInstallation(Folder)))
      return;
    if (Name.starts_with("."))
      continue;
    if (Entry->type() != fs::file_type::directory_file) {
      if (languageOfSource(Name) || isHeader(Name))
        Code.push_back(Entry->path());
    } else if (Name != "CMakeFiles" && Name != "node_modules" &&
               !Name.ends_with("-packages")) {
      Folders.push_back(Entry->path());
    }
  }
  llvm::append_range(Files, Code);
  for (const std::string &Inner : Folders)
    addCode(Inner, /*IsTop=*/false, Files);
}

std::vector<std::string> codeBelow(StringRef Folder) {
  std::vector<std::string> Files;
  addCode(Folder, /*IsTop=*/true, Files);
  llvm::sort(Files);
  return Files;
}

std::string sourceText(StringRef Path) {
  if (uint64_t Size = 0; fs::file_size(Path, Size) ||
                         !SourceLimit.admits(Size) ||
                         !fs::is_regular_file(Path))
    return "";
  const auto File = llvm::MemoryBuffer::getFile(Path);
  return File ? (*File)->getBuffer().str() : "";
}

} // namespace cudatidy
