// The solver that crosses functions. It explores the states of a program, each
// a node with marks and facts, and knows calls, returns, exceptions, recursion
// and budgets. A domain derives from it and says what its facts mean.

#ifndef CUDA_TIDY_MATCHERS_PROGRAM_SOLVER_H
#define CUDA_TIDY_MATCHERS_PROGRAM_SOLVER_H

#include "matchers/base/Limits.h"
#include "matchers/program/StateGraph.h"

#include <set>

namespace cudatidy {

/// Fact is a small, ordered value. Most states have at most Fact::UsualCount.
template <class Fact> class Solver : public StateGraph {
public:
  using FactList = llvm::SmallVector<Fact, Fact::UsualCount>;

  struct State : RunPoint {
    /// In an order of the domain's that makes equal states have equal lists.
    FactList Known;
  };

  /// A way in which a function's run ends.
  struct Ending {
    /// Return, Leave, Throw or Stop.
    Op How;
    MarkSet Marks;
    /// What the caller learns.
    FactList Known;

    bool is(MarkSet Any) const { return Marks.hasAny(Any); }
    bool operator<(const Ending &Other) const {
      return std::tie(How, Marks, Known) <
             std::tie(Other.How, Other.Marks, Other.Known);
    }
  };

  struct Exit {
    const Ending *End;
    Doubt Doubted;
  };

  /// All the ways in which a run can end.
  struct Summary {
    llvm::SmallVector<Exit, 2> Exits;
    /// If so, there may be others.
    bool IsCut = false;

    bool any(auto Test) const {
      return llvm::any_of(Exits,
                          [&](const Exit &Each) { return Test(*Each.End); });
    }
    /// Returns whether that told anything new.
    bool add(Exit New) {
      for (Exit &Old : Exits)
        if (Old.End == New.End)
          return std::exchange(Old.Doubted,
                               std::min(Old.Doubted, New.Doubted)) >
                 New.Doubted;
      Exits.push_back(New);
      return true;
    }
  };

  Solver(const Program &Whole, SolverBudget Budget)
      : StateGraph(Whole), Budget(Budget) {}
  virtual ~Solver() = default;

  llvm::ArrayRef<Fact> factsOf(StateId Id) const {
    return Records[Id].Known.in(Pool);
  }
  State withFacts(StateId Id) const {
    return {state(Id), FactList(factsOf(Id))};
  }
  /// The ways in which the state's function ends right there.
  llvm::ArrayRef<Exit> exitsAt(StateId Id) const {
    return Records[Id].Ends.in(Exits);
  }
  bool endsBy(StateId Id, Op How) const {
    return llvm::any_of(exitsAt(Id),
                        [&](const Exit &Each) { return Each.End->How == How; });
  }

  /// How the function that holds the states can end, starting from them. Visit
  /// is given each state of that function on the way, perhaps more than once.
  Summary explore(llvm::ArrayRef<StateId> Starts,
                  llvm::function_ref<void(StateId)> Visit = nullptr);

protected:
  /// What one state leads to. A domain's transfer() fills it in.
  class Successors {
  public:
    StateId from() const { return From; }
    /// Goes on to the nodes after Now's.
    void advance(const State &Now, Doubt Doubted = Doubt::None) {
      advance(Now, Step::Along, Doubted);
    }
    /// Throws at Now's node.
    void raise(State Now, Doubt Doubted = Doubt::None) {
      Now.IsUnwinding = true;
      add(std::move(Now), Step::Along, Doubted);
    }
    /// Ends the run of Now's function.
    void end(Ending How, Doubt Doubted = Doubt::None) {
      Ends.push_back({&*Owner.Endings.insert(std::move(How)).first, Doubted});
    }
    /// Goes on after each call of Now's function, unless it was entered through
    /// one. AtCall gives the state there.
    void returnToCallers(const State &Now,
                         llvm::function_ref<State(NodeRef)> AtCall);
    /// Takes the exception of Now to a handler, or else out of the function
    /// with the facts Known, and to its callers as above.
    void unwind(State Now, FactList Known,
                llvm::function_ref<State(NodeRef)> AtCall);
    /// Runs a function from Entry. Resume turns a copy of Now into the state
    /// after one way of ending, or returns false if Now rules that way out.
    /// Returns false if the call is too deep, which cuts the search.
    bool call(const State &Now, State Entry,
              llvm::function_ref<bool(State &, const Ending &, const Summary &)>
                  Resume);

  private:
    friend Solver;
    Successors(Solver &Owner, StateId From) : Owner(Owner), From(From) {}
    Step add(State New, Step::Way How, Doubt Doubted);
    void advance(const State &Now, Step::Way How, Doubt Doubted);

    Solver &Owner;
    StateId From;
    llvm::SmallVector<Step, 4> Next;
    llvm::SmallVector<Exit, 2> Ends;
    bool IsCut = false;
  };

  // The domain.

  /// What Now's node does.
  virtual void transfer(State &Now, Successors &Out) = 0;
  /// Drops the facts that can no longer matter at New's node.
  virtual void dropIrrelevant(State &New) = 0;
  /// Whether widen() can take these two.
  virtual bool mayMerge(llvm::ArrayRef<Fact>, llvm::ArrayRef<Fact>) {
    return true;
  }
  /// Weakens New to what it shares with Other, so that it stands for more runs.
  /// Returns the doubt that this casts on the step to it.
  virtual Doubt widen(State &New, llvm::ArrayRef<Fact> Other) = 0;
  /// Weakens New as far as it can while it still stands for all its runs.
  virtual void forget(State &New) = 0;

  /// Adds a state to start from. No budget applies to it.
  StateId start(State New) {
    dropIrrelevant(New);
    return findOrAdd(New);
  }
  /// Works out the steps of a state, unless that has been done.
  void expand(StateId Id);
  /// Entry is at a function's first node. Nothing if that is too deep.
  std::optional<Summary> summarise(StateId Entry);

private:
  /// An index of no entry.
  static constexpr unsigned Closed = ~0U;

  struct Progress {
    Summary Result;
    enum : uint8_t { Open, Running, Tentative, Done } Stage = Open;
    /// The index of the earliest running entry that Result rests on.
    unsigned RestsOn = Closed;
  };

  StateId find(const State &Wanted) const;
  StateId findOrAdd(const State &New);
  std::pair<StateId, Doubt> intern(State &New, bool &IsCut);
  void supersede(StateId Old, StateId Wider);
  void closeRecursion(size_t FirstEntry, size_t FirstState, bool IsSolved,
                      bool IsCut);

  SolverBudget Budget;
  llvm::SmallVector<Fact, 0> Pool;
  llvm::SmallVector<Exit, 0> Exits;
  std::set<Ending> Endings;
  /// By entry state.
  llvm::DenseMap<StateId, Progress> Summaries;
  unsigned Depth = 0;
  unsigned Walks = 0;

  // A recursion is solved from no endings upward, again and again until it
  // finds no more. Entries are indexed as in Tarjan's algorithm for components.
  unsigned Entries = 0;
  /// As in Progress, for the work in hand.
  unsigned RestsOn = Closed;
  /// How often a summary has grown in this round.
  unsigned Growth = 0;
  std::vector<StateId> TentativeEntries;
  /// With what they rest on.
  llvm::DenseMap<StateId, unsigned> TentativeStates;
  std::vector<StateId> TentativeOrder;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_PROGRAM_SOLVER_H
