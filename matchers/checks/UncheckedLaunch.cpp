// cuda-unchecked-launch: a launch whose error can be lost.

#include "matchers/base/Limits.h"

#include "matchers/ast/Macros.h"
#include "matchers/checks/Definition.h"
#include "matchers/checks/LostFailure.h"

#include "clang/AST/ExprCXX.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace cudatidy {

namespace {
enum class LaunchKind : uint8_t { NeverChecked, NotCheckedAtOnce };
} // namespace

static void findUncheckedLaunches(Finder &F) {
  for (const CUDAKernelCallExpr *Launch : F.Source.all<CUDAKernelCallExpr>()) {
    Match Found = {
        .Kind = F.U.Settings.CheckEachLaunch ? LaunchKind::NotCheckedAtOnce
                                             : LaunchKind::NeverChecked,
        .Culprit = Launch,
        .Subject = F.U.Callees.of(*Launch).Name,
        .Lib = &F.U.Libraries.runtime(),
        .Judged = Launch,
        .Cause = inOwnMacro(F.U, Launch->getConfig()->getBeginLoc())};
    if (const std::optional<Note> Remark = noteOnAbsentCheck(F, Launch))
      Found.Notes.push_back(*Remark);
    F.report(std::move(Found));
  }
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
    if (IsStrict && Project.lastError(Deadline::Eventually).isLost(Launch) ==
                        Verdict::Dismissed)
      Found.Level = Severity::Note;
    if (const std::optional<Note> Remark =
            IsStrict ? std::nullopt : noteOnFalseCheck(Project, Launch))
      Found.Notes.push_back(*Remark);
    llvm::append_range(Found.Notes, Error.tellLoss(Launch));
    return Verdict::Confirmed;
  };
}

const CheckDefinition UncheckedLaunchCheck = {
    .Name = "cuda-unchecked-launch",
    .Summary = "The error of a kernel launch is never examined.",
    .Level = Severity::Warning,
    .Find = findUncheckedLaunches,
    .MakeJudge = judgeUncheckedLaunches,
    .Serves = Check::FaultyCheck,
    .RestsOn = CheckDefinition::Reach::Rest};

} // namespace cudatidy
