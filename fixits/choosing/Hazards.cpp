#include "fixits/choosing/Hazards.h"
#include "matchers/base/Walk.h"

namespace cudatidy {

Hazards::Hazards(ProjectFlow &Project, const UsedWrappers &Used,
                 const Clears::Plans &AtHandlers)
    : Project(Project), Flow(Project.failures()), Used(Used),
      AtHandlers(AtHandlers), Cleaning(Flow),
      Recovering(findLaterChecks(Reaction::Recovers)),
      Throwing(findLaterChecks(Reaction::Throws)), Mended(Project.program()) {}

Search Hazards::findLaterChecks(Reaction Wanted) {
  const Reactions &Reacts = Project.reactions();
  const auto IsWanted = [&](StateId Id) {
    const RunPoint Now = Flow.state(Id);
    const std::optional<StateId> Failed =
        isUnseen(Now) && Flow.isAtLastErrorCheck(Id) ? Flow.failureOf(Now.At)
                                                     : std::nullopt;
    return Failed && Reacts.to(*Failed) == Wanted;
  };
  return {Flow, IsWanted, [&](StateId Id) {
            return !isUnseen(Flow.state(Id)) || Flow.isAtLastErrorCheck(Id);
          }};
}

static bool returnsResultOf(const FlowGraph &Graph, const Node &Call) {
  const Node *Store = Graph.storeAfter(Call);
  return Graph.yieldsStatus(Call) &&
         llvm::any_of(Graph.Nodes, [&](const Node &N) {
           return N.Kind == Op::Return && N.Value.Of != NoSlot &&
                  (N.Value.Of == Call.Target ||
                   (Store && N.Value.Of == Store->Target));
         });
}

bool Hazards::returnsAnswer(NodeRef Call) {
  const Program &Whole = program();
  if (!Answering) {
    Answering = Whole.functionsWith([&](NodeRef At, const Node &N) {
      return N.is(Trait::Answers) &&
             returnsResultOf(Whole.graph(At.Function), N);
    });
    spread(*Answering, [&](FunctionId Id, auto &Way) {
      for (const NodeRef From : Whole.callers(Id))
        if (returnsResultOf(Whole.graph(From.Function), Whole.node(From)))
          Way.follow(From.Function);
    });
  }
  const std::optional<FunctionId> Called = Whole.directCalleeAt(Call);
  return Called && Answering->test(*Called);
}

bool Hazards::endsOutOfSight(FunctionId UseGraph) const {
  const FlowGraph &Graph = program().graph(UseGraph);
  for (NodeRef At = {UseGraph, 0}; At.Id != Graph.Nodes.size(); ++At.Id)
    if (const Node &N = program().node(At);
        N.Kind == Op::Call && Graph.passesStatus(N) && !program().calleeAt(At))
      return true;
  return false;
}

bool Hazards::isCleanUp(NodeRef At) {
  return Cleaning.includes(At) || (program().node(At).is(Trait::Releases) &&
                                   !Cleaning.areAllCallersSeen(At.Function));
}

bool Hazards::recoversThroughVariable(NodeRef Call) {
  const FlowGraph &Graph = program().graph(Call.Function);
  const auto VariableOf = [&](NodeId Id) {
    const Node *Store = Graph.storeAfter(Graph.Nodes[Id]);
    return Store ? Store->Target : NoSlot;
  };
  const Slot Variable = VariableOf(Call.Id);
  const auto [Entry, IsNew] = Variables.try_emplace({Call.Function, Variable});
  for (NodeRef Other = {Call.Function, 0};
       IsNew && Other.Id != Graph.Nodes.size(); ++Other.Id) {
    const std::optional<StateId> Failed = Flow.failureOf(Other);
    if (Failed && VariableOf(Other.Id) == Variable &&
        Flow.readers().isExamined(Other))
      Entry->second |= Project.reactions().mayBeNoticedAndSurvived(*Failed);
  }
  return Entry->second;
}

Hazards::Later Hazards::laterCheckOf(NodeRef Source) {
  const std::optional<StateId> Failed = Flow.failureOf(Source);
  if (const std::optional<Search::Path> Path = Recovering.from(Failed)) {
    const NodeRef Read = Flow.state(Path->Goal).At;
    const Node &Next =
        *program().graph(Read.Function).after(program().node(Read));
    return Read.Function == Source.Function && Next.Kind == Op::Return &&
                   Next.Value.Kind == Relation::Value
               ? Later::ReturnsIt
               : Later::Recovers;
  }
  if (Recovering.mayReach(Failed))
    return Later::Unknown;
  return Throwing.mayReach(Failed) ? Later::Throws : Later::Irrelevant;
}

bool Hazards::isAwaitedAt(NodeRef Launch) {
  if (!Awaited) {
    const LastError &Checked = Project.lastError(Deadline::Eventually);
    std::vector<StateId> Starts;
    for (const auto &[Source, Failed] : Flow.sources())
      if (program().node(Source).Kind == Op::Launch &&
          Checked.isLost(Source) != Verdict::Confirmed)
        Starts.push_back(Failed);
    Awaited = Flow.reachedWhilePending(Starts, [](StateId) { return false; });
  }
  return Awaited->contains(Launch);
}

} // namespace cudatidy
