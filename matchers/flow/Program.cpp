#include "matchers/flow/Program.h"
#include "llvm/ADT/STLExtras.h"
#include <set>

namespace cudatidy {

Program::Program(llvm::ArrayRef<const UnitFlow *> Units, bool IsWhole)
    : Units(Units), IsWhole(IsWhole) {
  for (const auto [Index, Unit] : llvm::enumerate(Units)) {
    FirstOfUnit.push_back(size());
    for (const FlowGraph &Graph : Unit->Graphs) {
      if (Graph.Visible == FlowGraph::Exported)
        Exports[Graph.Key].push_back(size());
      Functions.push_back(
          {.Graph = &Graph,
           .Unit = static_cast<unsigned>(Index),
           .HasUnseenCallers =
               !IsWhole && Graph.Visible != FlowGraph::Private});
    }
  }
  addDispatchers();
  link();
  findMattering();
  findActive();
}

static size_t sharedPrefix(llvm::StringRef A, llvm::StringRef B) {
  return std::ranges::mismatch(A, B).in1 - A.begin();
}

std::optional<FunctionId> Program::resolve(unsigned Unit,
                                           const Callee &Called) const {
  if (Called.Local)
    return idOf(Unit, *Called.Local);
  if (Called.How != Callee::Direct) {
    const auto Found = Dispatchers.find(Called.Key);
    return Found == Dispatchers.end() ? std::nullopt
                                      : std::optional(Found->second);
  }
  const auto Found = Exports.find(Called.Key);
  if (Found == Exports.end())
    return std::nullopt;
  // A database may hold several programs that use one name. Each keeps its
  // files together.
  const auto Nearness = [&](FunctionId Id) {
    return sharedPrefix(Units[Unit]->MainFile.str(),
                        Units[Functions[Id].Unit]->MainFile.str());
  };
  return *llvm::max_element(Found->second, [&](FunctionId A, FunctionId B) {
    return Nearness(A) < Nearness(B);
  });
}

/// One function for each signature and each virtual function keeps the number
/// of edges at callers plus candidates, and not their product.
void Program::addDispatchers() {
  std::set<Symbol> VirtualCalls;
  for (const Function &Each : Functions)
    for (const Node &N : Each.Graph->Nodes)
      if (N.Called.How == Callee::Virtual)
        VirtualCalls.insert(N.Called.Key);
  std::map<Symbol, std::set<FunctionId>> Candidates;
  for (const auto [Index, Unit] : llvm::enumerate(Units)) {
    for (const Reference &Handed : Unit->References) {
      const std::optional<FunctionId> Target = resolve(Index, Handed.Target);
      if (!Target)
        continue;
      if (Handed.Why == Reference::Overrides) {
        Functions[*Target].HasUnseenCallers |= !IsWhole;
        if (VirtualCalls.contains(Handed.Via))
          Candidates[Handed.Via].insert(*Target);
      } else if (Handed.Why == Reference::Indirect && !Handed.Via.empty()) {
        Candidates[Handed.Via].insert(*Target);
      } else {
        Functions[*Target].HasUnseenCallers = true;
        Handovers.push_back({*Target, &Handed});
      }
    }
  }
  for (const auto &[Via, Targets] : Candidates) {
    FlowGraph &Graph = MadeUp.emplace_back();
    Graph.Nodes = {{}, {.Kind = Op::Return, .IsImplicit = true}};
    Function Dispatcher = {.Graph = &Graph,
                           .Callees = {std::nullopt, std::nullopt},
                           .HasUnseenCallers = !IsWhole};
    for (const FunctionId Target : Targets) {
      const NodeId Call = Graph.addNode(
          {.Kind = Op::Call, .Name = graph(Target).Name, .Next = {1}});
      Graph.Nodes.front().Next.push_back(Call);
      Dispatcher.Callees.emplace_back(Target);
    }
    Dispatchers[Via] = size();
    Functions.push_back(std::move(Dispatcher));
  }
}

void Program::link() {
  for (FunctionId Id = 0; Id != size(); ++Id) {
    Function &Caller = Functions[Id];
    if (Caller.Callees.empty())
      for (const Node &N : Caller.Graph->Nodes)
        Caller.Callees.push_back(
            N.Kind == Op::Call ? resolve(Caller.Unit, N.Called) : std::nullopt);
    for (const auto [At, Called] : llvm::enumerate(Caller.Callees))
      if (Called)
        Functions[*Called].Callers.push_back({Id, static_cast<NodeId>(At)});
  }
}

/// Whether the straight way from the entry ends the program.
static bool alwaysStops(const FlowGraph &Graph) {
  const Node *N = &Graph.Nodes.front();
  for (size_t Steps = 0; N->Next.size() == 1 && Steps != Graph.Nodes.size();
       ++Steps)
    N = &Graph.Nodes[N->Next.front()];
  return N->Kind == Op::Stop;
}

void Program::findMattering() {
  std::vector<FunctionId> Work;
  for (FunctionId Id = 0; Id != size(); ++Id) {
    const auto Counts = [&](const auto &Entry) {
      const Node &N = Entry.value();
      if (N.Kind == Op::Call)
        return !IsWhole && N.Called.How != Callee::Pointer &&
               !directCalleeAt({Id, static_cast<NodeId>(Entry.index())});
      return N.is(Trait::Operates) || N.Kind == Op::Throw ||
             (N.Kind == Op::Stop && !N.isFailingStop());
    };
    if (alwaysStops(graph(Id)) ||
        llvm::any_of(llvm::enumerate(graph(Id).Nodes), Counts))
      Work.push_back(Id);
  }
  Matters.resize(size());
  while (!Work.empty()) {
    const FunctionId Id = Work.back();
    Work.pop_back();
    if (Matters.test(Id))
      continue;
    Matters.set(Id);
    for (const NodeRef Call : callers(Id))
      if (node(Call).Called.How != Callee::Pointer)
        Work.push_back(Call.Function);
  }
}

void Program::activate(FunctionId Root) {
  Functions[Root].HasUnseenCallers = true;
  std::vector<FunctionId> Work = {Root};
  while (!Work.empty()) {
    const FunctionId Id = Work.back();
    Work.pop_back();
    if (Active.test(Id))
      continue;
    Active.set(Id);
    for (const std::optional<FunctionId> Called : Functions[Id].Callees)
      if (Called)
        Work.push_back(*Called);
  }
}

void Program::findActive() {
  // The copies of one function: in several units, or for several arguments.
  std::map<std::pair<Location, Symbol>, std::vector<FunctionId>> Copies;
  for (FunctionId Id = 0; Id != size(); ++Id)
    if (!graph(Id).IsTrial)
      Copies[{graph(Id).Loc, graph(Id).Loc.isValid()
                                 ? graph(Id).Name
                                 : Symbol(std::to_string(Id))}]
          .push_back(Id);

  Active.resize(size());
  const auto IsCalled = [&](FunctionId Id) { return !callers(Id).empty(); };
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
  return Functions[Call.Function].Callees[Call.Id];
}

std::optional<FunctionId> Program::directCalleeAt(NodeRef Call) const {
  return node(Call).Called.How == Callee::Direct ? calleeAt(Call)
                                                 : std::nullopt;
}

const std::vector<NodeId> &Program::before(NodeRef At) const {
  const Function &Holder = Functions[At.Function];
  if (Holder.Before.empty())
    Holder.Before = predecessors(*Holder.Graph);
  return Holder.Before[At.Id];
}

} // namespace cudatidy
