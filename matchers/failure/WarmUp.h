// A call that a loop then repeats, as in a benchmark.

#ifndef CUDA_TIDY_MATCHERS_FAILURE_WARMUP_H
#define CUDA_TIDY_MATCHERS_FAILURE_WARMUP_H

#include "matchers/program/Program.h"

namespace cudatidy {

/// Whether a loop soon after Call, which does not lead back to it, calls the
/// same function again. Its launches are then as checked as the loop's are:
/// only a loop that never runs would tell them apart.
bool isWarmUp(const Program &Whole, NodeRef Call);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_FAILURE_WARMUP_H
