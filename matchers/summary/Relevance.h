// Which conditions matter.

#ifndef CUDA_TIDY_MATCHERS_SUMMARY_RELEVANCE_H
#define CUDA_TIDY_MATCHERS_SUMMARY_RELEVANCE_H

#include "matchers/summary/Graph.h"

namespace cudatidy {

/// Erases the conditions that decide nothing which bears on a failure, such as
/// that of `if (verbose) puts(...)`. Returns whether there were any.
/// MayTell has the slots that a failure can reach through a status or a result.
/// Their tests always matter, and so do those of the flags that these set.
bool eraseIdleConditions(FlowGraph &Graph, llvm::BitVector MayTell);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_SUMMARY_RELEVANCE_H
