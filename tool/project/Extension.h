// How PyTorch's cpp_extension builds a source. Its setup.py is never run.

#ifndef CUDA_TIDY_TOOL_PROJECT_EXTENSION_H
#define CUDA_TIDY_TOOL_PROJECT_EXTENSION_H

#include "tool/nvcc/BuildFlags.h"

namespace cudatidy {

/// The build.ninja that setup.py has left below Folder, or the empty string.
std::string findExtensionBuild(llvm::StringRef Folder);
/// Whether a database's path is that of such a file. It lists only the sources
/// of the module that was built last.
bool isExtensionBuild(llvm::StringRef Path);
std::vector<clang::tooling::CompileCommand>
readExtensionBuild(llvm::StringRef Text, llvm::StringRef Folder);

/// Whether an include of that name is PyTorch's or Python's.
bool isExtensionHeader(llvm::StringRef Name);

/// The flags for the active environment and the setup.py in Root.
BuildFlags extensionFlags(llvm::StringRef Root);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_PROJECT_EXTENSION_H
