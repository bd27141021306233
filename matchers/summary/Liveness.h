// Which slots hold a value that something will still read.

#ifndef CUDA_TIDY_MATCHERS_SUMMARY_LIVENESS_H
#define CUDA_TIDY_MATCHERS_SUMMARY_LIVENESS_H

#include "matchers/summary/Graph.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace cudatidy {

class Liveness {
public:
  /// Whether a node's Value counts as read or, given an index, that argument.
  /// A copy that does not count is still a read if its target is live.
  using Filter = llvm::function_ref<bool(NodeId, std::optional<unsigned>)>;

  Liveness(const FlowGraph &Graph, Filter Counts);
  /// Every read counts.
  explicit Liveness(const FlowGraph &Graph)
      : Liveness(Graph, [](NodeId, std::optional<unsigned>) { return true; }) {}

  bool isLiveBefore(NodeId At, Slot Holder) const {
    return Live.contains({At, Holder});
  }
  bool isLiveAfter(const Node &N, Slot Holder) const;

private:
  using Read = std::pair<NodeId, Slot>;
  llvm::DenseSet<Read> Live;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_SUMMARY_LIVENESS_H
