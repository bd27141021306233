// Makes the graphs of one unit: of the functions that matter and of all that
// these call.

#ifndef CUDA_TIDY_MATCHERS_SUMMARY_FLOWBUILDER_H
#define CUDA_TIDY_MATCHERS_SUMMARY_FLOWBUILDER_H

#include "matchers/ast/ParsedUnit.h"
#include "matchers/summary/Lowering.h"
#include "matchers/summary/Origins.h"
#include "matchers/summary/PointerUses.h"
#include "matchers/summary/ValueFunctions.h"

namespace cudatidy {

class FlowBuilder {
public:
  explicit FlowBuilder(ParsedUnit &U);

  ParsedUnit &unit() const { return U; }

  /// Called for each function of the project once it has its graph, with the
  /// graph's index.
  using Visitor =
      llvm::function_ref<void(const Body &, const Lowered &, unsigned)>;
  /// Makes the graphs that have been asked for so far.
  void lowerAll(Visitor Visit);
  /// The unit's flow, and the index in it of each graph that was made.
  std::pair<UnitFlow, std::vector<unsigned>> finish();

  /// Asks for Function's graph if the unit has its body.
  Callee calleeFor(const clang::FunctionDecl &Function);
  /// Nothing if no graph can describe what the call E runs.
  std::optional<Callee> calleeOf(const clang::Expr &E, const CallInfo &Info);
  /// Whether a function's graph has Accesses, and whether a callee's may have.
  bool followsValues(const Body &Source) { return WithValues.includes(Source); }
  bool mayFollowValues(const clang::FunctionDecl &Callee) {
    return WithValues.mayInclude(Callee);
  }
  Symbol linkNameOf(const clang::NamedDecl &Named);
  /// For a member or a global: the Name of its operand.
  Symbol holderNameOf(const clang::ValueDecl &Holder);
  PointerUses &pointerUses() { return Pointers; }

  /// Adds a graph that no function stands behind, and returns its index.
  unsigned addGraph(FunctionSummary Function);
  void addReference(const Reference &Added) {
    Flow.References.push_back(Added);
  }

private:
  unsigned request(unsigned BodyIndex);
  void requestRelevant();
  void describe(FlowGraph &Graph, const Body &Source);

  ParsedUnit &U;
  UnitOrigins Origins;
  ValueFunctions WithValues{U, Origins};
  PointerUses Pointers{U};
  UnitFlow Flow;
  std::vector<FunctionSummary> Summaries;
  llvm::DenseMap<unsigned, unsigned> GraphOfBody;
  std::deque<unsigned> Requested;
  llvm::DenseMap<const clang::Decl *, std::optional<unsigned>> StandIns;
  llvm::DenseMap<const clang::Decl *, Symbol> LinkNames;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_SUMMARY_FLOWBUILDER_H
