// One spelling for each file.

#ifndef CUDA_TIDY_MATCHERS_BASE_REALPATH_H
#define CUDA_TIDY_MATCHERS_BASE_REALPATH_H

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/Twine.h"
#include <string>

namespace cudatidy {

/// Path made absolute, against Folder or else the current folder, with its
/// symbolic links resolved as far as it exists.
std::string resolvePath(const llvm::Twine &Path, llvm::StringRef Folder = "");

/// As resolvePath(), but a file that is itself a link keeps its own place,
/// which is where a compiler looks for its includes.
std::string resolveFolderOf(const llvm::Twine &Path,
                            llvm::StringRef Folder = "");

/// While one lives, its thread asks the disk about each path only once.
class PathMemo {
public:
  PathMemo();
  ~PathMemo();
  PathMemo(const PathMemo &) = delete;
  PathMemo &operator=(const PathMemo &) = delete;

private:
  llvm::StringMap<std::string> Known;
  llvm::StringMap<std::string> *Outer;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_BASE_REALPATH_H
