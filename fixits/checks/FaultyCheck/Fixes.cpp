#include "fixits/checks/FaultyCheck/Fixes.h"
#include "fixits/text/Spans.h"
#include "matchers/ast/Matchers.h"
#include "matchers/checks/FaultyCheck/FaultyCheck.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace cudatidy {

static FixPlan planStoredTruth(const Site &S) {
  const auto *Comparison = cast<BinaryOperator>(S.Found.Culprit);
  const auto Zero = satisfies(
      [&](const Expr &E) { return constantOf(&E, S.U.Context) == 0; });
  // `code = call != 0`, which is as true as `(code = call) != 0`.
  const auto KeepsTruth = binaryOperator(hasRHS(ignoringParenImpCasts(
      binaryOperator(hasOperatorName("!="), hasRHS(Zero)))));
  const auto *Store = boundAt<Expr>("store", KeepsTruth.bind("store"),
                                    S.Found.Related, S.U.Context);
  const std::optional<Span> Text =
      Store ? writtenSpan(S.U, {Store->getBeginLoc(),
                                Comparison->getLHS()->getEndLoc()})
            : std::nullopt;
  if (!Text || S.Source.useOf(Store) != ValueUse::Used)
    return FixPlan::withheld(
        "moving the comparison would change what a successful call stores");
  return {.Title = "Assign before comparing",
          .Edits = {insert(S.U, Text->File, Text->Begin, "("),
                    insert(S.U, Text->File, Text->End, ")")}};
}

FixPlan fixFaultyCheck(const Site &S) {
  switch (S.Found.Kind.as<FaultyKind>()) {
  case FaultyKind::EvaluatedTwice:
    return planSingleEvaluation(S);
  case FaultyKind::CapturedArgument:
    return planRenamedLocal(S);
  case FaultyKind::StolenElse:
    return planClosedMacro(S);
  case FaultyKind::InsideAssert:
    return planAssertedCall(S);
  case FaultyKind::StoredTruth:
    return planStoredTruth(S);
  case FaultyKind::UnlistedFailures:
    return FixPlan::withheld(
        "only the author knows what the other failures should do");
  }
  llvm_unreachable("unknown fault");
}

} // namespace cudatidy
