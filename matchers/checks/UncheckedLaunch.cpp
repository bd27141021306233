// cuda-unchecked-launch: a launch whose error can be lost.

#include "matchers/checks/Checks.h"
#include "matchers/checks/Finder.h"
#include "matchers/flow/ProjectFlow.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace cudatidy {

void findUncheckedLaunches(Finder &F) {
  for (const CUDAKernelCallExpr *Launch : F.Source.all<CUDAKernelCallExpr>())
    F.report({.Kind = F.U.Settings.CheckEachLaunch
                          ? Fault::LaunchNotCheckedAtOnce
                          : Fault::UncheckedLaunch,
              .Culprit = Launch,
              .Subject = F.U.Callees.of(*Launch).Name,
              .Lib = &F.U.Libraries.runtime(),
              .Judged = Launch});
}

/// The first synchronise on the straight way from the launch, which its author
/// may have taken for a check.
static const Node *synchroniseAfter(Failures &Flow, NodeRef At) {
  constexpr unsigned LookAhead = 16;
  const Program &Whole = Flow.program();
  for (unsigned Steps = 0;
       Steps != LookAhead && Whole.node(At).Next.size() == 1; ++Steps) {
    At.Id = Whole.node(At).Next.front();
    if (Whole.node(At).is(Trait::WaitsForDevice | Trait::WaitsForArgument))
      return &Whole.node(At);
  }
  return nullptr;
}

Judge judgeUncheckedLaunches(ProjectFlow &Project) {
  return [&Project](Fault Kind, NodeRef Launch, Finding &Found) {
    const bool IsStrict = Kind == Fault::LaunchNotCheckedAtOnce;
    const LastError &Error =
        Project.lastError(IsStrict ? Deadline::AtOnce : Deadline::Eventually);
    if (Error.covers(Launch))
      return false;
    Found.Message = llvm::formatv(
        IsStrict
            ? "the launch of '{0}' is not checked at once, so a rejection may "
              "be lost or blamed on other code; check cudaGetLastError() "
              "straight after it"
            : "the launch of '{0}' is not checked, so if it is rejected the "
              "kernel silently never runs; check cudaGetLastError() after it",
        Found.Subject);
    if (const Node *Wait = synchroniseAfter(Project.failures(), Launch);
        Wait && !IsStrict)
      Found.Notes.push_back(
          {Wait->Loc,
           llvm::formatv("'{0}' returns success after a rejected launch",
                         Wait->Name.str())});
    llvm::append_range(Found.Notes, Error.tellLoss(Launch));
    return true;
  };
}

} // namespace cudatidy
