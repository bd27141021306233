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

bool eraseIdleConditions(FlowGraph &Graph, llvm::BitVector MayTell) {
  const auto IsPlainTest = [&](const Node &N) {
    return N.Kind == Op::Assume && !Graph.Slots[N.Value.Of].Success;
  };
  if (llvm::none_of(Graph.Nodes, IsPlainTest))
    return false;
  // A backward slice. It numbers the slots after the nodes.
  const NodeId Count = Graph.Nodes.size();
  const auto Edges =
      controlDependences(Count, [&](NodeId Id, auto &Successors) {
        llvm::append_range(Successors, Graph.Nodes[Id].Next);
      });
  const auto ForksOf = [&](NodeId Id) {
    return llvm::make_first_range(Edges[Id]);
  };
  std::vector<std::vector<NodeId>> Stores(Graph.Slots.size());
  const auto TestsFailure = [&](NodeId Fork) {
    return llvm::any_of(Graph.Nodes[Fork].Next, [&](NodeId Id) {
      return Graph.Nodes[Id].Kind == Op::Assume &&
             MayTell.test(Graph.Nodes[Id].Value.Of);
    });
  };
  for (const auto [Id, N] : llvm::enumerate(Graph.Nodes))
    if (N.Kind == Op::Assign && N.Value.Kind == Relation::Constant &&
        llvm::any_of(ForksOf(Id), TestsFailure))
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
    Way.follow(ForksOf(Id));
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
