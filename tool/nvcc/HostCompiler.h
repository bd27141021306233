// Finding the GCC whose C++ library and version a file is parsed with.

#ifndef CUDA_TIDY_TOOL_NVCC_HOSTCOMPILER_H
#define CUDA_TIDY_TOOL_NVCC_HOSTCOMPILER_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/VersionTuple.h"
#include <optional>
#include <string>

namespace cudatidy {

struct Gcc {
  /// Such as /usr/lib/gcc/x86_64-linux-gnu/12.
  std::string Folder;
  llvm::VersionTuple Version;
  /// Not empty for a cross compiler.
  std::string Target;
  /// Whether Clang would choose it by itself.
  bool IsDefault = false;
};

/// The installation that Compiler, a program or its folder, belongs to. Failing
/// that, the machine's newest. Either has C++ headers. No program is run.
std::optional<Gcc> findGcc(llvm::StringRef Compiler);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_NVCC_HOSTCOMPILER_H
