// Keeps one of each set of equal graphs. The instantiations of a template
// differ in types, which graphs do not hold, so thousands may fold into a few.

#ifndef CUDA_TIDY_MATCHERS_FLOW_FOLDING_H
#define CUDA_TIDY_MATCHERS_FLOW_FOLDING_H

#include "matchers/flow/Graph.h"

namespace cudatidy {

/// Returns the new index of each graph.
std::vector<unsigned> foldEqualGraphs(UnitFlow &Flow);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_FLOW_FOLDING_H
