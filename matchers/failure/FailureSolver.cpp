#include "matchers/failure/FailureSolver.h"
#include "matchers/base/Walk.h"
#include "matchers/program/SolverImpl.h"

namespace cudatidy {

template class Solver<Fact>;

/// Whether all that the function does is to return the last error, and no
/// caller looks at that.
static bool isOnlyUsedToClear(const Program &Whole, Readers &Reads,
                              FunctionId Function) {
  const auto IsPart = [](const Node &N) {
    return N.Kind == Op::Skip || N.Kind == Op::Return ||
           (N.is(Trait::ReadsLastError) && N.is(Trait::ResetsLastError));
  };
  return !Whole.hasUnseenCallers(Function) &&
         !Whole.callers(Function).empty() &&
         llvm::all_of(Whole.graph(Function).Nodes, IsPart) &&
         llvm::none_of(Whole.callers(Function), [&](NodeRef Call) {
           return Whole.node(Call).Target == NoSlot || Reads.isExamined(Call);
         });
}

FailureSolver::FailureSolver(const Program &Whole, SolverBudget Budget)
    : Solver(Whole, Budget), Reads(Whole), LastErrorChecks(Whole),
      TouchesLastError(
          Whole.functionsWith(Trait::ReadsLastError | Trait::ResetsLastError)),
      KnownAtCalls(Whole.size()), Handlers(Whole.size()) {
  for (const FunctionId Function : TouchesLastError.set_bits())
    for (NodeRef At = {Function, 0};
         At.Id != Whole.graph(Function).Nodes.size(); ++At.Id)
      if (Whole.node(At).is(Trait::ReadsLastError) && Reads.isExamined(At) &&
          !isOnlyUsedToClear(Whole, Reads, Function))
        LastErrorChecks.insert(At);
  Whole.addCallers(TouchesLastError);
  const llvm::BitVector Operating = Whole.functionsWith(Trait::Records);
  for (FunctionId Function = 0; Function != Whole.size(); ++Function)
    if (Whole.isActive(Function))
      addSources(Function, Operating);
  for (StateId Id = 0; Id != size(); ++Id)
    expand(Id);
  // The rest only work out what a called function does, with no error pending.
  seal([](const RunPoint &Now) {
    return !Now.IsEntered || Now.is(Mark::Pending);
  });
}

/// The parameters for which every call gives the same constant.
static Facts factsOnEntry(const Program &Whole, FunctionId Function) {
  Facts Known;
  const llvm::ArrayRef<NodeRef> Calls = Whole.callers(Function);
  // A library's users may call what it exports in other ways.
  if (Calls.empty() || Whole.hasUnseenCallers(Function) ||
      Whole.graph(Function).Visible == FlowGraph::Exported)
    return Known;
  for (const auto [Index, Parameter] :
       llvm::enumerate(Whole.graph(Function).Parameters)) {
    const auto ConstantAt = [&](NodeRef Call) {
      const auto &Given = Whole.node(Call).Arguments;
      return Index < Given.size() && Given[Index].Kind == Relation::Constant
                 ? std::optional(Given[Index].Number)
                 : std::nullopt;
    };
    if (const std::optional<int64_t> Value = ConstantAt(Calls.front());
        Value && llvm::all_equal(llvm::map_range(Calls, ConstantAt)))
      setFact(Known, Parameter, Fact::equalTo(*Value));
  }
  return Known;
}

/// Source is a call or a launch.
FailureSolver::State FailureSolver::stateAt(NodeRef Source) {
  std::optional<PackedLists<Fact>> &Known = KnownAtCalls[Source.Function];
  if (!Known) {
    const FlowGraph &Graph = Whole.graph(Source.Function);
    const std::vector<Facts> All = factsOnEveryPath(
        Graph, factsOnEntry(Whole, Source.Function),
        [&](NodeId Id, Slot Holder) {
          return Reads.isDecisive({Source.Function, Id}, Holder);
        });
    Known.emplace(All.size(), [&](auto Add) {
      for (const auto [Id, N] : llvm::enumerate(Graph.Nodes))
        if (N.Kind == Op::Call || N.Kind == Op::Api || N.Kind == Op::Launch)
          for (const Fact &Each : llvm::reverse(All[Id]))
            Add(Id, Each);
    });
  }
  return {{Source}, Facts((*Known)[Source.Id])};
}

/// Operating are the functions that call the runtime themselves.
void FailureSolver::addSources(FunctionId Function,
                               const llvm::BitVector &Operating) {
  const FlowGraph &Graph = Whole.graph(Function);
  for (const auto [Id, N] : llvm::enumerate(Graph.Nodes)) {
    const NodeRef Source = {Function, static_cast<NodeId>(Id)};
    if (N.Kind == Op::Call && N.Target != NoSlot && !N.Next.empty() &&
        Whole.directCalleeAt(Source) &&
        Operating.test(*Whole.directCalleeAt(Source)) &&
        !Reads.isExamined(Source)) {
      State After = stateAt(Source);
      After.At.Id = N.Next.front();
      After.Marks =
          N.InParallel ? Mark::Pending | Mark::OnWorker : Mark::Pending;
      LeftPending.emplace_back(Source, start(std::move(After)));
    }
    if ((N.Kind != Op::Launch && !Graph.yieldsStatus(N)) || N.Next.empty())
      continue;
    State Start = stateAt(Source);
    Start.At.Id = N.Next.front();
    if (N.InParallel)
      Start.Marks.add(Mark::OnWorker);
    if (N.is(Trait::Queries | Trait::MayBeDone)) {
      setFact(Start.Known, N.Target,
              Fact::equalTo(N.Value.Number, Fact::Failed));
      Answers.emplace_back(Source, start(Start));
    }
    setFact(Start.Known, N.Target, Fact::failureOf(Graph.Slots[N.Target]));
    if (N.is(Trait::Records) && !N.is(Trait::ResetsLastError))
      Start.Marks.add(Mark::Pending);
    if (N.is(Trait::Answers) && N.is(Detail::CastToVoid))
      Start.Marks.add(Mark::Handled);
    Sources.emplace_back(Source, start(std::move(Start)));
  }
}

void FailureSolver::dropIrrelevant(State &New) {
  assert(areMarksConsistent(New) && llvm::is_sorted(New.Known));
  const FlowGraph &Graph = Whole.graph(New.At.Function);
  llvm::erase_if(New.Known, [&](const Fact &Known) {
    const bool IsUsual = !Known.dependsOnFailure() &&
                         Known.Kind == Relation::Equal &&
                         Graph.Slots[Known.Of].Success == Known.Number;
    return IsUsual || !Reads.isDecisive(New.At, Known.Of);
  });
}

/// Only plain facts are given up, so both must say the same of the failure.
bool FailureSolver::mayMerge(llvm::ArrayRef<Fact> A, llvm::ArrayRef<Fact> B) {
  const auto OfFailure = std::mem_fn(&Fact::dependsOnFailure);
  return llvm::equal(llvm::make_filter_range(A, OfFailure),
                     llvm::make_filter_range(B, OfFailure));
}

/// The doubt comes later, and only on a path that tests what was forgotten.
Doubt FailureSolver::widen(State &New, llvm::ArrayRef<Fact> Other) {
  for (const Fact &Known : Facts(New.Known))
    if (!llvm::is_contained(Other, Known))
      setFact(New.Known, Known.Of, Fact{.Holds = Fact::Forgotten});
  // In a called function one state stands for both. Elsewhere the other may be
  // another failure's, whose doubts are not this one's.
  for (const Fact &Known : New.IsEntered ? Other : llvm::ArrayRef<Fact>())
    if (!llvm::is_contained(New.Known, Known))
      setFact(New.Known, Known.Of, Fact{.Holds = Fact::Forgotten});
  return Doubt::None;
}

void FailureSolver::forget(State &New) {
  llvm::erase_if(New.Known,
                 [](const Fact &Known) { return !Known.dependsOnFailure(); });
}

FailureSolver::State
FailureSolver::entryOf(FunctionId Function,
                       llvm::ArrayRef<std::optional<Fact>> Arguments,
                       MarkSet Marks) const {
  State Entry = {{.At = {Function, 0}, .Marks = Marks, .IsEntered = true}};
  for (const auto [Parameter, Argument] :
       llvm::zip(Whole.graph(Function).Parameters, Arguments))
    setFact(Entry.Known, Parameter, Argument);
  return Entry;
}

FailureSolver::Summary
FailureSolver::endingsOf(FunctionId Function,
                         llvm::ArrayRef<std::optional<Fact>> Arguments,
                         MarkSet Marks) {
  return summarise(start(entryOf(Function, Arguments, Marks)))
      .value_or(Summary{.IsCut = true});
}

bool FailureSolver::handsOnFailure(const Ending &End) {
  return End.How == Op::Return && remembers(End.Known) &&
         End.Known.front().decide(Relation::Equal, 0) != true;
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
  explore(start(entryOf(Function, {}, {})),
          [&](StateId Id) { Usual.set(state(Id).At.Id); });

  Usual.reset(findDoomed(Whole, Function));
  for (const auto [Id, N] : llvm::enumerate(Graph.Nodes))
    if (N.InCatch)
      Usual.reset(Id);
  Handlers[Function] = std::move(Usual.flip());
}

NodeSet FailureSolver::reachedWhilePending(llvm::ArrayRef<StateId> Starts,
                                           StateTest Ends) const {
  NodeSet Nodes(program());
  walk<StateId, NumberSet>(Starts, [&](StateId Id, auto &Way) {
    if (!state(Id).is(Mark::Pending))
      return;
    Nodes.insert(state(Id).At);
    if (!Ends(Id))
      for (const Step &To : next(Id))
        Way.follow(To.Other);
  });
  return Nodes;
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

std::optional<StateId> FailureSolver::answerOf(NodeRef Call) const {
  return lookUp(Answers, Call);
}

std::optional<StateId> FailureSolver::pendingAfter(NodeRef Source) const {
  return Whole.node(Source).Kind == Op::Call ? lookUp(LeftPending, Source)
                                             : failureOf(Source);
}

} // namespace cudatidy
