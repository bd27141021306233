// The fix that checks the last error after a launch.

#include "fixits/choosing/Offers.h"
#include "matchers/ast/Macros.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cudatidy {

/// Whether a check after the statement sees the launches in it and nothing
/// else.
static bool onlyLaunches(const Site &S, const Stmt *Statement) {
  if (!Statement || isa<CUDAKernelCallExpr>(Statement))
    return true;
  if (isa<CallExpr, ReturnStmt, GotoStmt, CXXThrowExpr, ContinueStmt,
          CapturedStmt>(Statement))
    return false;
  return llvm::all_of(Statement->children(), [&](const Stmt *Child) {
    return onlyLaunches(S, Child);
  });
}

static std::optional<FixPlan> checkAfter(const Site &S, const Stmt *Statement,
                                         const std::optional<Span> &Text) {
  const std::optional<Layout> Where =
      Text ? layOut(S, Statement, *Text) : std::nullopt;
  if (!Text || !Where)
    return std::nullopt;
  PlannedCheck Check =
      planCheck(S, PlannedCheck::AfterLaunch, *Where, *Text, {});
  Check.Synchronises = S.U.Settings.SynchronizeAfterLaunch && !Check.OnDevice;
  return FixPlan{.Check = std::move(Check)};
}

FixPlan fixUncheckedLaunch(const Site &S) {
  const Stmt *Statement = S.Source.wrapped(cast<Expr>(S.Found.Culprit));
  if (!S.Source.isStatement(Statement))
    return FixPlan::withheld("the launch is part of a larger statement, and no "
                             "check can follow it there");
  if (std::optional<FixPlan> InPlace = checkAfter(
          S, Statement, writtenSpan(S.U, Statement->getSourceRange())))
    return *InPlace;
  // A macro that only dispatches launches is checked where it is used.
  if (const auto Use = writtenStatement(S, Statement);
      Use && Use->first != Statement && onlyLaunches(S, Use->first) &&
      !S.U.Settings.CheckEachLaunch)
    if (std::optional<FixPlan> AfterUse =
            checkAfter(S, Use->first, Use->second))
      return *AfterUse;
  if (std::optional<FixPlan> InMacro = checkAfter(
          S, Statement, spelledSpan(S.U, Statement->getSourceRange())))
    return *InMacro;
  return FixPlan::withheld("the launch is spelled in a macro or its argument, "
                           "where no statement can follow it");
}

} // namespace cudatidy
