#include "matchers/base/RealPath.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace cudatidy {

using llvm::StringRef;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

/// LLVM takes `//name` for a machine on the network, which has no parent.
static StringRef withOneRoot(StringRef Path) {
  while (Path.starts_with("//"))
    Path = Path.drop_front();
  return Path;
}

static llvm::SmallString<256> absolute(const llvm::Twine &Path,
                                       StringRef Folder) {
  llvm::SmallString<256> Result = withOneRoot(Path.str());
  if (!Folder.empty())
    path::make_absolute(withOneRoot(Folder), Result);
  std::ignore = fs::make_absolute(Result);
  path::remove_dots(Result);
  return Result;
}

static thread_local llvm::StringMap<std::string> *Memo = nullptr;

PathMemo::PathMemo() : Outer(std::exchange(Memo, &Known)) {}
PathMemo::~PathMemo() { Memo = Outer; }

std::string resolvePath(const llvm::Twine &Path, StringRef Folder) {
  const llvm::SmallString<256> Absolute = absolute(Path, Folder);
  if (Memo && Memo->contains(Absolute))
    return Memo->lookup(Absolute);
  llvm::SmallString<256> Real;
  const bool GoesByFolder =
      (Memo && !fs::is_symlink_file(Absolute)) || fs::real_path(Absolute, Real);
  std::string Resolved =
      GoesByFolder ? resolveFolderOf(Absolute) : std::string(Real);
  if (Memo)
    (*Memo)[Absolute] = Resolved;
  return Resolved;
}

std::string resolveFolderOf(const llvm::Twine &Path, StringRef Folder) {
  const llvm::SmallString<256> Absolute = absolute(Path, Folder);
  if (!path::has_parent_path(Absolute))
    return std::string(Absolute);
  llvm::SmallString<256> Result(resolvePath(path::parent_path(Absolute)));
  path::append(Result, path::filename(Absolute));
  path::remove_dots(Result, /*remove_dot_dot=*/true);
  return std::string(Result);
}

} // namespace cudatidy
