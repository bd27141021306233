// Which units share which parsing, and in what order they start.

#ifndef CUDA_TIDY_TOOL_RUN_STAGES_H
#define CUDA_TIDY_TOOL_RUN_STAGES_H

#include "tool/cache/Preambles.h"
#include "tool/parse/Prefix.h"

namespace cudatidy {

struct QueuedUnit {
  /// The caller's name for it.
  size_t Id = 0;
  const Unit *Source = nullptr;
  Prefix Start;
  /// For its first steps, if the cache has one.
  std::shared_ptr<const StoredPreamble> From;
  /// Otherwise, so many steps are worth storing if their syntax tree has so
  /// many bytes.
  size_t StoredSteps = 0;
  size_t HeavyBytes = 0;

  /// Its flags and its first steps.
  std::vector<std::string> identity(size_t Depth) const;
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

/// Adds the stages of the units from First on: a tree, in the order in which to
/// start them. That is depth first, so that few snapshots live at once, and the
/// heaviest branch first. A snapshot is made for what MinSharing units or more
/// have in common, and where a preamble is loaded or may be stored.
void planStages(llvm::ArrayRef<QueuedUnit> Units, size_t First,
                size_t MinSharing, std::vector<Stage> &Stages);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_RUN_STAGES_H
