#include "matchers/ast/Ownership.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace clang;
namespace path = llvm::sys::path;

namespace cudatidy {

bool Ownership::holdsRuntime(llvm::StringRef Folder) {
  llvm::vfs::FileSystem &Files =
      Sources.getFileManager().getVirtualFileSystem();
  const auto [Entry, IsNew] = Toolkits.try_emplace(Folder);
  if (IsNew)
    Entry->second = Files.exists(Folder + "/cuda_runtime_api.h") &&
                    Files.exists(Folder + "/crt/host_defines.h");
  return Entry->second;
}

/// Whether Path lies in the include folder of a toolkit, however that folder
/// was put on the search path. A distribution or conda may share the folder
/// with other packages, whose sub-folders do not count.
bool Ownership::isInToolkit(llvm::StringRef Path) {
  static constexpr llvm::StringRef Folders[] = {
      "cccl",  "cooperative_groups", "crt", "cub",
      "cuda",  "nccl_device",        "nv",  "nvtx3",
      "thrust"};
  if (Path.contains("-packages/nvidia/") ||
      Path.contains("-packages/triton/backends/nvidia/"))
    return true;
  llvm::StringRef Child;
  for (llvm::StringRef Folder = path::parent_path(Path); !Folder.empty();
       Folder = path::parent_path(Folder)) {
    if ((Child.empty() || llvm::is_contained(Folders, Child)) &&
        holdsRuntime(Folder))
      return true;
    Child = path::filename(Folder);
  }
  return false;
}

Ownership::Owner Ownership::classify(FileID File) {
  const OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(File);
  if (!Entry)
    return Owner::Opaque;
  const llvm::StringRef Path = Entry->getName();
  if (isInToolkit(Path))
    return Owner::Opaque;
  const bool IsSystem =
      Sources.isInSystemHeader(Sources.getLocForStartOfFile(File));
  // .cuda-tidy may give the header any name.
  if ((!IsSystem || Path.ends_with("check.h")) &&
      Sources.getBufferData(File).contains(CheckHeaderMark))
    return Owner::CheckHeader;
  if (!IsSystem)
    return Owner::Project;
  // A CCCL of the project's choosing is described by the catalogue too.
  static constexpr llvm::StringRef Parts[] = {
      "/c++/", "/lib/clang/", "/lib/gcc/",   "/bits/",
      "/cub/", "/thrust/",    "/libcudacxx/"};
  return llvm::any_of(Parts,
                      [&](llvm::StringRef Part) { return Path.contains(Part); })
             ? Owner::Opaque
             : Owner::ThirdParty;
}

Ownership::Owner Ownership::ownerOf(SourceLocation Loc) {
  if (Loc.isInvalid())
    return Owner::Opaque;
  const FileID File = Sources.getFileID(Sources.getExpansionLoc(Loc));
  const auto [Entry, IsNew] = Owners.try_emplace(File);
  if (IsNew)
    Entry->second = classify(File);
  return Entry->second;
}

} // namespace cudatidy
