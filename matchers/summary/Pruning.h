// Takes out of a graph what cannot bear on an error.

#ifndef CUDA_TIDY_MATCHERS_SUMMARY_PRUNING_H
#define CUDA_TIDY_MATCHERS_SUMMARY_PRUNING_H

#include "matchers/summary/Lowering.h"

namespace cudatidy {

/// Makes N do nothing, to slots, and keeps its edges and accesses.
void erase(Node &N);

/// In a function that may be a wrapper, any parameter may be a status and any
/// assertion may be about one.
void prune(Lowered &Function, bool MayBeWrapper);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_SUMMARY_PRUNING_H
