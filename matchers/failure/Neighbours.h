// How a node stands to the CUDA operations next to it.

#ifndef CUDA_TIDY_MATCHERS_FAILURE_NEIGHBOURS_H
#define CUDA_TIDY_MATCHERS_FAILURE_NEIGHBOURS_H

#include "matchers/failure/FailureSolver.h"

namespace cudatidy {

/// The nearest operation on each way back from a node, within its function.
struct EarlierOperations {
  /// Empty if a way reaches the entry or a call that may operate, or is cut.
  llvm::SmallVector<NodeRef, 2> Found;
  bool WasCut = false;
};
EarlierOperations operationsBefore(FailureSolver &Flow, NodeRef At);

enum class AfterFailure : uint8_t { Never, OnceHandled, Meanwhile };

/// When the function goes on to Later, a node of its own, if Source has failed.
AfterFailure followsFailure(FailureSolver &Flow, NodeRef Source, NodeRef Later);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_FAILURE_NEIGHBOURS_H
