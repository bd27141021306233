// cuda-stale-error: a last-error check that gets the wrong error.

#include "matchers/checks/StaleError.h"
#include "matchers/checks/Definition.h"
#include "matchers/checks/Finder.h"
#include "matchers/checks/ProjectFlow.h"
#include "matchers/failure/Neighbours.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace cudatidy {

static void findStaleErrors(Finder &F) {
  for (const auto &[Call, Info] : F.statusCalls())
    // "Not ready" is never recorded.
    if (Info.is(Trait::Records) &&
        !Info.is(Trait::Queries | Trait::FailsForGood) &&
        (F.Source.useOf(Call) == ValueUse::Used ||
         (F.Source.useOf(Call) == ValueUse::DroppedOnPurpose &&
          Info.is(Trait::Answers))))
      F.report({.Kind = Info.is(Trait::ReadsLastError)
                            ? StaleKind::SecondRead
                            : StaleKind::PendingFailure,
                .Culprit = Call,
                .Subject = Info.Name,
                .Lib = Info.Status,
                .Judged = Call});
}

static Verdict confirmSecondRead(FailureSolver &Flow, NodeRef Read,
                                 Finding &Found) {
  const Program &Whole = Flow.program();
  if (!Flow.isLastErrorCheck(Read))
    return Verdict::Dismissed;
  const auto [Earlier, WasCut] = operationsBefore(Flow, Read);
  if (WasCut)
    return Verdict::Undecided;
  // Two reads at one place are a loop, or a macro for cuda-faulty-check.
  const auto Resets = [&](NodeRef At) {
    return Whole.node(At).is(Trait::ReadsLastError) &&
           Whole.node(At).is(Trait::ResetsLastError) &&
           Whole.node(At).Loc != Whole.node(Read).Loc;
  };
  if (!llvm::all_of(Earlier, Resets))
    return Verdict::Dismissed;
  // After a check that leaves on any error, a second one is only redundant.
  const auto *First = llvm::find_if(
      Earlier, [&](NodeRef At) { return followsFailure(Flow, At, Read); });
  if (First == Earlier.end())
    return Verdict::Dismissed;
  Found.Message = llvm::formatv(
      "'{0}' reads an error that has just been reset, so it always says \"no "
      "error\"; keep the result of the first read",
      Found.Subject);
  Found.Notes = {{Whole.node(*First).Loc, "this read resets the error"}};
  return Verdict::Confirmed;
}

/// Whether a last-error check is about to take a failure that the program deals
/// with elsewhere for a failure of its own.
static bool isMisled(ProjectFlow &Project, StateId Id) {
  FailureSolver &Flow = Project.failures();
  const RunPoint Now = Flow.state(Id);
  if (!Now.is(Mark::Pending) || Now.is(Mark::Uncertain | Mark::FromHandler) ||
      !Flow.isAtLastErrorCheck(Id) || Flow.isInHandler(Now.At))
    return false;
  if (Now.is(Mark::Handled) && Now.is(Mark::MovedOn))
    return true;
  // With nothing in between, the check may be meant for this very failure. It
  // does harm if it ends a program that had a way to go on.
  const std::optional<StateId> Failed = Flow.failureOf(Now.At);
  if (!Failed || !Project.reactions().isFatal(*Failed))
    return false;
  if (Now.is(Mark::Handled))
    return !Now.is(Mark::Printed);
  const std::optional<StateId> Otherwise = Flow.bypassOf(Id);
  return Otherwise && Project.reactions().isHandledAndSurvived(*Otherwise) ==
                          Verdict::Confirmed;
}

static Judge judgeStaleErrors(ProjectFlow &Project) {
  FailureSolver &Flow = Project.failures();
  Search Misleading(
      Flow, [&](StateId Id) { return isMisled(Project, Id); },
      [&](StateId Id) { return !Flow.state(Id).is(Mark::Pending); });
  return [&Flow, Misleading = std::move(Misleading)](
             FindingKind Kind, NodeRef Call, Finding &Found) {
    if (Kind == StaleKind::SecondRead)
      return confirmSecondRead(Flow, Call, Found);
    const std::optional<StateId> Failed = Flow.failureOf(Call);
    if (!Misleading.hasWitness(Failed))
      return Misleading.verdictFor(Failed);
    const std::optional<Search::Path> Path = Misleading.from(Failed);
    const Program &Whole = Flow.program();
    const bool IsHandled = Flow.state(Path->Goal).is(Mark::Handled);
    Found.Message = llvm::formatv(
        false,
        IsHandled
            ? "a failure of '{0}' is handled but stays pending, so a later "
              "last-error check blames other code for it; clear it with "
              "{1}() where it is handled"
            : "a failure of '{0}' is allowed for, but a fatal last-error check "
              "sees it first; clear the error instead of checking it",
        Found.Subject, runtime().GetLastError);
    if (Path->Caller)
      Found.Notes.push_back({Whole.node(*Path->Caller).Loc,
                             "the error is still pending after this call"});
    if (Path->Call)
      Found.Notes.push_back(
          {Whole.node(*Path->Call).Loc,
           llvm::formatv("it is still pending when '{0}' is called",
                         Whole.node(*Path->Call).Name.str())});
    Found.Notes.push_back(
        {Flow.node(Path->Goal).Loc,
         IsHandled ? "this check then reports the old failure"
                   : "this check stops the program before the fallback"});
    return Verdict::Confirmed;
  };
}

const CheckDefinition StaleErrorCheck = {
    .Name = "cuda-stale-error",
    .Summary = "A read of the last error gets an old error, or none.",
    .Find = findStaleErrors,
    .MakeJudge = judgeStaleErrors,
    .Serves = Check::UncheckedLaunch};

} // namespace cudatidy
