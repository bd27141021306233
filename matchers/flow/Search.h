// Searches of the state graph.

#ifndef CUDA_TIDY_MATCHERS_FLOW_SEARCH_H
#define CUDA_TIDY_MATCHERS_FLOW_SEARCH_H

#include "matchers/flow/Failures.h"

namespace cudatidy {

using StateTest = llvm::function_ref<bool(StateId)>;

/// For every state at once, a shortest path to one that passes a test.
class Search {
public:
  /// A path may not lead on from a state for which Blocks holds.
  Search(Failures &Flow, StateTest IsGoal, StateTest Blocks,
         bool EntersCalls = true);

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
  /// Only the states that have a path, in the order in which they were reached.
  std::deque<std::pair<StateId, Path>> Paths;
  /// By state: 1 + its index in Paths, or 0.
  std::vector<unsigned> Positions;
};

/// The states that Starts lead to while the failure stays pending, up to those
/// that Ends.
llvm::BitVector reachedWhilePending(const Failures &Flow,
                                    llvm::ArrayRef<StateId> Starts,
                                    StateTest Ends);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_FLOW_SEARCH_H
