// Follows the failure of each call and launch through the whole program, on the
// assumption that everything else succeeds.
//
// The result is one graph of states that all failures share, so a question is
// answered for all of them by one search, in time linear in the program.

#ifndef CUDA_TIDY_MATCHERS_FAILURE_FAILURESOLVER_H
#define CUDA_TIDY_MATCHERS_FAILURE_FAILURESOLVER_H

#include "matchers/failure/Readers.h"
#include "matchers/program/StateGraph.h"
#include "llvm/ADT/BitVector.h"

namespace cudatidy {

class FailureSolver : public StateGraph {
public:
  explicit FailureSolver(const Program &Whole);

  Readers &readers() { return Reads; }

  using StatesByNode = std::vector<std::pair<NodeRef, StateId>>;
  /// The state just after a launch, or a call that returns a status, has
  /// failed. Nothing for other nodes and in inactive functions.
  std::optional<StateId> failureOf(NodeRef Source) const;
  const StatesByNode &sources() const { return Sources; }
  /// The state just after a query has said "not ready".
  std::optional<StateId> notReadyOf(NodeRef Query) const;
  /// For a state at a read of the last error: how it would go on without that.
  std::optional<StateId> bypassOf(StateId Read) const;

  /// Whether the node runs only after something has failed, or leads only to a
  /// throw or a failing exit.
  bool isInHandler(NodeRef At) {
    if (Handlers[At.Function].empty())
      findHandlers(At.Function);
    return Handlers[At.Function].test(At.Id);
  }
  /// Whether the state has left the failure's handler and forgotten the status.
  bool hasSettled(StateId Id) {
    return !remembers(Id) && !state(Id).is(Mark::Unwinding) &&
           !isInHandler(state(Id).At);
  }
  /// Whether the node reads the last error and looks at it.
  bool isLastErrorCheck(NodeRef At);
  bool isAtLastErrorCheck(StateId Id) {
    return readsLastError(Id) && isLastErrorCheck(state(Id).At);
  }

  /// How a function can end, given facts about its arguments.
  llvm::SmallVector<Ending, 2>
  endingsOf(FunctionId Function, llvm::ArrayRef<std::optional<Fact>> Arguments,
            Mark Marks);
  /// How the function that holds the states can end, starting from them.
  llvm::SmallVector<Ending, 2> endingsFrom(llvm::ArrayRef<StateId> Starts,
                                           llvm::BitVector *Visited = nullptr);

private:
  /// What one state leads to, while that is being worked out.
  struct Successors {
    StateId From;
    llvm::SmallVector<Step, 4> Next;
    llvm::SmallVector<Ending, 2> Ends;
  };

  // FailureSolver.cpp: which states there are.
  void addSources(FunctionId Function);
  State stateAt(NodeRef Source) const;
  StateId intern(State New);
  StateId enter(FunctionId Function,
                llvm::ArrayRef<std::optional<Fact>> Arguments, Mark Marks);
  llvm::SmallVector<Ending, 2> summarise(StateId Entry);
  void findHandlers(FunctionId Function);

  // Transitions.cpp: what each node does to a state.
  void expand(StateId Id);
  void run(Successors &Out, State &Now);
  void advance(Successors &Out, const State &After,
               Step::Way How = Step::Along);
  std::optional<Fact> valueOf(const State &Now, const Term &Value);
  void runAssume(Successors &Out, State &Now);
  void runApi(Successors &Out, State &Now);
  void runCall(Successors &Out, State &Now);
  bool warmsUp(NodeRef Call);
  void runReturn(Successors &Out, const State &Now);
  void unwind(Successors &Out, State &Now);

  Readers Reads;
  /// Both are sorted.
  StatesByNode Sources;
  StatesByNode NotReady;
  llvm::DenseMap<StateId, StateId> Bypasses;
  /// By call.
  llvm::DenseMap<std::pair<FunctionId, NodeId>, bool> WarmUps;
  /// By entry state. Empty while it is being worked out.
  llvm::DenseMap<StateId, std::optional<llvm::SmallVector<Ending, 1>>>
      Summaries;
  /// By function and node. Empty until it is asked for.
  std::vector<llvm::BitVector> Handlers;
  unsigned Depth = 0;
  unsigned Walks = 0;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_FAILURE_FAILURESOLVER_H
