#include "matchers/flow/Liveness.h"
#include "llvm/ADT/STLExtras.h"

namespace cudatidy {

Liveness::Liveness(const FlowGraph &Graph, Filter Counts) {
  llvm::SmallVector<std::pair<NodeId, Slot>, 32> Work;
  const auto Mark = [&](NodeId At, Slot Holder) {
    if (Holder != NoSlot && Live.insert({At, Holder}).second)
      Work.emplace_back(At, Holder);
  };
  for (const auto [Id, N] : llvm::enumerate(Graph.Nodes)) {
    if (N.Value.Of != NoSlot && Counts(Id, std::nullopt))
      Mark(Id, N.Value.Of);
    for (const auto [Index, Argument] : llvm::enumerate(N.Arguments))
      if (Argument.Of != NoSlot && Counts(Id, Index))
        Mark(Id, Argument.Of);
  }
  if (Work.empty())
    return;
  const Predecessors Before(Graph, /*WithExceptions=*/true);
  while (!Work.empty()) {
    const auto [At, Holder] = Work.pop_back_val();
    for (const NodeId From : Before[At]) {
      const Node &N = Graph.Nodes[From];
      Mark(From, N.Target == Holder ? N.Value.Of : Holder);
    }
  }
}

bool Liveness::isLiveAfter(const Node &N, Slot Holder) const {
  return llvm::any_of(N.Next,
                      [&](NodeId At) { return isLiveBefore(At, Holder); });
}

} // namespace cudatidy
