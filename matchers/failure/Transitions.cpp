// What each kind of node does to a state.

#include "matchers/failure/FailureSolver.h"
#include "matchers/failure/WarmUp.h"

namespace cudatidy {

/// The marks that tell where a state is, and not what has happened.
static constexpr Mark Position =
    Mark::Entered | Mark::FromHandler | Mark::Unwinding;

static bool dependsOnFailure(const std::optional<Fact> &Known) {
  return Known && Known->From != Fact::Plain;
}

/// Only such a failure needs the marks that tell whether it is stale. Leaving
/// them off the others keeps their states few.
static bool mayBeHandled(const State &Now) {
  return Now.is(Mark::Handled) || Now.remembers();
}

/// A call may change any variable that it can reach.
static void forgetEscaping(State &Now, const FlowGraph &Graph) {
  llvm::erase_if(Now.Facts, [&](const Fact &Known) {
    return Known.From == Fact::Plain && Graph.Slots[Known.Of].Escapes;
  });
}

void FailureSolver::advance(Successors &Out, const State &After,
                            Step::Way How) {
  for (const NodeId Next : Whole.node(After.At).Next) {
    State Moved = After;
    Moved.At.Id = Next;
    Out.Next.push_back({intern(std::move(Moved)), How});
  }
}

/// A constant that a handler picks tells of the failure.
std::optional<Fact> FailureSolver::valueOf(const State &Now,
                                           const Term &Value) {
  std::optional<Fact> Known = Now.evaluate(Value, Whole.graph(Now.At.Function));
  if (Known && Value.Kind == Relation::Constant && Now.is(Mark::Handled) &&
      isInHandler(Now.At))
    Known->From = Fact::Derived;
  return Known;
}

void FailureSolver::runAssume(Successors &Out, State &Now) {
  const Term &Condition = Whole.node(Now.At).Value;
  const std::optional<Fact> Outcome =
      Now.evaluate(Condition, Whole.graph(Now.At.Function));
  const bool IsDecided = Outcome && Outcome->Kind == Relation::Equal;
  if (IsDecided && Outcome->Number == 0)
    return;
  if (dependsOnFailure(Outcome)) {
    Now.Marks |= Mark::Handled;
    if (!IsDecided && Now.factOf(Condition.Of)->From != Fact::Failure)
      Now.Marks |= Mark::Uncertain;
    else if (!IsDecided && Condition.Kind == Relation::Equal)
      Now.set(Condition.Of, Fact::equalTo(Condition.Number, Fact::Failure));
  }
  advance(Out, Now);
}

void FailureSolver::runApi(Successors &Out, State &Now) {
  const Node &N = Whole.node(Now.At);
  const bool IsWatched = Now.is(Mark::Watched);
  const auto InHandler = [&] {
    return Now.is(Mark::FromHandler) || isInHandler(Now.At);
  };
  // A query that does not fail still has two answers.
  Now.set(N.Target,
          N.is(Trait::Queries) ? std::optional(Fact()) : std::nullopt);
  if (N.is(Trait::Prints) &&
      (IsWatched ||
       (Now.is(Mark::Handled) &&
        (Now.is(Mark::Entered) ? !Now.is(Mark::MovedOn) : InHandler()))))
    Now.Marks |= Mark::Printed;
  if (N.is(Trait::Operates) && !N.is(Trait::ReadsLastError) &&
      (IsWatched ||
       (Now.is(Mark::Pending) && mayBeHandled(Now) && !InHandler())))
    Now.Marks |= Mark::MovedOn;

  if (N.is(Trait::ReadsLastError) && Now.is(Mark::Pending)) {
    if (Now.remembers() && !Now.is(Mark::Handled | Mark::Entered) &&
        !N.Next.empty())
      Bypasses.try_emplace(
          Out.From, intern({{{Now.At.Function, N.Next.front()}}, Now.Facts}));
    Now.set(N.Target, Fact::failure(0));
    if (Reads.isExamined(Now.At))
      Now.Marks |= Mark::Seen;
  }
  if (N.is(Trait::ResetsLastError))
    Now.Marks &= ~(Mark::Pending | Mark::Seen);
  advance(Out, Now);
}

void FailureSolver::runCall(Successors &Out, State &Now) {
  const Node &N = Whole.node(Now.At);
  const FlowGraph &Graph = Whole.graph(Now.At.Function);
  const auto InHandler = [&] {
    return Now.is(Mark::FromHandler) || isInHandler(Now.At);
  };
  llvm::SmallVector<std::optional<Fact>, 4> Arguments;
  for (const Term &Argument : N.Arguments)
    Arguments.push_back(Now.evaluate(Argument, Graph));
  const bool IsTold = llvm::any_of(Arguments, dependsOnFailure);
  forgetEscaping(Now, Graph);
  Now.set(N.Target, std::nullopt);

  // The candidates for a pointer are a guess, so they are not run.
  const std::optional<FunctionId> Called =
      N.How == Dispatch::Pointer ? std::nullopt : Whole.calleeAt(Now.At);
  if ((!Called && Now.is(Mark::Pending) && mayBeHandled(Now)) ||
      (IsTold && !Whole.directCalleeAt(Now.At)))
    Now.Marks |= Mark::Uncertain;
  if (!Called && Now.is(Mark::Watched))
    Now.Marks |= Mark::MovedOn;
  const bool PassesStatus = Graph.passesStatus(N);
  if (!Called ||
      !(Whole.matters(*Called) || PassesStatus || Now.is(Mark::Watched) ||
        Now.remembers() || (Now.is(Mark::Handled) && InHandler())))
    return advance(Out, Now);
  if (!PassesStatus && !IsTold)
    for (auto [Index, Argument] : llvm::enumerate(Arguments))
      if (!Whole.graph(*Called).heedsValueOf(Index))
        Argument.reset();

  // A callee that cannot learn of the failure runs as it does without one.
  const bool IsAffected = IsTold || Now.is(Mark::Pending | Mark::Watched) ||
                          (Now.is(Mark::Handled) && InHandler());
  Mark Inside = IsAffected ? Now.Marks : Mark::None;
  if (IsAffected && Now.is(Mark::Handled) && isInHandler(Now.At))
    Inside |= Mark::FromHandler;
  const StateId Entry = enter(*Called, Arguments, Inside);
  Out.Next.push_back({Entry, Step::Into});
  for (const Ending &End : summarise(Entry)) {
    State After = Now;
    if (IsAffected)
      After.Marks = (End.Marks & ~Position) | (Now.Marks & Position);
    if (End.How == Op::Stop) {
      Out.Ends.push_back({Op::Stop, After.Marks});
    } else if (End.How == Op::Throw) {
      After.Marks |= Mark::Unwinding;
      Out.Next.push_back({intern(std::move(After)), Step::Along});
    } else {
      std::optional<Fact> Result = End.Result;
      if (Result && IsTold)
        Result->From = std::max(Result->From, Fact::Derived);
      After.set(N.Target, Result);
      advance(Out, After);
    }
  }
}

bool FailureSolver::warmsUp(NodeRef Call) {
  const auto [Known, IsNew] = WarmUps.try_emplace({Call.Function, Call.Id});
  if (IsNew)
    Known->second = isWarmUp(Whole, Call);
  return Known->second;
}

void FailureSolver::runReturn(Successors &Out, const State &Now) {
  const Node &N = Whole.node(Now.At);
  const std::optional<Fact> Result = valueOf(Now, N.Value);
  Mark Marks = Now.Marks;
  // The caller may learn of the failure in a way that is not followed.
  if (Now.is(Mark::Published) ||
      (!Result && Now.is(Mark::Handled) && isInHandler(Now.At)))
    Marks |= Mark::Uncertain;
  Out.Ends.push_back({N.Kind, Marks, Result});
  if (Now.is(Mark::Entered))
    return;
  for (const NodeRef Call : Whole.callers(Now.At.Function)) {
    State After = stateAt(Call);
    After.Marks = Marks;
    forgetEscaping(After, Whole.graph(Call.Function));
    After.set(Whole.node(Call).Target, Result);
    if (Now.isUnseen() && !mayBeHandled(Now) && warmsUp(Call))
      After.Marks |= Mark::WarmUp;
    if (Whole.node(Call).How != Dispatch::Direct && mayBeHandled(Now))
      After.Marks |= Mark::Uncertain;
    advance(Out, After, Step::Out);
  }
}

void FailureSolver::unwind(Successors &Out, State &Now) {
  if (const std::optional<NodeId> Catches = Whole.node(Now.At).Unwind) {
    Now.At.Id = *Catches;
    Now.Marks &= ~Mark::Unwinding;
    return Out.Next.push_back({intern(Now), Step::Along});
  }
  const bool Terminates = Whole.graph(Now.At.Function).IsNoThrow;
  Out.Ends.push_back({Terminates ? Op::Stop : Op::Throw, Now.Marks});
  if (Terminates || Now.is(Mark::Entered))
    return;
  for (const NodeRef Call : Whole.callers(Now.At.Function))
    Out.Next.push_back({intern({{Call, Whole.node(Call).How == Dispatch::Direct
                                           ? Now.Marks
                                           : Now.Marks | Mark::Uncertain}}),
                        Step::Out});
}

void FailureSolver::run(Successors &Out, State &Now) {
  if (Now.is(Mark::Unwinding))
    return unwind(Out, Now);
  if (!Now.is(Mark::Pending | Mark::Entered) && hasSettled(Out.From))
    return;
  // From here on it can only be asked whether the failure is still pending.
  if (Now.is(Mark::Uncertain) && !Now.is(Mark::Entered) && hasSettled(Out.From))
    Now.Marks &= Mark::Pending | Mark::Seen;

  const Node &N = Whole.node(Now.At);
  switch (N.Kind) {
  case Op::Assume:
    return runAssume(Out, Now);
  case Op::Launch:
  case Op::Api:
    return runApi(Out, Now);
  case Op::Call:
    return runCall(Out, Now);
  case Op::Return:
  case Op::Leave:
    return runReturn(Out, Now);
  case Op::Throw:
    Now.Marks |=
        Now.is(Mark::Pending) ? Mark::Unwinding | Mark::Seen : Mark::Unwinding;
    return Out.Next.push_back({intern(Now), Step::Along});
  case Op::Stop:
    Out.Ends.push_back({Op::Stop, Now.Marks});
    return;
  case Op::Assign: {
    const std::optional<Fact> Value = valueOf(Now, N.Value);
    if (dependsOnFailure(Value) &&
        Whole.graph(Now.At.Function).Slots[N.Target].Escapes)
      Now.Marks |= Mark::Published;
    Now.set(N.Target, Value);
    break;
  }
  case Op::Use:
    if (const Fact *Known = Now.factOf(N.Value.Of);
        Known && Known->From == Fact::Derived && !N.is(Detail::PassedOn))
      Now.Marks |= Mark::Uncertain;
    break;
  case Op::Join:
    Now.Marks &= ~(Mark::Pending | Mark::Seen);
    break;
  case Op::Effect:
    if (Now.is(Mark::Watched))
      Now.Marks |= Mark::MovedOn;
    break;
  case Op::Label:
  case Op::Skip:
  case Op::Drop:
    break;
  }
  advance(Out, Now);
}

void FailureSolver::expand(StateId Id) {
  if (!startExpanding(Id))
    return;
  Successors Out = {Id};
  State Now = withFacts(Id);
  run(Out, Now);
  finishExpanding(Id, Out.Next, Out.Ends);
}

} // namespace cudatidy
