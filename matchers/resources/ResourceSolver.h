// Follows handles, streams and pointers through variables, parameters, members
// and globals.
//
// Each function is explored once, in terms of what it is given, when a check
// first asks about it. A call puts the caller's values into the callee's
// endings.

#ifndef CUDA_TIDY_MATCHERS_RESOURCES_RESOURCESOLVER_H
#define CUDA_TIDY_MATCHERS_RESOURCES_RESOURCESOLVER_H

#include "matchers/program/Solver.h"
#include "matchers/resources/Footprints.h"
#include "matchers/resources/Memory.h"
#include "matchers/summary/Liveness.h"

namespace cudatidy {

extern template class Solver<ResourceFact>;

enum class ResourceMark : uint16_t {
  /// A status was not a success, or something was thrown.
  Failed = 1 << 0,
};

/// The Amount of a fresh value that is the size of a workspace.
inline constexpr int64_t SizeTag = -2;

class ResourceSolver final : public Solver<ResourceFact> {
public:
  explicit ResourceSolver(const Program &Whole,
                          SolverBudget Budget = limits::Resources);

  Values &values() { return Table; }
  /// Explores the function, if that has not been done. Its states then stand
  /// for all of its runs: a call that is too deep counts as one of an unknown
  /// function.
  void solve(FunctionId Function);
  /// What operands of the state's node are before that runs.
  llvm::SmallVector<ValueId, 4> valuesAt(StateId Id,
                                         llvm::ArrayRef<OperandId> Wanted);
  /// For facts of a state at that node.
  Memory memoryAt(NodeRef At, ResourceFacts &Known) {
    return {Table, Known, Whole.graph(At.Function), Whole.node(At)};
  }

  const Footprints &footprints() const { return Does; }

private:
  // ResourceSolver.cpp: which states there are.
  const State &entryOf(FunctionId Function);
  bool isReadLater(NodeRef At, OperandId Id);
  void collect(ResourceFacts &Known,
               llvm::function_ref<bool(const ResourceFact &)> IsStillTested);
  ResourceFacts leaveFrame(ResourceFacts Known);
  void dropIrrelevant(State &New) override;
  Doubt widen(State &New, llvm::ArrayRef<ResourceFact> Other) override;
  void forget(State &New) override;

  // Transitions.cpp: what each node does to a state.
  void transfer(State &Now, Successors &Out) override;
  std::optional<Doubt> runAccesses(State &Now, Memory &Here);
  void runEffect(const Node &N, unsigned Index, Memory &Here);
  void runCall(State &Now, Successors &Out);

  Values Table;
  Footprints Does;
  std::map<FunctionId, State> EntryStates;
  /// The facts of the state whose node is running, which need no collect().
  ResourceFacts Collected;
  /// By function: the nodes before which a Local, or a Load from memory that is
  /// tested, may still be read.
  std::vector<std::optional<LiveSet>> Reads;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_RESOURCES_RESOURCESOLVER_H
