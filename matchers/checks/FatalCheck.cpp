// cuda-fatal-check: a check that ends a program which could go on.

#include "matchers/checks/FatalCheck.h"
#include "matchers/checks/Definition.h"
#include "matchers/checks/Finder.h"
#include "matchers/checks/ProjectFlow.h"
#include "matchers/failure/Neighbours.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace cudatidy {

static void findFatalChecks(Finder &F) {
  for (const auto &[Call, Info] : F.statusCalls()) {
    if (F.Source.useOf(Call) != ValueUse::Used)
      continue;
    if (Info.is(Trait::Queries))
      F.report({.Kind = FatalKind::FatalNotReady,
                .Culprit = Call,
                .Subject = Info.Name,
                .Lib = Info.Status,
                .Judged = Call});
    if (F.U.Context.getLangOpts().CPlusPlus)
      F.report({.Kind = FatalKind::ThrowsOut,
                .Culprit = Call,
                .Subject = Info.Name,
                .Lib = Info.Status,
                .Judged = Call});
  }
}

static bool terminates(const FailureSolver &Flow, StateId Id) {
  const RunPoint Now = Flow.state(Id);
  return Now.IsUnwinding && !Now.IsEntered && !Now.is(Mark::Uncertain) &&
         Flow.endsBy(Id, Op::Stop);
}

static Verdict confirmNotReady(ProjectFlow &Project, NodeRef Query,
                               Finding &Found) {
  FailureSolver &Flow = Project.failures();
  const std::optional<StateId> NotReady = Flow.notReadyOf(Query);
  if (!NotReady || !Project.reactions().isFatal(*NotReady))
    return Verdict::Dismissed;
  // After a wait or a polling loop, the work is known to have finished.
  const auto [Earlier, WasCut] = operationsBefore(Flow, Query);
  if (WasCut)
    return Verdict::Undecided;
  if (llvm::any_of(Earlier, [&](NodeRef At) {
        return At != Query &&
               Flow.program().node(At).is(Trait::WaitsForDevice |
                                          Trait::WaitsForArgument |
                                          Trait::Queries) &&
               (!Flow.notReadyOf(At) ||
                !Project.reactions().isFatal(*Flow.notReadyOf(At)));
      }))
    return Verdict::Dismissed;
  Found.Message =
      llvm::formatv("this check is fatal when '{0}' only says \"not ready\", "
                    "so the program fails whenever the GPU is still busy; "
                    "accept that status, or wait instead",
                    Found.Subject);
  return Verdict::Confirmed;
}

static Judge judgeFatalChecks(ProjectFlow &Project) {
  FailureSolver &Flow = Project.failures();
  // A status that is returned is its caller's to check, and a source there.
  const auto EndsCheck = [&](StateId Id) {
    return Flow.hasSettled(Id) || Flow.endsBy(Id, Op::Return) ||
           (Flow.state(Id).IsUnwinding && Flow.node(Id).Unwind);
  };
  Search Terminating(
      Flow, [&](StateId Id) { return terminates(Flow, Id); }, EndsCheck,
      /*EntersCalls=*/false);
  return [&Project, &Flow, Terminating = std::move(Terminating)](
             FindingKind Kind, NodeRef Call, Finding &Found) {
    if (Kind == FatalKind::FatalNotReady)
      return confirmNotReady(Project, Call, Found);
    const std::optional<StateId> Failed = Flow.failureOf(Call);
    if (!Terminating.hasWitness(Failed))
      return Terminating.verdictFor(Failed);
    const std::optional<Search::Path> Path = Terminating.from(Failed);
    const FlowGraph &Holder =
        Flow.program().graph(Flow.state(Path->Goal).At.Function);
    Found.Message = llvm::formatv(
        "if '{0}' fails, its check throws out of '{1}', which may not throw, "
        "so the program is terminated; report the failure and go on",
        Found.Subject, Holder.Name.str());
    if (Path->Caller)
      Found.Notes.push_back(
          {Flow.node(Path->Goal).Loc, "the exception comes out of this call"});
    Found.Notes.push_back(
        {Holder.Loc, Holder.Name.str().contains('~')
                         ? "a destructor is noexcept unless it says otherwise"
                         : "this function is noexcept"});
    return Verdict::Confirmed;
  };
}

const CheckDefinition FatalCheckCheck = {
    .Name = "cuda-fatal-check",
    .Summary = "A check ends a program that could go on.",
    .Find = findFatalChecks,
    .MakeJudge = judgeFatalChecks};

} // namespace cudatidy
