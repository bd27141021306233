#include "matchers/summary/Pruning.h"
#include "matchers/base/Walk.h"
#include "matchers/summary/Relevance.h"
#include "llvm/ADT/BitVector.h"

namespace cudatidy {

void erase(Node &N) {
  N = {.Next = std::move(N.Next), .Accesses = std::move(N.Accesses)};
}

/// Adds to Marked every slot that Edges lead to from a marked one.
static void spread(llvm::BitVector &Marked,
                   const std::vector<std::vector<Slot>> &Edges) {
  spread(Marked, [&](Slot From, auto &Way) { Way.follow(Edges[From]); });
}

namespace {

/// Sorts a graph's slots by what they can tell.
class SlotRoles {
public:
  SlotRoles(const Lowered &Function, bool MayBeWrapper);

  /// May hold a status, or a truth about one.
  llvm::BitVector StatusLike;
  /// Those, and what calls return.
  llvm::BitVector Returned;
  /// Those, and what may be known at one branch from another or from a
  /// constant.
  llvm::BitVector Decidable;

  std::vector<std::vector<Slot>> CopiedFrom;
};

} // namespace

/// The slots whose every change has a node. The result of a library call, such
/// as a loop's `it != end`, has none.
static llvm::BitVector fullyFollowed(const FlowGraph &Graph) {
  llvm::BitVector Followed(Graph.Slots.size());
  for (const Slot Parameter : Graph.Parameters)
    Followed.set(Parameter);
  for (const Node &N : Graph.Nodes)
    Followed.set(N.Target);
  for (const auto [Holder, Info] : llvm::enumerate(Graph.Slots))
    if (Info.Escapes)
      Followed.reset(Holder);
  return Followed;
}

SlotRoles::SlotRoles(const Lowered &Function, bool MayBeWrapper)
    : StatusLike(Function.Graph.Slots.size()), Returned(StatusLike),
      Decidable(StatusLike), CopiedFrom(StatusLike.size()) {
  const FlowGraph &Graph = Function.Graph;
  std::vector<std::vector<Slot>> CopiedTo(StatusLike.size());
  std::vector<const clang::Stmt *> FirstTests(StatusLike.size());
  const llvm::BitVector Followed = fullyFollowed(Graph);
  const llvm::BitVector InLoops = nodesInLoops(Graph);
  for (const auto [Holder, Info] : llvm::enumerate(Graph.Slots)) {
    StatusLike[Holder] =
        Info.Success ||
        (MayBeWrapper && llvm::is_contained(Graph.Parameters, Holder));
    Decidable[Holder] = llvm::is_contained(Graph.Parameters, Holder);
  }
  for (const auto [Id, N] : llvm::enumerate(Graph.Nodes)) {
    if (N.Kind == Op::Assign && N.Value.Of != NoSlot) {
      CopiedTo[N.Value.Of].push_back(N.Target);
      CopiedFrom[N.Target].push_back(N.Value.Of);
    } else if (N.Kind == Op::Assume) {
      const clang::Stmt *Test = Function.Tests.lookup(Id);
      const clang::Stmt *First = std::exchange(FirstTests[N.Value.Of], Test);
      if ((First && First != Test) ||
          (Followed.test(N.Value.Of) && InLoops.test(Id)))
        Decidable.set(N.Value.Of);
    } else if (N.Kind == Op::Call) {
      Returned.set(N.Target);
    } else if (N.Value.Kind == Relation::Constant) {
      Decidable.set(N.Target);
    }
  }
  Returned |= StatusLike;
  Decidable |= Returned;
  for (llvm::BitVector *Role : {&StatusLike, &Returned, &Decidable})
    spread(Role->reset(NoSlot), CopiedTo);
}

/// Puts the value of each variable that only ever holds one constant into the
/// calls that are given it, wherever it was set.
static void passConstants(FlowGraph &Graph) {
  std::vector<std::optional<Term>> Values(Graph.Slots.size());
  for (const Slot Parameter : Graph.Parameters)
    Values[Parameter] = Term();
  for (const Node &N : Graph.Nodes)
    Values[N.Target] =
        N.Kind == Op::Assign && !Values[N.Target] ? N.Value : Term();
  for (Node &N : Graph.Nodes)
    for (Term &Argument : N.Arguments)
      if (const Term Known = Values[Argument.Of].value_or(Term());
          Argument.Kind == Relation::Value &&
          Known.Kind == Relation::Constant &&
          !Graph.Slots[Argument.Of].Escapes &&
          !Graph.Slots[Argument.Of].Success)
        Argument = Known;
}

/// Erases the reads that tell nothing, and then the assignments that nothing
/// reads. Returns the slots that are Returned.
static llvm::BitVector eraseIdleSlots(Lowered &Function, bool MayBeWrapper) {
  FlowGraph &Graph = Function.Graph;
  const SlotRoles Roles(Function, MayBeWrapper);
  llvm::BitVector Needed = Roles.StatusLike;
  for (Node &N : Graph.Nodes) {
    const Slot Read = N.Value.Of;
    const bool IsUse = N.Kind == Op::Use || N.Kind == Op::Drop;
    if ((IsUse && !(N.is(Detail::PassedOn) ? Roles.StatusLike : Roles.Returned)
                       .test(Read)) ||
        (N.Kind == Op::Assume && !Roles.Decidable.test(Read)))
      erase(N);

    for (Term &Argument : N.Arguments) {
      if (Argument.Of != NoSlot && !Roles.Decidable.test(Argument.Of))
        Argument = {};
      Needed.set(Argument.Of);
    }
    while (!N.Arguments.empty() && N.Arguments.back().Kind == Relation::Unknown)
      N.Arguments.pop_back();
    if (N.Kind != Op::Assign && !IsUse)
      Needed.set(N.Value.Of);
  }
  spread(Needed, Roles.CopiedFrom);
  for (Node &N : Graph.Nodes) {
    const bool Publishes =
        Graph.Slots[N.Target].Escapes &&
        (N.Value.Kind == Relation::Constant || Roles.Returned.test(N.Value.Of));
    if (N.Kind == Op::Assign && !Needed.test(N.Target) && !Publishes)
      erase(N);
  }
  return Roles.Returned;
}

/// An assertion about anything else than a status neither loses an error nor
/// handles one.
static void eraseAssertions(FlowGraph &Graph) {
  const auto Aborts = [&](NodeId Id) {
    const Node &N = Graph.Nodes[Id];
    const bool OnlyTests = N.Kind == Op::Skip && N.Next.size() == 1 &&
                           N.Accesses.size() == 1 &&
                           N.Accesses.front().Kind == Access::Test;
    return Graph.Nodes[OnlyTests ? N.Next.front() : Id].isFailingStop();
  };
  for (Node &N : Graph.Nodes) {
    if (N.Kind != Op::Skip || N.Next.size() != 2)
      continue;
    if (Aborts(N.Next.front()))
      N.Next.erase(N.Next.begin());
    else if (Aborts(N.Next.back()) || N.Next.front() == N.Next.back())
      N.Next.pop_back();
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
        Nodes[Id].InCatch || !Nodes[Id].Accesses.empty())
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
  const auto Survives = [&](NodeId Id) {
    return Nodes[Id].Kind != Op::Skip || Nodes[Id].find(Access::Touch) ||
           Nodes[Id].find(Access::Release);
  };
  for (const auto &[Origin, Id] : Function.Nodes)
    if (Survives(Id))
      Links.Nodes[Origin] = NewIds[Id].value_or(0);
  for (const auto &[Id, Test] : Function.Tests)
    if (Survives(Id))
      Links.Tests[NewIds[Id].value_or(0)] = Test;
  Function.Nodes = std::move(Links.Nodes);
  Function.Tests = std::move(Links.Tests);
  Nodes = std::move(Compact);
}

/// Whether the function has nothing to do with errors, however it branches.
static bool onlyComputes(const FlowGraph &Graph) {
  const auto Matters = [](const Node &N) {
    return N.Kind == Op::Call || N.Kind == Op::Throw || N.Kind == Op::Join ||
           N.is(Trait::Operates) || (N.Kind == Op::Stop && !N.isFailingStop());
  };
  return llvm::none_of(Graph.Nodes, Matters) &&
         llvm::none_of(Graph.Slots, [](const SlotInfo &Info) {
           return Info.Success.has_value();
         });
}

/// The constant that every return of the function has, if there is one.
static Term onlyResultOf(const FlowGraph &Graph) {
  std::optional<int64_t> Only;
  for (const Node &N : Graph.Nodes) {
    if (N.Kind != Op::Return)
      continue;
    if (N.Value.Kind != Relation::Constant ||
        Only.value_or(N.Value.Number) != N.Value.Number)
      return {};
    Only = N.Value.Number;
  }
  return Only ? Term::constant(*Only) : Term();
}

void prune(Lowered &Function, bool MayBeWrapper) {
  passConstants(Function.Graph);
  for (const Node &N : Function.Graph.Nodes)
    if (!MayBeWrapper && N.Value.Of != NoSlot &&
        llvm::is_contained(Function.Graph.Parameters, N.Value.Of))
      Function.Graph.Slots[N.Value.Of].HasHiddenReads = true;
  const llvm::BitVector Returned = eraseIdleSlots(Function, MayBeWrapper);
  bypassSkips(Function);
  if (eraseIdleConditions(Function.Graph, Returned)) {
    eraseIdleSlots(Function, MayBeWrapper);
    bypassSkips(Function);
  }
  if (MayBeWrapper)
    return;
  if (!Function.Graph.followsValues() && onlyComputes(Function.Graph)) {
    const Trait Traits = Function.Graph.Nodes.front().Traits;
    const Term Result = onlyResultOf(Function.Graph);
    Function = Lowered();
    Function.Graph.addNode({.Kind = Op::Effect, .Traits = Traits, .Next = {1}});
    Function.Graph.addNode(
        {.Kind = Op::Return, .Value = Result, .Form = Detail::EndOfBody});
    return;
  }
  eraseAssertions(Function.Graph);
  bypassSkips(Function);
}

} // namespace cudatidy
