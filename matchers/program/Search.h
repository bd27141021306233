// Searches of the state graph.

#ifndef CUDA_TIDY_MATCHERS_PROGRAM_SEARCH_H
#define CUDA_TIDY_MATCHERS_PROGRAM_SEARCH_H

#include "matchers/failure/FailureSolver.h"
#include "matchers/program/NodeSet.h"

namespace cudatidy {

using StateTest = llvm::function_ref<bool(StateId)>;

/// For every state at once, a shortest path to one that passes a test.
class Search {
public:
  /// A path may not lead on from a state for which Blocks holds.
  Search(const StateGraph &Flow, StateTest IsGoal, StateTest Blocks,
         bool EntersCalls = true);

  bool hasPathFrom(std::optional<StateId> Start) const {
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
  std::optional<Path> from(std::optional<StateId> Start) const;

private:
  static constexpr StateId Nowhere = ~0U;

  const StateGraph *Flow;
  /// By state: the next on its path, which for a goal is itself.
  std::vector<StateId> Toward;
  /// The paths that were asked for and their tails, which others may share.
  mutable llvm::DenseMap<StateId, Path> Told;
};

/// The nodes that Starts lead to while the failure stays pending, up to the
/// states that Ends.
NodeSet reachedWhilePending(const StateGraph &Flow,
                            llvm::ArrayRef<StateId> Starts, StateTest Ends);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_PROGRAM_SEARCH_H
