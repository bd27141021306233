// What a function is certain to do, whatever it is given.

#ifndef CUDA_TIDY_MATCHERS_FAILURE_UNAVOIDABLE_H
#define CUDA_TIDY_MATCHERS_FAILURE_UNAVOIDABLE_H

#include "matchers/failure/FailureSolver.h"

namespace cudatidy {

/// The nodes that every run of the function passes if nothing fails.
std::vector<NodeId> unavoidableNodes(FailureSolver &Flow, FunctionId Function);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_FAILURE_UNAVOIDABLE_H
