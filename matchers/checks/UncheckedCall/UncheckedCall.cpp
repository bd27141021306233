// cuda-unchecked-call: a status that nothing receives.

#include "matchers/checks/UncheckedCall/UncheckedCall.h"
#include "matchers/base/Walk.h"
#include "matchers/checks/Definition.h"
#include "matchers/checks/LostFailure.h"
#include "llvm/Support/FormatVariadic.h"

namespace cudatidy {

namespace {

/// What a function does about the statuses that arise in it.
enum class Handling : uint8_t {
  /// It may return a failure that it has not acted on.
  PassesOn,
  /// It is a stub, which another build may fill in.
  None,
  /// It works, and returns only success, a parameter or a last error that it
  /// has reported.
  KeepsAll,
};

} // namespace

static Handling handlingOf(FailureSolver &Flow, FunctionId Function) {
  bool Works = false;
  const FlowGraph &Graph = Flow.program().graph(Function);
  llvm::SmallVector<StateId, 8> Calls;
  llvm::SmallVector<StateId, 8> Reads;
  for (const auto [Id, N] : llvm::enumerate(Graph.Nodes)) {
    const NodeRef At = {Function, static_cast<NodeId>(Id)};
    if (N.Kind == Op::Return &&
        (N.Value.Kind == Relation::Unknown || Graph.Slots[N.Value.Of].Escapes ||
         (N.Value.Kind == Relation::Constant && N.Value.Number != 0)))
      return Handling::PassesOn;
    if (N.Kind == Op::Assign && Graph.Slots[N.Target].Success &&
        N.Value.Kind == Relation::Constant &&
        Graph.Slots[N.Target].Success != N.Value.Number)
      return Handling::PassesOn;
    Works |=
        N.is(Trait::Operates) || N.Kind == Op::Call || N.Kind == Op::Effect;
    if (const std::optional<StateId> Failed = Flow.failureOf(At);
        Failed && N.Kind != Op::Launch && Flow.readers().isExamined(At))
      (N.is(Trait::ReadsLastError) ? Reads : Calls).push_back(*Failed);
  }
  const FailureSolver::Summary AfterCalls = Flow.explore(Calls);
  const FailureSolver::Summary AfterReads = Flow.explore(Reads);
  if (AfterCalls.IsCut || AfterReads.IsCut ||
      AfterCalls.any(FailureSolver::handsOnFailure) ||
      AfterReads.any([](const auto &End) {
        return FailureSolver::handsOnFailure(End) && !End.is(Mark::Printed);
      }))
    return Handling::PassesOn;
  return Works || !Calls.empty() ? Handling::KeepsAll : Handling::None;
}

/// Whether the function called is a wrapper: it returns no failure that it has
/// not already acted on.
static bool callsWrapper(FailureSolver &Flow, NodeRef Call,
                         std::map<FunctionId, Handling> &Known) {
  const Program &Whole = Flow.program();
  const std::optional<FunctionId> Called = Whole.directCalleeAt(Call);
  if (!Called)
    return false;
  const auto [Entry, IsNew] = Known.try_emplace(*Called);
  if (IsNew)
    Entry->second = handlingOf(Flow, *Called);
  if (Entry->second == Handling::PassesOn)
    return false;

  const FlowGraph &Graph = Whole.graph(Call.Function);
  if (!Graph.passesStatus(Whole.node(Call)))
    return Entry->second == Handling::KeepsAll;
  llvm::SmallVector<std::optional<Fact>, 4> Arguments;
  for (const Term &Argument : Whole.node(Call).Arguments) {
    const SlotInfo &Passed = Graph.Slots[Argument.Of];
    Arguments.push_back(Passed.Success ? Fact::failureOf(Passed)
                                       : evaluate({}, Argument, Graph));
  }
  return Flow.endingsOf(*Called, Arguments, Mark::Watched)
      .any([](const auto &End) {
        return End.How != Op::Return || End.is(Mark::Printed | Mark::MovedOn);
      });
}

/// Whether the function returns a failure that it has told nobody of: the
/// status itself, or a truth about it that it has not acted on.
static bool returnsFailure(FailureSolver &Flow, FunctionId Function) {
  llvm::SmallVector<StateId, 8> Failures;
  for (NodeRef At = {Function, 0};
       At.Id != Flow.program().graph(Function).Nodes.size(); ++At.Id)
    if (const std::optional<StateId> Failed = Flow.failureOf(At);
        Failed && Flow.program().node(At).Kind == Op::Api &&
        !Flow.program().node(At).is(Trait::Answers | Trait::ResetsLastError))
      Failures.push_back(*Failed);
  return Flow.explore(Failures).any([](const auto &End) {
    return End.How == Op::Return && FailureSolver::remembers(End.Known) &&
           !End.is(Mark::Printed | Mark::Published | Mark::Uncertain) &&
           (End.Known.front().From == Fact::Failed || !End.is(Mark::Handled));
  });
}

/// The function that Call's status is passed on to, and that ignores it.
static const FlowGraph *ignorerOf(const Program &Whole, NodeRef Call) {
  const FlowGraph *Found = nullptr;
  using Holder = std::pair<NodeRef, Slot>;
  const auto Visit = [&](Holder Next, auto &Way) {
    const auto [At, Status] = Next;
    const Node &N = Whole.node(At);
    if (Whole.graph(At.Function).Slots[Status].IsIgnored) {
      Found = &Whole.graph(At.Function);
      return Way.stop();
    }
    if (const std::optional<FunctionId> Called = Whole.directCalleeAt(At))
      for (const auto [Argument, Parameter] :
           llvm::zip(N.Arguments, Whole.graph(*Called).Parameters))
        if (Argument.Of == Status && Parameter != NoSlot)
          Way.follow(Holder({*Called, 0}, Parameter));
    const bool IsCopied = N.Kind == Op::Assign && N.Value.Of == Status;
    if (At == Call || IsCopied || N.Target != Status)
      for (const NodeId Id : N.Next)
        Way.follow(Holder({At.Function, Id}, IsCopied ? N.Target : Status));
  };
  walk<Holder>(Holder(Call, Whole.node(Call).Target), Visit,
               limits::NearbyNodes);
  return Found;
}

static Judge judgeUncheckedCalls(ProjectFlow &Project) {
  return [&Project, Known = std::map<FunctionId, Handling>(),
          Returning = std::map<FunctionId, bool>()](
             FindingKind Kind, NodeRef Call, Finding &Found) mutable {
    const Program &Whole = Project.program();
    FailureSolver &Flow = Project.failures();
    if (Kind == DiscardKind::InIgnoringFunction) {
      const FlowGraph *Ignorer =
          Flow.readers().isExamined(Call) ? nullptr : ignorerOf(Whole, Call);
      if (!Ignorer)
        return Verdict::Dismissed;
      Found.Message =
          llvm::formatv("the status of '{0}' goes to a function that ignores "
                        "it, so a failure goes unnoticed; check it",
                        Found.Subject);
      Found.Cause = Ignorer->Loc;
      Found.Notes = {
          {Ignorer->Loc,
           llvm::formatv("in this configuration, '{0}' never reads the status",
                         Ignorer->Name.str()),
           Note::StepAfter}};
    }
    if (Kind == DiscardKind::AsNumber) {
      const std::optional<FunctionId> Called = Whole.directCalleeAt(Call);
      if (!Called)
        return Verdict::Dismissed;
      const auto [Entry, IsNew] = Returning.try_emplace(*Called);
      if (IsNew)
        Entry->second = returnsFailure(Flow, *Called);
      if (!Entry->second)
        return Verdict::Dismissed;
      Found.Message = llvm::formatv(
          "the result of '{0}' tells of a failed CUDA call and is discarded, "
          "so that failure goes unnoticed; check it",
          Found.Subject);
    }
    if (Kind != DiscardKind::AsNumber && Whole.node(Call).Kind == Op::Call &&
        callsWrapper(Flow, Call, Known))
      return Verdict::Dismissed;
    // A discarded status needs no witness: it is the excuse that must be shown.
    return confirmedIf(judgeLostStatus(Project, Call, Found) !=
                       Verdict::Dismissed);
  };
}

static void findUncheckedCalls(Finder &F) {
  findDiscards(F);
  findIndirectDiscards(F);
}

const CheckDefinition UncheckedCallCheck = {
    .Name = "cuda-unchecked-call",
    .Summary = "The status of a CUDA call is discarded.",
    .Level = Severity::Warning,
    .Find = findUncheckedCalls,
    .MakeJudge = judgeUncheckedCalls,
    .RestsOn = CheckDefinition::Reach::NextOperation};

} // namespace cudatidy
