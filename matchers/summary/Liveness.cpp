#include "matchers/summary/Liveness.h"
#include "matchers/base/Walk.h"
#include "llvm/ADT/STLExtras.h"

namespace cudatidy {

Liveness::Liveness(const FlowGraph &Graph, Filter Counts) {
  llvm::SmallVector<Read, 32> Reads;
  for (const auto [Id, N] : llvm::enumerate(Graph.Nodes)) {
    if (N.Value.Of != NoSlot && Counts(Id, std::nullopt))
      Reads.emplace_back(Id, N.Value.Of);
    for (const auto [Index, Argument] : llvm::enumerate(N.Arguments))
      if (Argument.Of != NoSlot && Counts(Id, Index))
        Reads.emplace_back(Id, Argument.Of);
  }
  if (Reads.empty())
    return;
  const Predecessors Before(Graph, /*WithExceptions=*/true);
  Live = walk<Read, LiveSet>(Reads, [&](Read Later, auto &Way) {
           const auto [At, Holder] = Later;
           for (const NodeId From : Before[At]) {
             const Node &N = Graph.Nodes[From];
             if (const Slot Source = N.Target == Holder ? N.Value.Of : Holder)
               Way.follow(Read(From, Source));
           }
         }).takeReached();
}

bool Liveness::isLiveAfter(const Node &N, Slot Holder) const {
  return llvm::any_of(N.Next,
                      [&](NodeId At) { return isLiveBefore(At, Holder); });
}

} // namespace cudatidy
