// What a function is certain to do, whatever it is given.

#ifndef CUDA_TIDY_MATCHERS_FLOW_UNAVOIDABLE_H
#define CUDA_TIDY_MATCHERS_FLOW_UNAVOIDABLE_H

#include "matchers/flow/Failures.h"

namespace cudatidy {

/// The nodes that every run of the function passes if nothing fails.
std::vector<NodeId> unavoidableNodes(Failures &Flow, FunctionId Function);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_FLOW_UNAVOIDABLE_H
