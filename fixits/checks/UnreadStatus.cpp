// The fix that checks a stored status straight after the store.

#include "fixits/choosing/Answers.h"
#include "fixits/choosing/Offers.h"
#include "fixits/choosing/Wrapping.h"
#include "matchers/ast/Macros.h"

using namespace clang;

namespace cudatidy {

FixPlan fixUnreadStatus(const Site &S) {
  if (!S.Found.Variable)
    return FixPlan::withheld(
        "only the author knows what that failure should do");
  const auto *Assignment = dyn_cast<Expr>(S.Found.Related);
  const Stmt *Statement =
      Assignment ? S.Source.wrapped(Assignment) : S.Found.Related;
  if (!S.Source.isStatement(Statement))
    return FixPlan::withheld(NotAStatement);
  if (S.U.Libraries.statusOf(S.Found.Variable->getType()) != S.Found.Lib &&
      !S.Found.Variable->getType()->isDependentType())
    return FixPlan::withheld("the variable does not have the status's type");
  if (differsBetweenInstantiations(S, cast<Expr>(S.Found.Culprit)))
    return FixPlan::withheld(DiffersByInstantiation);
  const std::optional<Span> Text =
      writtenSpan(S.U, Statement->getSourceRange());
  const std::optional<Layout> Where =
      Text && S.Found.Variable->getLocation().isFileID()
          ? layOut(S, Statement, *Text)
          : std::nullopt;
  if (!Text || !Where)
    return FixPlan::withheld(InForeignMacro);
  if (const ArrayRef<const Stmt *> Rest = S.Source.following(Statement);
      S.P.Rules.DeclarationsComeFirst && !Rest.empty() &&
      isa<DeclStmt>(Rest.front()))
    return FixPlan::withheld(BeforeDeclaration);
  PlannedCheck Check =
      planCheck(S, PlannedCheck::AfterStatement, *Where, *Text,
                spelledTokens(S.U, S.Found.Variable->getLocation()));
  Check.MustGoOn =
      S.U.Callees.of(*cast<Expr>(S.Found.Culprit)).is(Trait::MayBeDone);
  Check.Argument = S.Found.Variable->getName();
  return {.Reason = whyFailureIsAnswer(S), .Check = std::move(Check)};
}

} // namespace cudatidy
