#include "matchers/summary/Graph.h"
#include "matchers/base/Digraph.h"
#include "llvm/ADT/STLExtras.h"

namespace cudatidy {

using enum Relation;

Relation opposite(Relation Comparison) {
  switch (Comparison) {
  case Equal:
    return NotEqual;
  case NotEqual:
    return Equal;
  case Less:
    return AtLeast;
  case AtLeast:
    return Less;
  case Greater:
    return AtMost;
  case AtMost:
    return Greater;
  default:
    return Unknown;
  }
}

bool holds(Relation Comparison, int64_t Left, int64_t Right) {
  switch (Comparison) {
  case Equal:
    return Left == Right;
  case NotEqual:
    return Left != Right;
  case Less:
    return Left < Right;
  case AtLeast:
    return Left >= Right;
  case Greater:
    return Left > Right;
  case AtMost:
    return Left <= Right;
  default:
    return true;
  }
}

Term Term::compared(Relation How, int64_t Other) const {
  if (Kind == Constant)
    return constant(holds(How, Number, Other));
  if (Kind == Value)
    return {How, Of, Other};
  if (Kind == Unknown)
    return {};
  // A comparison is 0 or 1.
  const bool IfTrue = holds(How, 1, Other);
  if (IfTrue == holds(How, 0, Other))
    return constant(IfTrue);
  return {IfTrue ? Kind : opposite(Kind), Of, Number};
}

Term Term::truth() const { return compared(NotEqual, 0); }

Term Term::negated() const { return compared(Equal, 0); }

bool Node::reads(Slot Holder) const {
  return Value.Of == Holder ||
         llvm::any_of(Arguments, [&](const Term &Argument) {
           return Argument.Of == Holder;
         });
}

Slot FlowGraph::addSlot(SlotInfo Info) {
  Slots.push_back(Info);
  return Slots.size() - 1;
}

NodeId FlowGraph::addNode(Node N) {
  Nodes.push_back(std::move(N));
  return Nodes.size() - 1;
}

bool FlowGraph::heedsValueOf(unsigned Parameter) const {
  constexpr size_t LargestSpecialised = 64;
  return Parameter < Parameters.size() && Parameters[Parameter] != NoSlot &&
         (Nodes.size() <= LargestSpecialised ||
          Slots[Parameters[Parameter]].BoundsLoop);
}

bool FlowGraph::passesStatus(const Node &Call) const {
  return llvm::any_of(Call.Arguments, [&](const Term &Argument) {
    return Slots[Argument.Of].Success.has_value();
  });
}

Predecessors::Predecessors(const FlowGraph &Graph, bool WithExceptions)
    : PackedLists(Graph.Nodes.size(), [&](auto Add) {
        for (NodeId From = Graph.Nodes.size(); From-- != 0;) {
          const Node &N = Graph.Nodes[From];
          for (const NodeId To : N.Next)
            Add(To, From);
          if (WithExceptions && N.Unwind)
            Add(*N.Unwind, From);
        }
      }) {}

llvm::BitVector nodesInLoops(const FlowGraph &Graph) {
  return nodesOnCycles(Graph.Nodes.size(), [&](NodeId Id, auto &Successors) {
    llvm::append_range(Successors, Graph.Nodes[Id].Next);
  });
}

} // namespace cudatidy
