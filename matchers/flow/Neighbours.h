// The CUDA operations that come last before a node.

#ifndef CUDA_TIDY_MATCHERS_FLOW_NEIGHBOURS_H
#define CUDA_TIDY_MATCHERS_FLOW_NEIGHBOURS_H

#include "matchers/flow/Failures.h"

namespace cudatidy {

/// The nearest operation on each way back from At, within its function. Nothing
/// if a way reaches the entry or a call that may operate, or is very long.
std::optional<llvm::SmallVector<NodeRef, 2>> operationsBefore(Failures &Flow,
                                                              NodeRef At);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_FLOW_NEIGHBOURS_H
