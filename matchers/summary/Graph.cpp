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

/// The least and the greatest x for which `x Comparison Number` holds.
static std::pair<int64_t, int64_t> rangeOf(Relation Comparison,
                                           int64_t Number) {
  constexpr int64_t Least = std::numeric_limits<int64_t>::min();
  constexpr int64_t Greatest = std::numeric_limits<int64_t>::max();
  switch (Comparison) {
  case Equal:
    return {Number, Number};
  case Less:
    return {Least, Number - (Number != Least)};
  case AtMost:
    return {Least, Number};
  case Greater:
    return {Number + (Number != Greatest), Greatest};
  case AtLeast:
    return {Number, Greatest};
  default:
    return {Least, Greatest};
  }
}

static bool implies(Relation Known, int64_t A, Relation Asked, int64_t B) {
  const auto [Least, Greatest] = rangeOf(Known, A);
  if (Asked == NotEqual)
    return (Known == NotEqual && A == B) || B < Least || B > Greatest;
  return rangeOf(Asked, B).first <= Least &&
         Greatest <= rangeOf(Asked, B).second;
}

std::optional<bool> decide(Relation Known, int64_t A, Relation Asked,
                           int64_t B) {
  assert(Asked > Value && "only a comparison can be decided");
  if (implies(Known, A, Asked, B))
    return true;
  if (implies(Known, A, opposite(Asked), B))
    return false;
  return std::nullopt;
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
  return Parameter < Parameters.size() && Parameters[Parameter] != NoSlot &&
         llvm::any_of(
             Nodes,
             [&](const Node &N) {
               return N.Kind != Op::Use && N.reads(Parameters[Parameter]);
             });
}

const Node *FlowGraph::storeAfter(const Node &Call) const {
  const Node *Next = Call.Next.empty() ? nullptr : &Nodes[Call.Next.front()];
  return Next && Next->Kind == Op::Assign && Next->Value.Of == Call.Target
             ? Next
             : nullptr;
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
