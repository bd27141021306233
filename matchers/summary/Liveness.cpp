#include "matchers/summary/Liveness.h"
#include "llvm/ADT/STLExtras.h"
#include <queue>

namespace cudatidy {

uint64_t &Liveness::wordAt(Word At) {
  const auto [Page, IsNew] =
      Pages.try_emplace({At.first / WordSize, At.second}, Words.size());
  if (IsNew)
    Words.resize(Words.size() + WordSize);
  return Words[Page->second + At.first % WordSize];
}

Liveness::Liveness(const FlowGraph &Graph, Filter Counts) {
  // Nodes are numbered roughly in the order in which they run, so the last
  // comes first.
  std::priority_queue<Word> Work;
  const auto Add = [&](Word At, uint64_t Slots) {
    if (uint64_t &Known = wordAt(At);
        (std::exchange(Known, Known | Slots) & Slots) != Slots)
      Work.push(At);
  };
  const auto Read = [&](NodeId At, Slot Holder) {
    Add({At, Holder / WordSize}, uint64_t{1} << (Holder % WordSize));
  };
  for (const auto [Id, N] : llvm::enumerate(Graph.Nodes)) {
    if (N.Value.Of != NoSlot && Counts(Id, std::nullopt))
      Read(Id, N.Value.Of);
    for (const auto [Index, Argument] : llvm::enumerate(N.Arguments))
      if (Argument.Of != NoSlot && Counts(Id, Index))
        Read(Id, Argument.Of);
  }
  if (Work.empty())
    return;
  const Predecessors Before(Graph, /*WithExceptions=*/true);
  while (!Work.empty()) {
    const Word At = Work.top();
    while (!Work.empty() && Work.top() == At)
      Work.pop();
    const uint64_t Slots = wordAt(At);
    for (const NodeId From : Before[At.first]) {
      const Node &N = Graph.Nodes[From];
      const uint64_t Written = N.Target / WordSize == At.second
                                   ? Slots & uint64_t{1}
                                                 << (N.Target % WordSize)
                                   : 0;
      if (Written != 0 && N.Value.Of != NoSlot)
        Read(From, N.Value.Of);
      if (Slots != Written)
        Add({From, At.second}, Slots & ~Written);
    }
  }
}

bool Liveness::isLiveAfter(const Node &N, Slot Holder) const {
  return llvm::any_of(N.Next,
                      [&](NodeId At) { return isLiveBefore(At, Holder); });
}

} // namespace cudatidy
