#include "matchers/program/Program.h"
#include "matchers/base/Walk.h"
#include "llvm/ADT/STLExtras.h"
#include <set>

namespace cudatidy {

Program::Program(llvm::ArrayRef<const UnitFlow *> Units, bool IsWhole)
    : Linked(Units), IsWhole(IsWhole) {
  for (const Linker::Copy &Each : Linked.functions()) {
    const FlowGraph &Graph = *Each.Is->Graph;
    if (Graph.IsMain)
      WithMain.insert(Graph.Loc.File);
    Functions.push_back(
        {.Graph = &Graph,
         .HasUnseenCallers = !IsWhole && Graph.Visible != FlowGraph::Private});
  }
  for (const UnitFlow *Unit : Units)
    for (const Origin &Each : Unit->Origins)
      Origins.try_emplace(Each.Holder.identity(), Each).first->second.add(Each);
  addDispatchers(Units);
  link();
  findMattering();
  findActive();
}

using CallbacksByUnit = std::map<unsigned, std::set<FunctionId>>;

/// The callbacks of the program that a unit belongs to. A database may hold
/// many programs: another unit that runs callbacks is another program's, and
/// each keeps its files together.
static std::set<FunctionId>
callbacksNear(unsigned Runner, const std::set<unsigned> &Runners,
              const CallbacksByUnit &Registered,
              llvm::ArrayRef<const UnitFlow *> Units) {
  const auto FolderOf = [&](unsigned Unit) {
    return Units[Unit]->MainFile.str().rsplit('/').first.str() + "/";
  };
  std::set<FunctionId> Found;
  size_t Nearest = 0;
  for (const auto &[Unit, Callbacks] : Registered) {
    const size_t Nearness = sharedPrefix(FolderOf(Runner), FolderOf(Unit));
    if (Nearness < Nearest || (Unit != Runner && Runners.contains(Unit)))
      continue;
    if (std::exchange(Nearest, Nearness) < Nearness)
      Found.clear();
    Found.insert(Callbacks.begin(), Callbacks.end());
  }
  return Found;
}

/// One function for each signature and each virtual function keeps the number
/// of edges at callers plus candidates, and not their product.
void Program::addDispatchers(llvm::ArrayRef<const UnitFlow *> Units) {
  std::set<Symbol> VirtualCalls;
  std::map<Symbol, std::set<unsigned>> Runners;
  for (const Linker::Copy &Each : Linked.functions())
    for (const Callee &Called : Each.Is->Callees)
      if (Called.How == Dispatch::Virtual)
        VirtualCalls.insert(Called.Key);
      else if (Called.How == Dispatch::Callbacks)
        Runners[Called.Key].insert(Each.Unit);
  std::map<Symbol, std::set<FunctionId>> Candidates;
  std::map<Symbol, CallbacksByUnit> Registered;
  for (const auto [Index, Unit] : llvm::enumerate(Units)) {
    for (const Reference &Handed : Unit->References) {
      const std::optional<FunctionId> Target =
          Linked.resolve(Index, Handed.Target);
      if (!Target)
        continue;
      if (Handed.Why == Reference::Overrides) {
        Functions[*Target].HasUnseenCallers |= !IsWhole;
        if (VirtualCalls.contains(Handed.Via))
          Candidates[Handed.Via].insert(*Target);
      } else if (Handed.Why == Reference::Registered) {
        Functions[*Target].HasUnseenCallers |= !IsWhole;
        Registered[Handed.Via][Index].insert(*Target);
      } else if (Handed.Why == Reference::Indirect && !Handed.Via.empty()) {
        Candidates[Handed.Via].insert(*Target);
      } else {
        Functions[*Target].HasUnseenCallers = true;
        Handovers.push_back({*Target, &Handed});
        for (const Callee &Maker : Handed.Makers)
          Handovers.back().Makers.push_back(Linked.resolve(Index, Maker));
      }
    }
  }
  for (const auto &[Via, Targets] : Candidates)
    Dispatchers[Via] = addDispatcher(Targets, /*CallsAll=*/false);
  for (const auto &[Via, Callers] : Runners)
    for (const unsigned Unit : Callers)
      if (const auto Targets =
              callbacksNear(Unit, Callers, Registered[Via], Units);
          !Targets.empty())
        CallbackRunners[{Via, Unit}] =
            addDispatcher(Targets, /*CallsAll=*/true);
}

FunctionId Program::addDispatcher(const std::set<FunctionId> &Targets,
                                  bool CallsAll) {
  constexpr NodeId End = 1;
  FlowGraph &Graph = MadeUp.emplace_back();
  Graph.Nodes = {{}, {.Kind = Op::Return, .Form = Detail::EndOfBody}};
  Function Dispatcher = {.Graph = &Graph, .HasUnseenCallers = !IsWhole};
  NodeId Last = 0;
  for (const FunctionId Target : Targets) {
    const NodeId Call =
        Graph.addNode({.Kind = Op::Call,
                       .Link = static_cast<unsigned>(Dispatcher.Callees.size()),
                       .Name = graph(Target).Name,
                       .Next = {End}});
    if (CallsAll)
      Graph.Nodes[std::exchange(Last, Call)].Next = {Call};
    else
      Graph.Nodes.front().Next.push_back(Call);
    Dispatcher.Callees.emplace_back(Target);
  }
  Functions.push_back(std::move(Dispatcher));
  return size() - 1;
}

static std::optional<FunctionId> lookUp(const auto &Map, const auto &Key) {
  const auto Found = Map.find(Key);
  return Found == Map.end() ? std::nullopt : std::optional(Found->second);
}

void Program::link() {
  for (const auto [Each, Caller] : llvm::zip(Linked.functions(), Functions))
    for (const Callee &Called : Each.Is->Callees) {
      if (Called.How == Dispatch::Direct)
        Caller.Callees.push_back(Linked.resolve(Each.Unit, Called));
      else if (Called.How == Dispatch::Callbacks)
        Caller.Callees.push_back(
            lookUp(CallbackRunners, std::pair(Called.Key, Each.Unit)));
      else
        Caller.Callees.push_back(lookUp(Dispatchers, Called.Key));
    }
  for (NodeRef At; At.Function != size(); ++At.Function)
    for (At.Id = 0; At.Id != graph(At.Function).Nodes.size(); ++At.Id)
      if (const std::optional<FunctionId> Called = calleeAt(At))
        Functions[*Called].Callers.push_back(At);
}

bool Program::mayReturn(FunctionId Function) const {
  const FlowGraph &Graph = graph(Function);
  return !walk<NodeId>(0U, [&](NodeId Id, auto &Way) {
            const Node &N = Graph.Nodes[Id];
            if (N.Kind == Op::Stop || N.Kind == Op::Throw)
              Way.stop();
            else if (N.Next.size() == 1)
              Way.follow(N.Next);
          }).wasStopped();
}

const Origin *Program::originOf(Symbol Holder) const {
  const auto Found = Origins.find(Holder.identity());
  return Found != Origins.end() && Found->second.In > Space::Unknown &&
                 (IsWhole || Found->second.IsConfined)
             ? &Found->second
             : nullptr;
}

void Program::findMattering() {
  Matters.resize(size());
  for (FunctionId Id = 0; Id != size(); ++Id) {
    const auto Counts = [&](const auto &Entry) {
      const Node &N = Entry.value();
      if (N.Kind == Op::Call)
        return !IsWhole && N.How != Dispatch::Pointer &&
               !directCalleeAt({Id, static_cast<NodeId>(Entry.index())});
      return N.is(Trait::Operates) || N.Kind == Op::Throw ||
             (N.Kind == Op::Stop && !N.isFailingStop());
    };
    if (!mayReturn(Id) || graph(Id).IsDamaged ||
        llvm::any_of(llvm::enumerate(graph(Id).Nodes), Counts))
      Matters.set(Id);
  }
  spread(Matters, [&](FunctionId Id, auto &Way) {
    for (const NodeRef Call : callers(Id))
      if (node(Call).How != Dispatch::Pointer)
        Way.follow(Call.Function);
  });
}

void Program::activate(FunctionId Root) {
  Functions[Root].HasUnseenCallers = true;
  walk<FunctionId>(Root, [&](FunctionId Id, auto &Way) {
    if (Active.test(Id))
      return;
    Active.set(Id);
    for (const std::optional<FunctionId> Called : Functions[Id].Callees)
      if (Called)
        Way.follow(*Called);
  });
}

void Program::findActive() {
  // The copies of one function: in several units, or for several arguments.
  // A foreign one cannot speak for the others.
  std::map<std::tuple<Location, Symbol, bool>, std::vector<FunctionId>> Copies;
  for (FunctionId Id = 0; Id != size(); ++Id)
    if (!graph(Id).IsWrapperUse)
      Copies[{graph(Id).Loc,
              graph(Id).Loc.isValid() ? graph(Id).Name
                                      : Symbol(std::to_string(Id)),
              graph(Id).IsForeign}]
          .push_back(Id);

  Active.resize(size());
  const auto IsCalled = [&](FunctionId Id) {
    return llvm::any_of(callers(Id), [&](NodeRef Call) {
      return !graph(Call.Function).IsWrapperUse;
    });
  };
  const auto IsConcrete = [&](FunctionId Id) { return !graph(Id).IsPattern; };
  for (const std::vector<FunctionId> &Ids : llvm::make_second_range(Copies)) {
    const bool AnyCalled = llvm::any_of(Ids, IsCalled);
    const bool AnyConcrete = llvm::any_of(Ids, IsConcrete);
    for (const FunctionId Id : Ids)
      if ((IsConcrete(Id) || !AnyConcrete) &&
          (hasUnseenCallers(Id) || !AnyCalled))
        activate(Id);
  }
  // What is left is called only from recursion or from unused copies.
  for (const std::vector<FunctionId> &Ids : llvm::make_second_range(Copies))
    if (llvm::none_of(Ids, [&](FunctionId Id) { return isActive(Id); }))
      activate(*llvm::max_element(Ids, [&](FunctionId A, FunctionId B) {
        return !IsConcrete(A) && IsConcrete(B);
      }));
  for (Function &Called : Functions)
    llvm::erase_if(Called.Callers,
                   [&](NodeRef Call) { return !isActive(Call.Function); });
}

std::optional<FunctionId> Program::calleeAt(NodeRef Call) const {
  const Node &N = node(Call);
  return N.Kind == Op::Call ? Functions[Call.Function].Callees[N.Link]
                            : std::nullopt;
}

std::optional<FunctionId> Program::directCalleeAt(NodeRef Call) const {
  return node(Call).How == Dispatch::Direct ? calleeAt(Call) : std::nullopt;
}

llvm::ArrayRef<NodeId> Program::before(NodeRef At) const {
  const Function &Holder = Functions[At.Function];
  if (!Holder.Before)
    Holder.Before.emplace(*Holder.Graph);
  return (*Holder.Before)[At.Id];
}

llvm::BitVector Program::functionsWith(
    llvm::function_ref<bool(NodeRef, const Node &)> Test) const {
  llvm::BitVector Found(size());
  for (FunctionId Id = 0; Id != size(); ++Id)
    for (const auto [At, N] : llvm::enumerate(graph(Id).Nodes))
      if (Test({Id, static_cast<NodeId>(At)}, N)) {
        Found.set(Id);
        break;
      }
  return Found;
}

llvm::BitVector Program::functionsWith(Trait Wanted) const {
  return functionsWith([&](NodeRef, const Node &N) { return N.is(Wanted); });
}

void Program::addCallers(llvm::BitVector &Marked) const {
  spread(Marked, [&](FunctionId Id, auto &Way) {
    for (const NodeRef Call : callers(Id))
      Way.follow(Call.Function);
  });
}

void Program::addCallees(llvm::BitVector &Marked) const {
  spread(Marked, [&](FunctionId Caller, auto &Way) {
    for (NodeId Id = 0; Id != graph(Caller).Nodes.size(); ++Id)
      if (const std::optional<FunctionId> Called = calleeAt({Caller, Id}))
        Way.follow(*Called);
  });
}

} // namespace cudatidy
