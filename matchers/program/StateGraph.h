// The storage for a graph of states. A large project has millions, and every
// search visits most, so they are packed into a few flat arrays.

#ifndef CUDA_TIDY_MATCHERS_PROGRAM_STATEGRAPH_H
#define CUDA_TIDY_MATCHERS_PROGRAM_STATEGRAPH_H

#include "matchers/program/State.h"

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

/// The lists that it returns last only until it is changed.
class StateGraph {
public:
  explicit StateGraph(const Program &Whole)
      : Whole(Whole), NewestAt(Whole.size()) {}

  const Program &program() const { return Whole; }
  StateId size() const { return Records.size(); }

  RunPoint state(StateId Id) const { return Records[Id].Point; }
  State withFacts(StateId Id) const;
  const Node &node(StateId Id) const { return Whole.node(state(Id).At); }
  /// As State::remembers().
  bool remembers(StateId Id) const { return Records[Id].Remembers; }
  bool readsLastError(StateId Id) const { return Records[Id].ReadsLastError; }

  llvm::ArrayRef<Step> next(StateId Id) const {
    return Records[Id].Next.in(Steps);
  }
  /// The ways in which the state's function ends right there.
  llvm::ArrayRef<Ending> endingsAt(StateId Id) const {
    return Records[Id].Ends.in(Endings);
  }
  bool endsBy(StateId Id, Op How) const;

  /// The states that a search needs. The rest only work out what a called
  /// function does, with no error pending.
  llvm::ArrayRef<StateId> searchable() const { return Searchable; }
  /// For a searchable state, the steps from others.
  llvm::ArrayRef<Step> previous(StateId Id) const { return BackSteps[Id]; }

protected:
  struct Lookup {
    std::optional<StateId> Equal;
    /// If there is none, how many states differ only in their facts.
    unsigned Alike = 0;
  };
  Lookup find(const State &Wanted) const;
  StateId add(const State &New);

  /// True only the first time.
  bool startExpanding(StateId Id) {
    return !std::exchange(Records[Id].IsExpanded, true);
  }
  void finishExpanding(StateId Id, llvm::ArrayRef<Step> Next,
                       llvm::ArrayRef<Ending> Ends);
  /// True unless this walk was the last to come by.
  bool visit(StateId Id, unsigned Walk) {
    return std::exchange(Records[Id].LastWalk, Walk) != Walk;
  }
  /// Makes the graph searchable. States that are added later are left out.
  void seal();

  const Program &Whole;

private:
  /// A stretch of one of the arrays.
  struct Slice {
    unsigned First = 0;
    unsigned Size = 0;

    template <class T>
    llvm::ArrayRef<T> in(const llvm::SmallVector<T, 0> &All) const {
      return {All.data() + First, Size};
    }
  };
  template <class T>
  static Slice append(llvm::SmallVector<T, 0> &All, llvm::ArrayRef<T> More);

  static constexpr StateId NoState = ~0U;
  struct Record {
    RunPoint Point;
    bool Remembers = false;
    bool ReadsLastError = false;
    bool IsExpanded = false;
    /// The states at a node form a list of lists: one for each set of marks.
    StateId NextMarks = NoState;
    StateId NextFacts = NoState;
    unsigned LastWalk = 0;
    Slice Known;
    Slice Next;
    Slice Ends;
  };

  /// The head of the list of states that differ from Point only in their facts.
  StateId firstAlike(const RunPoint &Point) const;

  llvm::SmallVector<Record, 0> Records;
  llvm::SmallVector<Fact, 0> Facts;
  llvm::SmallVector<Step, 0> Steps;
  llvm::SmallVector<Ending, 0> Endings;
  /// By function and node.
  std::vector<std::vector<StateId>> NewestAt;

  std::vector<StateId> Searchable;
  PackedLists<Step> BackSteps;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_PROGRAM_STATEGRAPH_H
