// The fix that waits for the device after the last kernel.

#include "fixits/choosing/Waits.h"
#include "matchers/ast/Matchers.h"
#include "matchers/ast/Names.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace cudatidy {

/// Whether the statement belongs to a launch's check.
static bool checksLaunch(const Site &S, const Stmt *Statement) {
  const auto IsPart = [&](const Expr &E) {
    return isa<CallExpr>(E)
               ? S.U.mayDo(S.U.Callees.of(E), Trait::ReadsLastError)
               : variableOf(&E) && S.U.Libraries.statusOf(E.getType());
  };
  return !isa<ReturnStmt>(Statement) &&
         matchAt(isOrHolds(ast_matchers::expr(satisfies(IsPart))), Statement,
                 S.U.Context);
}

FixPlan fixUnobservedFault(const Site &S) {
  if (lookUp(S.U.Context, "main").empty())
    return FixPlan::withheld(
        "the wait belongs in the file where the program ends");
  const Stmt *Inner = S.Found.Culprit;
  for (const Stmt *Outer = Inner; Outer; Outer = S.Source.parent(Outer))
    if (isa<ForStmt, CXXForRangeStmt, WhileStmt>(Outer) ||
        (isa<DoStmt>(Outer) && Outer->getBeginLoc().isFileID()))
      Inner = Outer;
  const auto Written = writtenStatement(S, Inner);
  if (!Written)
    return FixPlan::withheld("the place for a wait is inside a macro");
  const Stmt *Place = Written->first;
  for (const Stmt *Next : S.Source.following(Place)) {
    if (!checksLaunch(S, Next) && !isa<NullStmt>(Next))
      break;
    // It may be left out of another build.
    const std::optional<Span> Text = writtenSpan(S.U, Next->getSourceRange());
    if (Text && !isa<NullStmt>(Next) && Text->File == Written->second.File &&
        S.U.outlineOf(Text->File)
            .directivesIn(Written->second.Begin, Text->End)
            .empty())
      Place = Next;
  }
  return planWait(S, PlannedCheck::WaitAfter, Place,
                  *cast<CallExpr>(S.Found.Culprit));
}

} // namespace cudatidy
