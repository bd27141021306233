// The graph of states that a Solver makes, without their facts. A large project
// has millions, and every search visits most, so they are packed into flat
// arrays.

#ifndef CUDA_TIDY_MATCHERS_PROGRAM_STATEGRAPH_H
#define CUDA_TIDY_MATCHERS_PROGRAM_STATEGRAPH_H

#include "matchers/program/Program.h"

namespace cudatidy {

using StateId = unsigned;

/// Why no run may take a step. A path has the greatest doubt of its steps, and
/// only one without doubt is a witness.
enum class Doubt : uint8_t {
  None,
  /// A limit took what would have decided it.
  Guessed,
  /// It goes against what is presumed, such as that a loop runs at least once.
  Unlikely,
};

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
  Doubt Doubted = Doubt::None;
};

/// Members of a domain's bitmask enumeration. States with different marks are
/// never merged.
class MarkSet {
public:
  MarkSet() = default;
  template <class Mark>
    requires std::is_enum_v<Mark>
  MarkSet(Mark Members) : Bits(llvm::to_underlying(Members)) {}

  bool hasAny(MarkSet Other) const { return (Bits & Other.Bits) != 0; }
  void add(MarkSet Other) { Bits |= Other.Bits; }
  void remove(MarkSet Other) { Bits &= ~Other.Bits; }
  void keepOnly(MarkSet Other) { Bits &= Other.Bits; }
  auto operator<=>(const MarkSet &) const = default;

private:
  uint16_t Bits = 0;
};

struct RunPoint {
  /// The node that runs next.
  NodeRef At;
  MarkSet Marks;
  /// The function was entered through a call. Its return is dealt with at that
  /// call, and does not lead to all of its callers.
  bool IsEntered = false;
  /// An exception is leaving the node.
  bool IsUnwinding = false;

  bool is(MarkSet Any) const { return Marks.hasAny(Any); }
  bool operator==(const RunPoint &) const = default;
};

/// The lists that it returns last only until it is changed.
class StateGraph {
public:
  explicit StateGraph(const Program &Whole)
      : Whole(Whole), NewestAt(Whole.size()) {}

  const Program &program() const { return Whole; }
  StateId size() const { return Records.size(); }
  RunPoint state(StateId Id) const { return Points[Id]; }
  const Node &node(StateId Id) const { return Whole.node(state(Id).At); }
  llvm::ArrayRef<Step> next(StateId Id) const {
    return Records[Id].Next.in(Steps);
  }
  /// Whether a limit has kept some of the state's steps from being known.
  bool isCut(StateId Id) const { return Records[Id].IsCut; }
  /// The least doubt with which Solver::explore() has come to the state.
  Doubt doubtOf(StateId Id) const { return Records[Id].Reached; }
  llvm::SmallVector<StateId, 8> statesAt(NodeRef At) const;

  /// The states that seal() kept.
  llvm::ArrayRef<StateId> searchable() const { return Searchable; }
  /// For a searchable state, the steps from others.
  llvm::ArrayRef<Step> previous(StateId Id) const { return BackSteps[Id]; }

protected:
  /// A stretch of one of the arrays.
  struct Slice {
    unsigned First = 0;
    unsigned Size = 0;

    template <class T>
    llvm::ArrayRef<T> in(const llvm::SmallVector<T, 0> &All) const {
      return {All.data() + First, Size};
    }
    template <class T>
    static Slice append(llvm::SmallVector<T, 0> &All, llvm::ArrayRef<T> More) {
      const Slice Added = {static_cast<unsigned>(All.size()),
                           static_cast<unsigned>(More.size())};
      All.append(More.begin(), More.end());
      return Added;
    }
  };

  static constexpr StateId NoState = ~0U;

  struct Record {
    bool IsExpanded : 1 = false;
    /// Its steps rest on the summary of a recursion that is not solved yet.
    bool IsTentative : 1 = false;
    bool IsWidened : 1 = false;
    bool IsCut : 1 = false;
    Doubt Reached : 2 = Doubt::Unlikely;
    /// The states at a node form a list of lists: one for each RunPoint.
    StateId NextPoint = NoState;
    StateId NextAlike = NoState;
    unsigned LastWalk = 0;
    Slice Known;
    Slice Next;
    Slice Ends;
  };

  /// The head of the list of states at Point. The newest comes second.
  StateId firstAt(const RunPoint &Point) const;
  StateId addRecord(const RunPoint &Point, Slice Known);
  /// Makes the states that pass Test searchable. They must be expanded, and
  /// states that are added later are left out.
  void seal(llvm::function_ref<bool(const RunPoint &)> Test);

  const Program &Whole;
  llvm::SmallVector<Record, 0> Records;
  llvm::SmallVector<Step, 0> Steps;

private:
  /// Apart from the records, since a search looks at all of these.
  llvm::SmallVector<RunPoint, 0> Points;
  /// By function and node.
  std::vector<std::vector<StateId>> NewestAt;
  std::vector<StateId> Searchable;
  PackedLists<Step> BackSteps;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_PROGRAM_STATEGRAPH_H
