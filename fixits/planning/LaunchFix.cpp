// The fix that checks the last error after a launch.

#include "fixits/planning/Offers.h"
#include "matchers/source/Macros.h"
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

static std::optional<Plan> checkAfter(const Site &S, const Stmt *Statement,
                                      const std::optional<Span> &Text) {
  const std::optional<Layout> Where =
      Text ? layOut(S, Statement, *Text) : std::nullopt;
  if (!Text || !Where)
    return std::nullopt;
  CheckPlan Check = planCheck(S, CheckPlan::AfterLaunch, *Where, *Text, {});
  Check.Synchronises = S.U.Settings.SynchronizeAfterLaunch && !Check.OnDevice;
  return Plan{.Check = std::move(Check)};
}

Plan planLaunchCheck(const Site &S) {
  const Stmt *Statement = S.Source.wrapped(cast<Expr>(S.Found.Culprit));
  if (!S.Source.isStatement(Statement))
    return Plan::withheld("the launch is part of a larger statement, and no "
                          "check can follow it there");
  if (std::optional<Plan> InPlace = checkAfter(
          S, Statement, writtenSpan(S.U, Statement->getSourceRange())))
    return *InPlace;
  // A macro that only dispatches launches is checked where it is used.
  if (const auto Use = writtenStatement(S, Statement);
      Use && Use->first != Statement && onlyLaunches(S, Use->first) &&
      S.Found.Kind != Fault::LaunchNotCheckedAtOnce)
    if (std::optional<Plan> AfterUse = checkAfter(S, Use->first, Use->second))
      return *AfterUse;
  if (std::optional<Plan> InMacro = checkAfter(
          S, Statement, spelledSpan(S.U, Statement->getSourceRange())))
    return *InMacro;
  return Plan::withheld("the launch is spelled in a macro or its argument, "
                        "where no statement can follow it");
}

} // namespace cudatidy
