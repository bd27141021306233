// Which units share which parsing, and in what order they start.

#ifndef CUDA_TIDY_TOOL_RUN_PLAN_H
#define CUDA_TIDY_TOOL_RUN_PLAN_H

#include "tool/parse/Prefix.h"

namespace cudatidy {

struct PlannedUnit {
  const Unit *Source = nullptr;
  Prefix Start;
};

/// A snapshot to make, or else a unit to analyse.
struct Stage {
  /// The snapshot that it is forked from, if any.
  std::optional<size_t> Parent;
  /// Empty for a unit.
  std::vector<size_t> Children;
  /// The unit, or one of those that share the snapshot.
  size_t Member = 0;
  /// How many of that unit's steps a snapshot has parsed.
  size_t Depth = 0;

  bool isSnapshot() const { return !Children.empty(); }
};

/// A tree, in the order in which to start its stages: depth first, so that few
/// snapshots live at once, and the heaviest branch first. A snapshot is made
/// for what MinSharing units or more have in common.
std::vector<Stage> planStages(llvm::ArrayRef<PlannedUnit> Units,
                              size_t MinSharing);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_RUN_PLAN_H
