// What decides whether a node runs, while nothing fails.

#ifndef CUDA_TIDY_MATCHERS_FAILURE_CONDITIONS_H
#define CUDA_TIDY_MATCHERS_FAILURE_CONDITIONS_H

#include "matchers/base/Digraph.h"
#include "matchers/failure/FailureSolver.h"

namespace cudatidy {

/// Sorted: the edges out of the branches that lead to the node and not away
/// from it. A loop is taken to run. With IgnoresGuards, so is what follows an
/// early return that does nothing.
std::vector<DigraphEdge> conditionsOf(FailureSolver &Flow, NodeRef At,
                                      bool IgnoresGuards = false);

/// Whether a node that passes IsEnd can be reached from one of Starts, other
/// than through Avoided.
bool leadsTo(FailureSolver &Flow, llvm::ArrayRef<NodeId> Starts,
             NodeRef Avoided, llvm::function_ref<bool(NodeId)> IsEnd);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_FAILURE_CONDITIONS_H
