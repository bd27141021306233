// Makes a function's graph from its clang::CFG.

#ifndef CUDA_TIDY_MATCHERS_SUMMARY_LOWERING_H
#define CUDA_TIDY_MATCHERS_SUMMARY_LOWERING_H

#include "matchers/summary/UnitFlow.h"
#include "llvm/ADT/DenseMap.h"

namespace clang {
class Stmt;
} // namespace clang

namespace cudatidy {

class Body;
class FlowBuilder;

/// A graph with its links to the syntax tree.
struct Lowered : FunctionSummary {
  /// The nodes of calls, launches, assignments and tests by their expression,
  /// of initialisations by their variable, and of the host's accesses to data
  /// by their place.
  llvm::DenseMap<const void *, NodeId> Nodes;
  /// The condition or switch that each Assume comes from.
  llvm::DenseMap<NodeId, const clang::Stmt *> Tests;
};

/// Fills in the nodes, slots and parameters.
Lowered lower(const Body &Source, FlowBuilder &Builder);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_SUMMARY_LOWERING_H
