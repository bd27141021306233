// What the active Python environment has installed. No program is run.

#ifndef CUDA_TIDY_TOOL_NVCC_PYTHON_H
#define CUDA_TIDY_TOOL_NVCC_PYTHON_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace cudatidy {

/// The folder of an installed package, such as "torch", or the empty string.
std::string findPythonPackage(llvm::StringRef Name);

/// The folder of Python.h, or the empty string.
std::string findPythonHeaders();

/// The roots of the environment, the most specific first.
std::vector<std::string> pythonPrefixes();

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_NVCC_PYTHON_H
