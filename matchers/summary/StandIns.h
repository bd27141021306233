// Graphs for the functions whose bodies cannot be read, and whose traits say
// more than one node can.

#ifndef CUDA_TIDY_MATCHERS_SUMMARY_STANDINS_H
#define CUDA_TIDY_MATCHERS_SUMMARY_STANDINS_H

#include "matchers/summary/Graph.h"

namespace clang {
class FunctionDecl;
} // namespace clang

namespace cudatidy {

std::optional<FlowGraph> standInFor(const clang::FunctionDecl &Function,
                                    Symbol Name);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_SUMMARY_STANDINS_H
