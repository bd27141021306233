// Keeps one copy of what the instantiations of a template have in common.

#ifndef CUDA_TIDY_MATCHERS_SUMMARY_FOLDING_H
#define CUDA_TIDY_MATCHERS_SUMMARY_FOLDING_H

#include "matchers/summary/UnitFlow.h"

namespace cudatidy {

/// Gives Flow one definition for each set of summaries that act alike, and
/// renumbers its exports and references. Returns each summary's index among the
/// definitions.
std::vector<unsigned> foldSummaries(std::vector<FunctionSummary> Summaries,
                                    UnitFlow &Flow);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_SUMMARY_FOLDING_H
