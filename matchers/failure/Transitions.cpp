// What each kind of node does to the state of a failure.

#include "matchers/failure/FailureSolver.h"

namespace cudatidy {

static bool dependsOnFailure(const std::optional<Fact> &Known) {
  return Known && Known->dependsOnFailure();
}

/// Only such a failure needs the marks that tell whether it is stale. Leaving
/// them off the others keeps their states few.
static bool mayBeHandled(const FailureSolver::State &Now) {
  return Now.is(Mark::Handled) || FailureSolver::remembers(Now.Known);
}

/// Whether a later check could take the failure for its own.
static bool mayTurnStale(const FailureSolver::State &Now) {
  return Now.is(Mark::Pending) && mayBeHandled(Now);
}

/// Whether the code that runs is there to deal with the failure.
bool FailureSolver::isHandling(const State &Now) {
  return Now.is(Mark::FromHandler) || isInHandler(Now.At);
}

/// A constant that a handler picks tells of the failure.
std::optional<Fact> FailureSolver::valueOf(const State &Now,
                                           const Term &Value) {
  std::optional<Fact> Known =
      evaluate(Now.Known, Value, Whole.graph(Now.At.Function));
  if (Known && Value.Kind == Relation::Constant && Now.is(Mark::Handled) &&
      isInHandler(Now.At))
    Known->From = Fact::Derived;
  return Known;
}

/// The doubt in taking a condition with this value for true. Nothing if it is
/// certain to be false.
static std::optional<Doubt> doubtInTaking(const std::optional<Fact> &Outcome) {
  if (Outcome && Outcome->Holds == Fact::Forgotten)
    return Doubt::Guessed;
  if (!Outcome || Outcome->decide(Relation::Equal, 0) != true)
    return Doubt::None;
  return Outcome->Holds == Fact::Presumed ? std::optional(Doubt::Unlikely)
                                          : std::nullopt;
}

void FailureSolver::runAssume(State &Now, Successors &Out) {
  const FlowGraph &Graph = Whole.graph(Now.At.Function);
  const Term &Condition = Whole.node(Now.At).Value;
  const std::optional<Fact> Outcome = evaluate(Now.Known, Condition, Graph);
  const std::optional<Doubt> Doubted = doubtInTaking(Outcome);
  if (!Doubted)
    return;
  // Only then can it matter to the failure that two tests agree.
  const auto MayStillBeSeen = [&] {
    return remembers(Now.Known) ||
           (isUnseen(Now) && TouchesLastError.test(Now.At.Function));
  };
  const bool IsDecided = Outcome && Outcome->Kind == Relation::Equal;
  if (dependsOnFailure(Outcome)) {
    Now.Marks.add(Mark::Handled);
    if (!IsDecided && factOf(Now.Known, Condition.Of)->From != Fact::Failed) {
      Now.Marks.add(Mark::Uncertain);
    } else if (!IsDecided && Condition.Kind == Relation::Equal) {
      setFact(Now.Known, Condition.Of,
              Fact::equalTo(Condition.Number, Fact::Failed));
      if (const unsigned Rare = Whole.node(Now.At).Link;
          Rare != 0 && Now.is(Mark::Pending))
        Now.Marks.add(markOfRareCodes(Rare - 1));
    }
  } else if (Condition.isComparison() && !Graph.Slots[Condition.Of].Success &&
             MayStillBeSeen()) {
    learn(Now.Known, Condition, Graph);
  }
  Out.advance(Now, *Doubted);
}

/// A loop runs at least once, unless it is known to have nothing to do.
void FailureSolver::runLeaveLoop(State &Now, Successors &Out) {
  const Node &N = Whole.node(Now.At);
  const Fact *FirstRound = factOf(Now.Known, N.Value.Of);
  if (!FirstRound)
    return Out.advance(Now);
  const std::optional<Fact> IsEmpty =
      N.Arguments.empty() ? std::nullopt
                          : evaluate(Now.Known, N.Arguments.front(),
                                     Whole.graph(Now.At.Function));
  if (FirstRound->Holds == Fact::Forgotten)
    return Out.advance(Now, Doubt::Guessed);
  if (const std::optional<Doubt> Doubted = doubtInTaking(IsEmpty))
    Out.advance(Now, IsEmpty && IsEmpty->Kind == Relation::Equal
                         ? *Doubted
                         : Doubt::Unlikely);
}

void FailureSolver::runApi(State &Now, Successors &Out) {
  const Node &N = Whole.node(Now.At);
  // A query that does not fail still has two answers.
  setFact(Now.Known, N.Target,
          N.is(Trait::Queries) ? std::optional(Fact()) : std::nullopt);

  // A function that was given the failure prints because of it, until it goes
  // on to other work.
  const auto PrintsBecauseOfIt = [&] {
    return Now.is(Mark::Handled) &&
           (Now.IsEntered ? !Now.is(Mark::MovedOn) : isHandling(Now));
  };
  if (N.is(Trait::Prints) && (Now.is(Mark::Watched) || PrintsBecauseOfIt()))
    Now.Marks.add(Mark::Printed);

  const auto LeavesItBehind = [&] {
    return mayTurnStale(Now) && !isHandling(Now);
  };
  const bool DoesWork = N.is(Trait::Operates) && !N.is(Trait::ReadsLastError);
  if (DoesWork && (Now.is(Mark::Watched) || LeavesItBehind()))
    Now.Marks.add(Mark::MovedOn);

  if (N.is(Trait::ReadsLastError) && Now.is(Mark::Pending)) {
    const bool ComesBeforeOwnTest =
        remembers(Now.Known) && !Now.is(Mark::Handled) && !Now.IsEntered;
    if (ComesBeforeOwnTest && !N.Next.empty())
      Bypasses.try_emplace(
          Out.from(), start({{{Now.At.Function, N.Next.front()}}, Now.Known}));
    setFact(Now.Known, N.Target,
            Fact::failureOf(Whole.graph(Now.At.Function).Slots[N.Target]));
    if (isLastErrorCheck(Now.At))
      Now.Marks.add(Mark::Seen);
  }
  if (N.is(Trait::ResetsLastError))
    Now.Marks.remove(Mark::Pending | Mark::Seen);
  Out.advance(Now);
}

void FailureSolver::runCall(State &Now, Successors &Out) {
  const Node &N = Whole.node(Now.At);
  const FlowGraph &Graph = Whole.graph(Now.At.Function);
  llvm::SmallVector<std::optional<Fact>, 4> Arguments;
  for (const Term &Argument : N.Arguments)
    Arguments.push_back(evaluate(Now.Known, Argument, Graph));
  const bool IsTold = llvm::any_of(Arguments, dependsOnFailure);
  presumeEscaping(Now.Known, Graph);
  setFact(Now.Known, N.Target, std::nullopt);

  // The candidates for a pointer are a guess, so they are not run.
  const std::optional<FunctionId> Called =
      N.How == Dispatch::Pointer ? std::nullopt : Whole.calleeAt(Now.At);
  const bool MayBeClearedUnseen = !Called && mayTurnStale(Now);
  const bool IsToldToStranger = IsTold && !Whole.directCalleeAt(Now.At);
  if (MayBeClearedUnseen || IsToldToStranger)
    Now.Marks.add(Mark::Uncertain);
  if (!Called) {
    if (Now.is(Mark::Watched))
      Now.Marks.add(Mark::MovedOn);
    return Out.advance(Now);
  }

  const auto IsPartOfHandler = [&] {
    return Now.is(Mark::Handled) && isHandling(Now);
  };
  const bool IsWorthRunning = Whole.matters(*Called) || Graph.passesStatus(N) ||
                              Now.is(Mark::Watched) || remembers(Now.Known) ||
                              IsPartOfHandler();
  if (!IsWorthRunning)
    return Out.advance(Now);

  // A callee that cannot learn of the failure runs as it does without one.
  const bool IsAffected =
      IsTold || Now.is(Mark::Pending | Mark::Watched) || IsPartOfHandler();
  MarkSet Inside = IsAffected ? Now.Marks : MarkSet();
  if (IsAffected && IsPartOfHandler())
    Inside.add(Mark::FromHandler);
  const auto Resume = [&](State &After, const Ending &End, const Summary &) {
    if (IsAffected) {
      After.Marks = End.Marks;
      if (!Now.is(Mark::FromHandler))
        After.Marks.remove(Mark::FromHandler);
    }
    if (!End.Known.empty()) {
      Fact Result = End.Known.front();
      if (IsTold)
        Result.From = std::max(Result.From, Fact::Derived);
      setFact(After.Known, N.Target, Result);
    }
    return true;
  };
  if (!Out.call(Now, entryOf(*Called, Arguments, Inside), Resume))
    Out.advance(Now, Doubt::Guessed);
}

void FailureSolver::runReturn(const State &Now, Successors &Out) {
  const Node &N = Whole.node(Now.At);
  const std::optional<Fact> Result = valueOf(Now, N.Value);
  MarkSet Marks = Now.Marks;
  const bool MayTellCaller =
      Now.is(Mark::Published) ||
      (!Result && Now.is(Mark::Handled) && isInHandler(Now.At));
  if (MayTellCaller)
    Marks.add(Mark::Uncertain);
  Out.end({N.Kind, Marks, Result ? Facts{*Result} : Facts()});
  Out.returnToCallers(Now, [&](NodeRef Call) {
    State After = stateAt(Call);
    After.Marks = Marks;
    presumeEscaping(After.Known, Whole.graph(Call.Function));
    setFact(After.Known, Whole.node(Call).Target, Result);
    if (Whole.node(Call).InParallel)
      After.Marks.add(Mark::OnWorker);
    const bool IsGuessedCaller = Whole.node(Call).How != Dispatch::Direct;
    if (IsGuessedCaller && mayBeHandled(Now))
      After.Marks.add(Mark::Uncertain);
    return After;
  });
}

void FailureSolver::transfer(State &Now, Successors &Out) {
  if (Now.IsUnwinding)
    return Out.unwind(Now, {}, [&](NodeRef Call) {
      State Thrown = {{Call, Now.Marks}};
      if (Whole.node(Call).How != Dispatch::Direct)
        Thrown.Marks.add(Mark::Uncertain);
      return Thrown;
    });
  if (!Now.IsEntered && (!Now.is(Mark::Pending) || Now.is(Mark::Uncertain)) &&
      hasSettled(Out.from())) {
    // From here on it can only be asked whether the failure is still pending.
    if (!Now.is(Mark::Pending))
      return;
    Now.Marks.keepOnly(Mark::Pending | Mark::Seen | Mark::OnWorker);
  }

  const FlowGraph &Graph = Whole.graph(Now.At.Function);
  const Node &N = Whole.node(Now.At);
  switch (N.Kind) {
  case Op::Assume:
    return runAssume(Now, Out);
  case Op::LeaveLoop:
    return runLeaveLoop(Now, Out);
  case Op::Launch:
  case Op::Api:
    return runApi(Now, Out);
  case Op::Call:
    return runCall(Now, Out);
  case Op::Return:
  case Op::Leave:
    return runReturn(Now, Out);
  case Op::Throw:
    if (Now.is(Mark::Pending))
      Now.Marks.add(Mark::Seen);
    return Out.raise(Now);
  case Op::Stop:
    // The edge that an exception would take leads past an assertion.
    if (N.is(Detail::Assertion) && Now.is(Mark::WithoutAsserts) && N.Unwind)
      return Out.raise(Now);
    return Out.end({Op::Stop, Now.Marks});
  case Op::Assign: {
    // A wrapper is tried as it really is.
    if (const Fact *Given = factOf(Now.Known, N.Target);
        N.is(Detail::SpoilsCheck) && Given && Given->dependsOnFailure() &&
        !Now.is(Mark::Watched))
      break;
    const std::optional<Fact> Value = valueOf(Now, N.Value);
    if (dependsOnFailure(Value) && Graph.Slots[N.Target].Escapes)
      Now.Marks.add(Mark::Published);
    setFact(Now.Known, N.Target, Value);
    break;
  }
  case Op::RepeatLoop:
    setFact(Now.Known, N.Target, std::nullopt);
    forgetEscaping(Now.Known, Graph);
    break;
  case Op::Use:
    if (const Fact *Known = factOf(Now.Known, N.Value.Of);
        Known && Known->From == Fact::Derived && !N.is(Detail::PassedOn))
      Now.Marks.add(Mark::Uncertain);
    break;
  case Op::Join:
    if (endsWorker(Now))
      Now.Marks.remove(Mark::Pending | Mark::Seen | Mark::OnWorker);
    break;
  case Op::Effect:
    if (Now.is(Mark::Watched))
      Now.Marks.add(Mark::MovedOn);
    break;
  case Op::Label:
  case Op::Skip:
  case Op::Drop:
    break;
  }
  Out.advance(Now);
}

} // namespace cudatidy
