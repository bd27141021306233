// Follows the failure of each call and launch through the whole program, on the
// assumption that everything else succeeds.
//
// The result is one graph of states that all failures share, so a question is
// answered for all of them by one search, in time linear in the program.

#ifndef CUDA_TIDY_MATCHERS_FAILURE_FAILURESOLVER_H
#define CUDA_TIDY_MATCHERS_FAILURE_FAILURESOLVER_H

#include "matchers/failure/Marks.h"
#include "matchers/failure/Readers.h"
#include "matchers/program/NodeSet.h"
#include "matchers/program/Search.h"
#include "matchers/program/Solver.h"
#include "matchers/summary/Facts.h"

namespace cudatidy {

extern template class Solver<Fact>;

/// An ending's only fact, if it has one, is of the value that it returns.
class FailureSolver final : public Solver<Fact> {
public:
  explicit FailureSolver(const Program &Whole,
                         SolverBudget Budget = limits::Failures);

  Readers &readers() { return Reads; }

  using StatesByNode = std::vector<std::pair<NodeRef, StateId>>;
  /// The state just after a launch, or a call that returns a status, has
  /// failed. Nothing for other nodes and in inactive functions.
  std::optional<StateId> failureOf(NodeRef Source) const;
  const StatesByNode &sources() const { return Sources; }
  /// The state just after a call has said "not ready" or "done already".
  std::optional<StateId> answerOf(NodeRef Call) const;
  /// As failureOf(). For a call of a function whose result is dropped, it is
  /// the state if that has left a failure as the last error.
  std::optional<StateId> pendingAfter(NodeRef Source) const;
  /// For a state at a read of the last error: how it would go on without that.
  std::optional<StateId> bypassOf(StateId Read) const;

  /// Whether the node runs only after something has failed, or leads only to a
  /// throw or a failing exit.
  bool isInHandler(NodeRef At) {
    if (Handlers[At.Function].empty())
      findHandlers(At.Function);
    return Handlers[At.Function].test(At.Id);
  }
  /// Whether some slot still tells of the failure.
  static bool remembers(llvm::ArrayRef<Fact> Known) {
    return llvm::any_of(Known, std::mem_fn(&Fact::dependsOnFailure));
  }
  bool remembers(StateId Id) const { return remembers(factsOf(Id)); }
  /// Whether the state has left the failure's handler and forgotten the status.
  bool hasSettled(StateId Id) {
    return !remembers(Id) && !state(Id).IsUnwinding &&
           !isInHandler(state(Id).At);
  }
  /// Whether the node reads the last error and looks at it.
  bool isLastErrorCheck(NodeRef At) { return LastErrorChecks.contains(At); }
  bool isAtLastErrorCheck(StateId Id) { return isLastErrorCheck(state(Id).At); }
  /// Whether it returns something that tells of the failure.
  static bool handsOnFailure(const Ending &End);

  /// How a function can end, given facts about its arguments.
  Summary endingsOf(FunctionId Function,
                    llvm::ArrayRef<std::optional<Fact>> Arguments,
                    MarkSet Marks);

  /// The nodes that Starts may lead to while the failure stays pending, up to
  /// the states that Ends.
  NodeSet reachedWhilePending(llvm::ArrayRef<StateId> Starts,
                              StateTest Ends) const;

private:
  // FailureSolver.cpp: which states there are.
  void addSources(FunctionId Function, const llvm::BitVector &Operating);
  State stateAt(NodeRef Source);
  State entryOf(FunctionId Function,
                llvm::ArrayRef<std::optional<Fact>> Arguments,
                MarkSet Marks) const;
  void findHandlers(FunctionId Function);
  void dropIrrelevant(State &New) override;
  bool mayMerge(llvm::ArrayRef<Fact> A, llvm::ArrayRef<Fact> B) override;
  Doubt widen(State &New, llvm::ArrayRef<Fact> Other) override;
  void forget(State &New) override;

  // Transitions.cpp: what each node does to a state.
  void transfer(State &Now, Successors &Out) override;
  bool isHandling(const State &Now);
  std::optional<Fact> valueOf(const State &Now, const Term &Value);
  void runAssume(State &Now, Successors &Out);
  void runLeaveLoop(State &Now, Successors &Out);
  void runApi(State &Now, Successors &Out);
  void runCall(State &Now, Successors &Out);
  void runReturn(const State &Now, Successors &Out);

  Readers Reads;
  NodeSet LastErrorChecks;
  /// By function: whether it, or one that it calls, reads or resets the last
  /// error.
  llvm::BitVector TouchesLastError;
  /// All three are sorted.
  StatesByNode Sources;
  StatesByNode Answers;
  StatesByNode LeftPending;
  llvm::DenseMap<StateId, StateId> Bypasses;
  /// By function, and empty until they are asked for: the facts at each of its
  /// calls and launches, and whether each node is in a handler.
  std::vector<std::optional<PackedLists<Fact>>> KnownAtCalls;
  std::vector<llvm::BitVector> Handlers;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_FAILURE_FAILURESOLVER_H
