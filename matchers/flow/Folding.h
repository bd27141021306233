// Keeps one copy of what the instantiations of a template have in common.

#ifndef CUDA_TIDY_MATCHERS_FLOW_FOLDING_H
#define CUDA_TIDY_MATCHERS_FLOW_FOLDING_H

#include "matchers/flow/UnitFlow.h"

namespace cudatidy {

/// Gives Flow one definition for each set of drafts that act alike, and
/// renumbers its exports and references. Returns each draft's index among the
/// definitions.
std::vector<unsigned> foldDrafts(std::vector<Draft> Drafts, UnitFlow &Flow);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_FLOW_FOLDING_H
