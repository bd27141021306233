// The files of a project's folders, as opposed to those that its build lists.

#ifndef CUDA_TIDY_TOOL_PROJECT_TREE_H
#define CUDA_TIDY_TOOL_PROJECT_TREE_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace cudatidy {

/// The sources and headers below Folder, sorted. Hidden folders, build trees
/// and installed packages are left out.
std::vector<std::string> codeBelow(llvm::StringRef Folder);

/// Empty if it cannot be read, or is too large for a source.
std::string sourceText(llvm::StringRef Path);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_PROJECT_TREE_H
