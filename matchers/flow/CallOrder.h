// An order for working on functions bottom up.

#ifndef CUDA_TIDY_MATCHERS_FLOW_CALLORDER_H
#define CUDA_TIDY_MATCHERS_FLOW_CALLORDER_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include <vector>

namespace cudatidy {

/// The numbers below Count, with callees before their callers as far as
/// recursion allows. AddCallees appends those of one function.
std::vector<unsigned> calleesFirst(
    unsigned Count,
    llvm::function_ref<void(unsigned, llvm::SmallVectorImpl<unsigned> &)>
        AddCallees);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_FLOW_CALLORDER_H
