// cuda-unchecked-launch: a launch whose error can be lost.

#include "matchers/base/Limits.h"
#include "matchers/base/Walk.h"
#include "matchers/checks/Definition.h"
#include "matchers/checks/Finder.h"
#include "matchers/checks/ProjectFlow.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace cudatidy {

namespace {
enum class LaunchKind : uint8_t { NeverChecked, NotCheckedAtOnce };
} // namespace

static void findUncheckedLaunches(Finder &F) {
  for (const CUDAKernelCallExpr *Launch : F.Source.all<CUDAKernelCallExpr>())
    F.report({.Kind = F.U.Settings.CheckEachLaunch
                          ? LaunchKind::NotCheckedAtOnce
                          : LaunchKind::NeverChecked,
              .Culprit = Launch,
              .Subject = F.U.Callees.of(*Launch).Name,
              .Lib = &F.U.Libraries.runtime(),
              .Judged = Launch});
}

/// The first synchronise on the straight way from the launch, which its author
/// may have taken for a check.
static const Node *synchroniseAfter(FailureSolver &Flow, NodeRef At) {
  const Node *Found = nullptr;
  const auto Visit = [&](NodeId Id, auto &Way) {
    const Node &N = Flow.program().node({At.Function, Id});
    if (N.is(Trait::WaitsForDevice | Trait::WaitsForArgument))
      Found = &N;
    else if (N.Next.size() == 1)
      Way.follow(N.Next);
  };
  walk<NodeId>(At.Id, Visit, limits::NearbyNodes);
  return Found;
}

static Judge judgeUncheckedLaunches(ProjectFlow &Project) {
  return [&Project](FindingKind Kind, NodeRef Launch, Finding &Found) {
    const bool IsStrict = Kind == LaunchKind::NotCheckedAtOnce;
    const LastError &Error =
        Project.lastError(IsStrict ? Deadline::AtOnce : Deadline::Eventually);
    if (const Verdict Lost = Error.isLost(Launch); Lost != Verdict::Confirmed)
      return Lost;
    Found.Message = llvm::formatv(
        IsStrict
            ? "the launch of '{0}' is not checked at once, so a rejection may "
              "be lost or blamed on other code; check {1}() "
              "straight after it"
            : "the launch of '{0}' is not checked, so if it is rejected the "
              "kernel silently never runs; check {1}() after it",
        Found.Subject, runtime().GetLastError);
    if (const Node *Wait = synchroniseAfter(Project.failures(), Launch);
        Wait && !IsStrict)
      Found.Notes.push_back(
          {Wait->Loc,
           llvm::formatv("'{0}' returns success after a rejected launch",
                         Wait->Name.str())});
    llvm::append_range(Found.Notes, Error.tellLoss(Launch));
    return Verdict::Confirmed;
  };
}

const CheckDefinition UncheckedLaunchCheck = {
    .Name = "cuda-unchecked-launch",
    .Summary = "The error of a kernel launch is never examined.",
    .Find = findUncheckedLaunches,
    .MakeJudge = judgeUncheckedLaunches,
    .RestsOn = CheckDefinition::Reach::Rest};

} // namespace cudatidy
