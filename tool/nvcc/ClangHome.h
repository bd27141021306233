// Where the Clang that we are linked to is installed.

#ifndef CUDA_TIDY_TOOL_NVCC_CLANGHOME_H
#define CUDA_TIDY_TOOL_NVCC_CLANGHOME_H

#include <string>

namespace cudatidy {

/// The folder that holds its bin/ and lib/clang/. It is found from the loaded
/// library, so that a package works wherever it and LLVM are put.
const std::string &clangPrefix();

/// For -resource-dir.
std::string clangResourceFolder();

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_NVCC_CLANGHOME_H
