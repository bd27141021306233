// Follows the failure of each call and launch through the whole program, on the
// assumption that everything else succeeds.
//
// The result is one graph of states that all failures share, so a question is
// answered for all of them by one search, in time linear in the program.

#ifndef CUDA_TIDY_MATCHERS_FLOW_FAILURES_H
#define CUDA_TIDY_MATCHERS_FLOW_FAILURES_H

#include "matchers/flow/Readers.h"
#include "matchers/flow/State.h"
#include "llvm/ADT/BitVector.h"

namespace cudatidy {

using StateId = unsigned;

struct Step {
  enum Way : uint8_t {
    /// Within a function. Past a call, it includes the call's effect.
    Along,
    /// Into a called function.
    Into,
    /// Out to a caller, by return or by exception.
    Out,
  };

  StateId Other;
  Way How;
};

/// A way in which a function's run ends.
struct Ending {
  /// Return, Leave, Throw or Stop.
  Op How;
  Mark Marks;
  std::optional<Fact> Result;

  bool is(Mark Any) const { return (Marks & Any) != Mark::None; }
  /// Whether it returns something that tells of the failure.
  bool handsOnFailure() const {
    return How == Op::Return && Result && Result->From != Fact::Plain &&
           Result->decide(Relation::Equal, 0) != true;
  }
  bool operator==(const Ending &) const = default;
};

class Failures {
public:
  explicit Failures(const Program &Whole);

  const Program &program() const { return Whole; }
  Readers &readers() { return Reads; }

  StateId size() const { return Records.size(); }
  const State &state(StateId Id) const { return Records[Id].Is; }
  const Node &node(StateId Id) const { return Whole.node(state(Id).At); }
  llvm::ArrayRef<Step> next(StateId Id) const { return Records[Id].Next; }
  llvm::ArrayRef<Step> previous(StateId Id) const {
    return Records[Id].Previous;
  }
  /// The ways in which the state's function ends right there.
  llvm::ArrayRef<Ending> endingsAt(StateId Id) const {
    return Records[Id].Endings;
  }
  bool endsBy(StateId Id, Op How) const;
  llvm::ArrayRef<StateId> statesAt(NodeRef At) const;

  /// The state just after a launch, or a call that returns a status, has
  /// failed. Nothing for other nodes and in inactive functions.
  std::optional<StateId> failureOf(NodeRef Source) const;
  const std::map<NodeRef, StateId> &sources() const { return Sources; }
  /// The state just after a query has said "not ready".
  std::optional<StateId> notReadyOf(NodeRef Query) const;
  /// For a state at a read of the last error: how it would go on without that.
  std::optional<StateId> bypassOf(StateId Read) const {
    return Records[Read].Bypass;
  }

  /// Whether the node runs only after something has failed, or leads only to a
  /// throw or a failing exit.
  bool isInHandler(NodeRef At);
  /// Whether the state has left the failure's handler and forgotten the status.
  bool hasSettled(StateId Id);
  /// Whether the node reads the last error and looks at it.
  bool isLastErrorCheck(NodeRef At);

  /// How a function can end, given facts about its arguments.
  llvm::SmallVector<Ending, 2>
  endingsOf(FunctionId Function, llvm::ArrayRef<std::optional<Fact>> Arguments,
            Mark Marks);
  /// How the function that holds the states can end, starting from them.
  llvm::SmallVector<Ending, 2> endingsFrom(llvm::ArrayRef<StateId> Starts,
                                           llvm::BitVector *Visited = nullptr);

private:
  struct Record {
    State Is;
    llvm::SmallVector<Step, 2> Next;
    llvm::SmallVector<Step, 1> Previous;
    llvm::SmallVector<Ending, 0> Endings;
    std::optional<StateId> Bypass;
    bool IsExpanded = false;
  };

  // Failures.cpp: the table of states.
  void addSources(FunctionId Function);
  State stateAt(NodeRef Source) const;
  StateId intern(State New);
  void link(StateId From, State To, Step::Way How);
  StateId enter(FunctionId Function,
                llvm::ArrayRef<std::optional<Fact>> Arguments, Mark Marks);
  llvm::SmallVector<Ending, 2> summarise(StateId Entry);

  // Transitions.cpp: what each node does to a state.
  void expand(StateId Id);
  void advance(StateId From, const State &After, Step::Way How = Step::Along);
  std::optional<Fact> valueOf(const State &Now, const Term &Value);
  void runAssume(StateId Id, State Now);
  void runApi(StateId Id, State Now);
  void runCall(StateId Id, State Now);
  bool warmsUp(NodeRef Call);
  void runReturn(StateId Id, const State &Now);
  void unwind(StateId Id, State Now);

  const Program &Whole;
  Readers Reads;
  std::deque<Record> Records;
  /// By function and node.
  std::vector<std::vector<llvm::SmallVector<StateId, 2>>> ByNode;
  std::map<NodeRef, StateId> Sources;
  std::map<NodeRef, StateId> NotReady;
  /// By call.
  std::map<NodeRef, bool> WarmUps;
  /// By entry state. Empty while it is being worked out.
  std::map<StateId, std::optional<llvm::SmallVector<Ending, 2>>> Summaries;
  /// By function: the nodes that run when nothing fails.
  std::vector<std::optional<llvm::BitVector>> RunsOnSuccess;
  unsigned Depth = 0;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_FLOW_FAILURES_H
