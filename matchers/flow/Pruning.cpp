#include "matchers/flow/Pruning.h"
#include "llvm/ADT/BitVector.h"

namespace cudatidy {

void erase(Node &N) { N = {.Next = std::move(N.Next)}; }

/// Adds to Marked every slot that Edges lead to from a marked one.
static void spread(llvm::BitVector &Marked,
                   const std::vector<std::vector<Slot>> &Edges) {
  llvm::SmallVector<Slot, 32> Work(Marked.set_bits());
  while (!Work.empty())
    for (const Slot To : Edges[Work.pop_back_val()])
      if (!Marked.test(To)) {
        Marked.set(To);
        Work.push_back(To);
      }
}

/// Erases the reads of slots that no call or caller fills, and the assignments
/// to slots that are then never read.
static void eraseIdleSlots(FlowGraph &Graph) {
  const size_t Count = Graph.Slots.size();
  std::vector<std::vector<Slot>> CopiedTo(Count);
  std::vector<std::vector<Slot>> CopiedFrom(Count);
  llvm::BitVector Filled(Count);
  llvm::BitVector Needed(Count);
  for (const Slot Parameter : Graph.Parameters)
    Filled.set(Parameter);
  for (const Node &N : Graph.Nodes) {
    if (N.Kind == Op::Assign) {
      CopiedTo[N.Value.Of].push_back(N.Target);
      CopiedFrom[N.Target].push_back(N.Value.Of);
    } else {
      Filled.set(N.Target);
    }
    if (N.Kind != Op::Assign && N.Kind != Op::Use && N.Kind != Op::Drop)
      Needed.set(N.Value.Of);
    for (const Term &Argument : N.Arguments)
      Needed.set(Argument.Of);
  }
  Filled.reset(NoSlot);
  spread(Filled, CopiedTo);
  Needed |= Filled;
  spread(Needed, CopiedFrom);

  for (Node &N : Graph.Nodes) {
    const bool IsIdleRead =
        (N.Kind == Op::Use || N.Kind == Op::Drop) && !Filled.test(N.Value.Of);
    const bool Publishes =
        Graph.Slots[N.Target].Escapes && N.Value.Kind != Relation::Unknown;
    if (IsIdleRead ||
        (N.Kind == Op::Assign && !Needed.test(N.Target) && !Publishes))
      erase(N);
  }
}

/// Removes the nodes that only lead on to one other, and renumbers the rest.
static void bypassSkips(Lowered &Function) {
  std::vector<Node> &Nodes = Function.Graph.Nodes;
  std::vector<std::optional<NodeId>> NewIds(Nodes.size());
  std::vector<NodeId> Kept;
  const auto Keep = [&](NodeId Id) {
    NewIds[Id] = Kept.size();
    Kept.push_back(Id);
  };
  for (NodeId Id = 0; Id != Nodes.size(); ++Id)
    if (Id == 0 || Nodes[Id].Kind != Op::Skip || Nodes[Id].Next.size() != 1 ||
        Nodes[Id].InCatch)
      Keep(Id);

  llvm::BitVector Passed(Nodes.size());
  const auto Renumber = [&](NodeId &Edge) {
    llvm::SmallVector<NodeId, 8> Chain;
    NodeId End = Edge;
    for (; !NewIds[End] && !Passed.test(End); End = Nodes[End].Next.front()) {
      Passed.set(End);
      Chain.push_back(End);
    }
    if (!NewIds[End])
      Keep(End); // An empty, endless loop.
    Edge = NewIds[End].value_or(0);
    for (const NodeId Skipped : Chain)
      NewIds[Skipped] = Edge;
  };

  std::vector<Node> Compact;
  while (Compact.size() != Kept.size()) {
    Node N = Nodes[Kept[Compact.size()]];
    llvm::for_each(N.Next, Renumber);
    if (N.Unwind)
      Renumber(*N.Unwind);
    Compact.push_back(std::move(N));
  }

  Lowered Links;
  const auto Survives = [&](NodeId Id) { return Nodes[Id].Kind != Op::Skip; };
  for (const auto &[Origin, Id] : Function.Nodes)
    if (Survives(Id))
      Links.Nodes[Origin] = NewIds[Id].value_or(0);
  for (const auto &[Id, Test] : Function.Tests)
    Links.Tests[NewIds[Id].value_or(0)] = Test;
  Function.Nodes = std::move(Links.Nodes);
  Function.Tests = std::move(Links.Tests);
  Nodes = std::move(Compact);
}

void prune(Lowered &Function) {
  eraseIdleSlots(Function.Graph);
  bypassSkips(Function);
}

} // namespace cudatidy
