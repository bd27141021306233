#include "matchers/failure/FailureSolver.h"
#include "matchers/base/Walk.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudatidy {

/// The numbers of states at one node past which plain facts, and then all
/// facts, are forgotten. They keep the graph linear in the program.
static constexpr size_t PlainFactLimit = 4;
static constexpr size_t AnyFactLimit = 48;
/// How many nodes before a failure are searched for what is known there.
static constexpr unsigned LookBack = 32;

FailureSolver::FailureSolver(const Program &Whole)
    : StateGraph(Whole), Reads(Whole), Handlers(Whole.size()) {
  for (FunctionId Function = 0; Function != Whole.size(); ++Function)
    if (Whole.isActive(Function))
      addSources(Function);
  for (StateId Id = 0; Id != size(); ++Id)
    expand(Id);
  seal();
}

/// Learns from the tests and assignments that lead straight to Source, so that
/// `if (n > 0) launch; ... if (n > 0) check;` is understood.
State FailureSolver::stateAt(NodeRef Source) const {
  State Start = {{Source}};
  llvm::SmallDenseSet<Slot, 8> Decided = {NoSlot};
  NodeRef At = Source;
  for (unsigned Steps = 0; Steps != LookBack && Whole.before(At).size() == 1;
       ++Steps) {
    At.Id = Whole.before(At).front();
    const Node &N = Whole.node(At);
    if (N.Kind == Op::Assume && Decided.insert(N.Value.Of).second)
      Start.set(N.Value.Of,
                Fact{.Kind = N.Value.Kind, .Number = N.Value.Number});
    if (Decided.insert(N.Target).second && N.Kind == Op::Assign &&
        N.Value.Kind == Relation::Constant)
      Start.set(N.Target, Fact::equalTo(N.Value.Number));
  }
  return Start;
}

void FailureSolver::addSources(FunctionId Function) {
  const FlowGraph &Graph = Whole.graph(Function);
  for (const auto [Id, N] : llvm::enumerate(Graph.Nodes)) {
    if ((N.Kind != Op::Launch && !Graph.yieldsStatus(N)) || N.Next.empty())
      continue;
    const NodeRef Source = {Function, static_cast<NodeId>(Id)};
    State Start = stateAt(Source);
    Start.At.Id = N.Next.front();
    if (N.is(Trait::Queries)) {
      Start.set(N.Target, Fact::equalTo(N.Value.Number, Fact::Failure));
      NotReady.emplace_back(Source, intern(Start));
    }
    Start.set(N.Target,
              Fact::failure(Graph.Slots[N.Target].Success.value_or(0)));
    if (N.is(Trait::Records) && !N.is(Trait::ResetsLastError))
      Start.Marks |= Mark::Pending;
    if (N.is(Trait::Answers) && N.is(Detail::CastToVoid))
      Start.Marks |= Mark::Handled;
    Sources.emplace_back(Source, intern(std::move(Start)));
  }
}

StateId FailureSolver::intern(State New) {
  llvm::erase_if(New.Facts, [&](const Fact &Known) {
    return !Reads.isDecisive(New.At, Known.Of);
  });
  const auto [Equal, Alike] = find(New);
  if (Equal)
    return *Equal;
  if (Alike >= PlainFactLimit) {
    const Slot InUse = Whole.node(New.At).Value.Of;
    llvm::erase_if(New.Facts, [&](const Fact &Known) {
      return Known.From == Fact::Plain &&
             (Known.Of != InUse || Alike >= 2 * PlainFactLimit);
    });
    if (Alike >= AnyFactLimit && !New.Facts.empty()) {
      New.Facts.clear();
      New.Marks |= Mark::Uncertain;
    }
    if (const std::optional<StateId> Vaguer = find(New).Equal)
      return *Vaguer;
  }
  return add(New);
}

StateId FailureSolver::enter(FunctionId Function,
                             llvm::ArrayRef<std::optional<Fact>> Arguments,
                             Mark Marks) {
  State Entry = {{{Function, 0}, Marks | Mark::Entered}};
  for (const auto [Parameter, Argument] :
       llvm::zip(Whole.graph(Function).Parameters, Arguments))
    Entry.set(Parameter, Argument);
  return intern(std::move(Entry));
}

