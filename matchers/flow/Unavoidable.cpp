#include "matchers/flow/Unavoidable.h"

namespace cudatidy {

/// A shortest way from the entry to the end of a run.
static std::vector<NodeId> findWayOut(Failures &Flow, FunctionId Function) {
  const FlowGraph &Graph = Flow.program().graph(Function);
  llvm::DenseMap<NodeId, NodeId> CameFrom = {{0, 0}};
  std::vector<NodeId> Queue = {0};
  for (size_t Head = 0; Head != Queue.size(); ++Head) {
    const Node &N = Graph.Nodes[Queue[Head]];
    if (N.Next.empty()) {
      std::vector<NodeId> Way = {Queue[Head]};
      while (Way.back() != 0)
        Way.push_back(CameFrom[Way.back()]);
      return {Way.rbegin(), Way.rend()};
    }
    for (const NodeId Next : N.Next)
      if (!Flow.isInHandler({Function, Next}) &&
          CameFrom.try_emplace(Next, Queue[Head]).second)
        Queue.push_back(Next);
  }
  return {};
}

/// They all lie on any one way out, where no detour leads round them.
std::vector<NodeId> unavoidableNodes(Failures &Flow, FunctionId Function) {
  const FlowGraph &Graph = Flow.program().graph(Function);
  const std::vector<NodeId> Way = findWayOut(Flow, Function);
  llvm::DenseMap<NodeId, size_t> Places;
  for (const auto [Place, Id] : llvm::enumerate(Way))
    Places[Id] = Place;

  std::vector<NodeId> Found;
  llvm::BitVector Explored(Graph.Nodes.size());
  size_t Furthest = 0;
  for (const auto [Place, Id] : llvm::enumerate(Way)) {
    if (Furthest <= Place)
      Found.push_back(Id);
    llvm::SmallVector<NodeId, 2> Work = Graph.Nodes[Id].Next;
    while (!Work.empty()) {
      const NodeId Next = Work.pop_back_val();
      if (Explored.test(Next) || Flow.isInHandler({Function, Next}))
        continue;
      Explored.set(Next);
      if (const auto Rejoins = Places.find(Next); Rejoins != Places.end())
        Furthest = std::max(Furthest, Rejoins->second);
      else if (Graph.Nodes[Next].Next.empty())
        return Found;
      else
        llvm::append_range(Work, Graph.Nodes[Next].Next);
    }
  }
  return Found;
}

} // namespace cudatidy
