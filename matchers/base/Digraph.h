// A graph of numbered nodes, for LLVM's algorithms that need all of it at once.

#ifndef CUDA_TIDY_MATCHERS_BASE_DIGRAPH_H
#define CUDA_TIDY_MATCHERS_BASE_DIGRAPH_H

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include <vector>

namespace cudatidy {

/// Appends the successors of one node.
using SuccessorLister =
    llvm::function_ref<void(unsigned, llvm::SmallVectorImpl<unsigned> &)>;

/// The numbers below Count, each after its successors as far as cycles allow.
std::vector<unsigned> postOrder(unsigned Count, SuccessorLister List);

/// The nodes that lead back to themselves.
llvm::BitVector nodesOnCycles(unsigned Count, SuccessorLister List);

/// For each node, the nearest other one that every path from it to an end
/// passes, or Count if there is none. An end is a node without successors.
std::vector<unsigned> postDominators(unsigned Count, SuccessorLister List);

/// For each node, the edges out of the forks that directly decide whether it
/// runs.
using DigraphEdge = std::pair<unsigned, unsigned>;
std::vector<llvm::SmallVector<DigraphEdge, 1>>
controlDependences(unsigned Count, SuccessorLister List);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_BASE_DIGRAPH_H
