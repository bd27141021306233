// Finds what looks like CUDA's launches and calls in text that is not parsed.

#ifndef CUDA_TIDY_TOOL_PROJECT_CUDACALLS_H
#define CUDA_TIDY_TOOL_PROJECT_CUDACALLS_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <vector>

namespace cudatidy {

struct CudaCall {
  unsigned Offset = 0;
  /// The function or macro. Empty for a launch's chevrons.
  llvm::StringRef Name;
};

/// Whether the catalogue takes Name for a function that returns a status.
bool looksLikeStatusCall(llvm::StringRef Name);

/// The launches outside directives, and the uses of names that IsWanted.
std::vector<CudaCall> findCudaCalls(
    llvm::StringRef Text,
    llvm::function_ref<bool(llvm::StringRef)> IsWanted = looksLikeStatusCall);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_PROJECT_CUDACALLS_H
