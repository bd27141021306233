#include "matchers/summary/Relevance.h"
#include "matchers/base/Digraph.h"
#include "matchers/base/Walk.h"
#include "matchers/summary/Pruning.h"

namespace cudatidy {

/// Whether it matters to a failure that the node runs, whatever the slots hold.
static bool bearsOnFailures(const Node &N) {
  return N.is(Trait::Operates) ||
         llvm::is_contained({Op::Call, Op::Use, Op::Label, Op::Join, Op::Return,
                             Op::Leave, Op::Throw, Op::Stop},
                            N.Kind);
}

/// For each node, the forks that decide whether it runs.
static std::vector<llvm::SmallVector<NodeId, 1>>
controllingForks(const FlowGraph &Graph) {
  const NodeId Count = Graph.Nodes.size();
  const std::vector<NodeId> Joins =
      postDominators(Count, [&](NodeId Id, auto &Successors) {
        llvm::append_range(Successors, Graph.Nodes[Id].Next);
      });
  std::vector<llvm::SmallVector<NodeId, 1>> Forks(Count);
  for (const auto [Fork, N] : llvm::enumerate(Graph.Nodes))
    for (NodeId Id : N.Next)
      for (; Id != Joins[Fork] && Id != Count; Id = Joins[Id])
        Forks[Id].push_back(Fork);
  return Forks;
}

bool eraseIdleConditions(FlowGraph &Graph, llvm::BitVector MayTell) {
  const auto IsPlainTest = [&](const Node &N) {
    return N.Kind == Op::Assume && !Graph.Slots[N.Value.Of].Success;
  };
  if (llvm::none_of(Graph.Nodes, IsPlainTest))
    return false;
  // A backward slice. It numbers the slots after the nodes.
  const NodeId Count = Graph.Nodes.size();
  const auto Forks = controllingForks(Graph);
  std::vector<std::vector<NodeId>> Stores(Graph.Slots.size());
  const auto TestsFailure = [&](NodeId Fork) {
    return llvm::any_of(Graph.Nodes[Fork].Next, [&](NodeId Id) {
      return Graph.Nodes[Id].Kind == Op::Assume &&
             MayTell.test(Graph.Nodes[Id].Value.Of);
    });
  };
  for (const auto [Id, N] : llvm::enumerate(Graph.Nodes))
    if (N.Kind == Op::Assign && N.Value.Kind == Relation::Constant &&
        llvm::any_of(Forks[Id], TestsFailure))
      MayTell.set(N.Target);
  llvm::BitVector Relevant(Count + Graph.Slots.size());
  for (const auto [Id, N] : llvm::enumerate(Graph.Nodes)) {
    if (N.Target != NoSlot)
      Stores[N.Target].push_back(Id);
    Relevant[Id] = bearsOnFailures(N) || MayTell.test(N.Value.Of) ||
                   Graph.Slots[N.Target].Escapes;
  }
  spread(Relevant, [&](unsigned Id, auto &Way) {
    if (Id >= Count)
      return Way.follow(Stores[Id - Count]);
    const Node &N = Graph.Nodes[Id];
    Way.follow(Forks[Id]);
    Way.follow(Count + N.Value.Of);
    for (const Term &Argument : N.Arguments)
      Way.follow(Count + Argument.Of);
    // A fork's conditions, of which a default has a row, follow it.
    if (N.Kind == Op::Skip || N.Kind == Op::Assume || N.Kind == Op::LeaveLoop)
      for (const NodeId Next : N.Next)
        if (Graph.Nodes[Next].Kind == Op::Assume ||
            Graph.Nodes[Next].Kind == Op::LeaveLoop)
          Way.follow(Next);
  });
  bool Erased = false;
  for (auto [Id, N] : llvm::enumerate(Graph.Nodes))
    if (IsPlainTest(N) && !Relevant.test(Id)) {
      erase(N);
      Erased = true;
    }
  return Erased;
}

} // namespace cudatidy
