// Searches of a graph of states.

#ifndef CUDA_TIDY_MATCHERS_PROGRAM_SEARCH_H
#define CUDA_TIDY_MATCHERS_PROGRAM_SEARCH_H

#include "matchers/base/Verdict.h"
#include "matchers/program/StateGraph.h"

namespace cudatidy {

using StateTest = llvm::function_ref<bool(StateId)>;

/// For every state at once, the least doubtful of the shortest paths to one
/// that passes a test. Each question takes no start for one that leads nowhere.
class Search {
public:
  /// A path may not lead on from a state for which Blocks holds.
  Search(const StateGraph &Flow, StateTest IsGoal, StateTest Blocks,
         bool EntersCalls = true);

  /// Whether there is a path without doubt. A finding needs one.
  bool hasWitness(std::optional<StateId> Start) const {
    return mayReach(Start) && Doubts[*Start] == Doubt::None;
  }
  /// Whether there is no witness, and a limit may be why.
  bool wasCut(std::optional<StateId> Start) const {
    return mayReach(Start) && Doubts[*Start] == Doubt::Guessed;
  }
  /// On a finding that consists in there being a path.
  Verdict verdictFor(std::optional<StateId> Start) const {
    return wasCut(Start) ? Verdict::Undecided : confirmedIf(hasWitness(Start));
  }
  /// False only if it is shown that there is no path. A safe fix needs that.
  bool mayReach(std::optional<StateId> Start) const {
    return Start && Toward[*Start] != Nowhere;
  }

  struct Path {
    StateId Goal;
    /// The first call that the path returns to, and the last that it enters.
    std::optional<NodeRef> Caller;
    std::optional<NodeRef> Call;
    /// The first branch that it takes in the function where it starts.
    std::optional<NodeRef> Branch;
  };
  /// Nothing if there is none, or it ends where the search was cut.
  std::optional<Path> from(std::optional<StateId> Start) const;

private:
  static constexpr StateId Nowhere = ~0U;

  const StateGraph *Flow;
  /// By state: the next on its path, which for a goal or a cut is itself.
  std::vector<StateId> Toward;
  std::vector<Doubt> Doubts;
  /// The paths that were asked for and their tails, which others may share.
  mutable llvm::DenseMap<StateId, Path> Told;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_PROGRAM_SEARCH_H
