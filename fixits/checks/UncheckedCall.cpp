// The fix that wraps a discarded call in a check.

#include "fixits/choosing/Answers.h"
#include "fixits/choosing/Wrapping.h"

using namespace clang;

namespace cudatidy {

FixPlan fixUncheckedCall(const Site &S) {
  const auto *Call = cast<CallExpr>(S.Found.Culprit);
  if (S.Source.useOf(Call) == ValueUse::Used)
    return FixPlan::withheld(
        "the function that receives the status has to be mended");
  const Expr *Value = Call;
  while (const auto *Choice =
             dyn_cast_or_null<ConditionalOperator>(S.Source.user(Value)))
    Value = Choice;
  const Stmt *Statement = S.Source.wrapped(Value);
  if (!S.Source.isStatement(Statement) ||
      (Value != Call &&
       S.U.Libraries.statusOf(Value->getType()) != S.Found.Lib))
    return FixPlan::withheld(NotAStatement);
  if (differsBetweenInstantiations(S, Call))
    return FixPlan::withheld(DiffersByInstantiation);
  const std::optional<Span> Text =
      spelledSpan(S.U, Statement->getSourceRange());
  if (!Text)
    return FixPlan::withheld(InForeignMacro);
  FixPlan Wrapped = wrap(S, Statement, *Text, *Text);
  if (!Wrapped.Check)
    return Wrapped;
  Wrapped.Reason = whyFailureIsAnswer(S);
  if (!S.U.Callees.of(*Call).Callee &&
      !(S.Found.Lib == &S.U.Libraries.runtime() &&
        S.U.Context.getLangOpts().CUDA))
    Wrapped.Check->Header.Obstacle =
        "the library is called through a pointer, so it may not be linked, and "
        "cuda_check.h needs it to be";
  return Wrapped;
}

} // namespace cudatidy