llvm::SmallVector<Ending, 2>
FailureSolver::endingsFrom(llvm::ArrayRef<StateId> Starts,
                           llvm::BitVector *Visited) {
  llvm::SmallVector<Ending, 2> Endings;
  const unsigned Number = ++Walks;
  llvm::SmallVector<StateId, 16> Work(Starts);
  while (!Work.empty()) {
    const StateId Id = Work.pop_back_val();
    expand(Id);
    if (Visited)
      Visited->set(state(Id).At.Id);
    for (const Ending &End : endingsAt(Id))
      if (!llvm::is_contained(Endings, End))
        Endings.push_back(End);
    for (const Step &To : next(Id))
      if (To.How == Step::Along && visit(To.Other, Number))
        Work.push_back(To.Other);
  }
  return Endings;
}

llvm::SmallVector<Ending, 2> FailureSolver::summarise(StateId Entry) {
  if (Depth < MaxCallDepth && Summaries.try_emplace(Entry).second) {
    const llvm::SaveAndRestore Deeper(Depth, Depth + 1);
    const llvm::SmallVector<Ending, 2> Found = endingsFrom(Entry);
    Summaries[Entry].emplace(llvm::ArrayRef(Found));
  }
  const auto Known = Summaries.find(Entry);
  // A recursive call is taken to return and change nothing.
  if (Known == Summaries.end() || !Known->second)
    return {{Op::Return, state(Entry).Marks}};
  return llvm::SmallVector<Ending, 2>(llvm::ArrayRef(*Known->second));
}

llvm::SmallVector<Ending, 2>
FailureSolver::endingsOf(FunctionId Function,
                         llvm::ArrayRef<std::optional<Fact>> Arguments,
                         Mark Marks) {
  return summarise(enter(Function, Arguments, Marks));
}

static bool givesUp(const Node &N, const FlowGraph &Graph) {
  const bool Fails = N.Value.Kind == Relation::Constant && N.Value.Number != 0;
  return N.Kind == Op::Throw ||
         (Fails &&
          (N.Kind == Op::Stop || (N.Kind == Op::Return && Graph.IsMain)));
}

/// The branches that can only end in a throw or a failing exit.
static llvm::BitVector findDoomed(const Program &Whole, FunctionId Function) {
  const FlowGraph &Graph = Whole.graph(Function);
  llvm::BitVector Marked(Graph.Nodes.size());

  std::vector<size_t> OpenWays;
  for (const auto [Id, N] : llvm::enumerate(Graph.Nodes)) {
    OpenWays.push_back(N.Next.size());
    Marked[Id] = givesUp(N, Graph);
  }
  spread(Marked, [&](NodeId Id, auto &Way) {
    for (const NodeId From : Whole.before({Function, Id}))
      if (--OpenWays[From] == 0)
        Way.follow(From);
  });
  if (Marked.test(0))
    Marked.reset();
  return Marked;
}

void FailureSolver::findHandlers(FunctionId Function) {
  const FlowGraph &Graph = Whole.graph(Function);
  llvm::BitVector Usual(Graph.Nodes.size());
  endingsFrom(enter(Function, {}, Mark::None), &Usual);
  Usual.reset(findDoomed(Whole, Function));
  for (const auto [Id, N] : llvm::enumerate(Graph.Nodes))
    if (N.InCatch)
      Usual.reset(Id);
  Handlers[Function] = std::move(Usual.flip());
}

bool FailureSolver::isLastErrorCheck(NodeRef At) {
  return Whole.node(At).is(Trait::ReadsLastError) && Reads.isExamined(At);
}

std::optional<StateId> FailureSolver::bypassOf(StateId Read) const {
  const auto Found = Bypasses.find(Read);
  return Found == Bypasses.end() ? std::nullopt : std::optional(Found->second);
}

static std::optional<StateId> lookUp(const FailureSolver::StatesByNode &States,
                                     NodeRef At) {
  const auto Found = llvm::lower_bound(States, std::pair(At, StateId()));
  return Found == States.end() || Found->first != At
             ? std::nullopt
             : std::optional(Found->second);
}

std::optional<StateId> FailureSolver::failureOf(NodeRef Source) const {
  return lookUp(Sources, Source);
}

std::optional<StateId> FailureSolver::notReadyOf(NodeRef Query) const {
  return lookUp(NotReady, Query);
}

} // namespace cudatidy
