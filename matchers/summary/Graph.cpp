#include "matchers/summary/Graph.h"
#include "matchers/base/Digraph.h"
#include "llvm/ADT/STLExtras.h"

namespace cudatidy {

bool Node::reads(Slot Holder) const {
  return Value.Of == Holder ||
         llvm::any_of(Arguments, [&](const Term &Argument) {
           return Argument.Of == Holder;
         });
}

const Access *Node::find(Access::Action Wanted) const {
  const Access *Found = std::ranges::find(Accesses, Wanted, &Access::Kind);
  return Found == Accesses.end() ? nullptr : Found;
}

bool Node::mayTouch() const {
  return llvm::any_of(Accesses, [](const Access &Each) {
    return Each.Kind == Access::Touch ||
           (Each.Kind == Access::Pass && !Each.Text.empty());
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
  return Parameter < Parameters.size() && Parameters[Parameter] != NoSlot &&
         llvm::any_of(
             Nodes,
             [&](const Node &N) {
               return N.Kind != Op::Use && N.reads(Parameters[Parameter]);
             });
}

const Node *FlowGraph::after(const Node &N) const {
  const Node *Next = N.Next.empty() ? nullptr : &Nodes[N.Next.front()];
  // Such nodes may also form an endless loop.
  for (size_t Left = Nodes.size();
       Left != 0 && Next && Next->Kind == Op::Skip && Next->Next.size() == 1;
       --Left)
    Next = &Nodes[Next->Next.front()];
  return Next;
}

const Node *FlowGraph::storeAfter(const Node &Call) const {
  const Node *Next = after(Call);
  return Next && Next->Kind == Op::Assign && Next->Value.Of == Call.Target
             ? Next
             : nullptr;
}

OperandId FlowGraph::subjectOf(OperandId Condition) const {
  while (Operands[Condition].Kind == Operand::Compare)
    Condition = Operands[Condition].First;
  return Condition;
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
