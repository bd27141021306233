#include "matchers/flow/Liveness.h"
#include "llvm/ADT/STLExtras.h"

namespace cudatidy {

Liveness::Liveness(const FlowGraph &Graph, Filter Counts)
    : Live(Graph.Nodes.size()) {
  std::vector<std::vector<NodeId>> Before = predecessors(Graph);
  std::vector<std::pair<NodeId, Slot>> Work;
  const auto Mark = [&](NodeId At, Slot Holder) {
    if (Holder != NoSlot && Live[At].test_and_set(Holder))
      Work.emplace_back(At, Holder);
  };
  for (const auto [Id, N] : llvm::enumerate(Graph.Nodes)) {
    if (N.Unwind)
      Before[*N.Unwind].push_back(Id);
    if (N.Value.Of != NoSlot && Counts(Id, std::nullopt))
      Mark(Id, N.Value.Of);
    for (const auto [Index, Argument] : llvm::enumerate(N.Arguments))
      if (Argument.Of != NoSlot && Counts(Id, Index))
        Mark(Id, Argument.Of);
  }
  while (!Work.empty()) {
    const auto [At, Holder] = Work.back();
    Work.pop_back();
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
