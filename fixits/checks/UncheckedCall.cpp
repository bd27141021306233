// The fix that wraps a discarded call in a check.

#include "matchers/checks/UncheckedCall/UncheckedCall.h"
#include "fixits/choosing/Answers.h"
#include "fixits/choosing/Wrapping.h"
#include "matchers/ast/Macros.h"
#include "clang/Lex/MacroInfo.h"

using namespace clang;

namespace cudatidy {

/// Whether Text holds a use of a macro that is given Call, and that another
/// configuration defines in another way.
static bool isInVaryingMacro(const Site &S, const CallExpr &Call,
                             const Span &Text) {
  return llvm::any_of(
      passedTo(S.U, Call.getBeginLoc()), [&](const Expansion &Macro) {
        const auto [File, Offset] =
            S.U.Sources.getDecomposedSpellingLoc(Macro.Use.getBegin());
        return Macro.Definition && File == Text.File && Offset >= Text.Begin &&
               Offset < Text.End &&
               !otherDefinitions(S.U, Macro.Definition->getDefinitionLoc())
                    .empty();
      });
}

static bool isLinked(const Site &S) {
  if (S.Found.Lib == &S.U.Libraries.runtime() && S.U.Context.getLangOpts().CUDA)
    return true;
  if (!S.P.Linked) {
    S.P.Linked.emplace();
    for (size_t Index = 0; Index != S.U.Bodies.size(); ++Index)
      for (const StatusCall &Each : S.U.statusCallsOf(S.U.Bodies[Index]))
        if (Each.Info.IsOpaque)
          S.P.Linked->insert(Each.Info.Status);
  }
  // The header has its own names for some libraries' statuses.
  return S.P.Linked->contains(S.Found.Lib) ||
         !S.Found.Lib->InHeader.Codes.empty() ||
         S.Found.Lib->InHeader.MacroPrefix.empty();
}

FixPlan fixUncheckedCall(const Site &S) {
  switch (S.Found.Kind.as<DiscardKind>()) {
  case DiscardKind::Plain:
    break;
  case DiscardKind::InIgnoringFunction:
    return FixPlan::withheld(
        "the function that receives the status has to be mended");
  case DiscardKind::InIgnoringMacro:
    return FixPlan::withheld("the macro around the call has to be mended");
  case DiscardKind::Idle:
  case DiscardKind::AsNumber:
  case DiscardKind::ByStandardLibrary:
  case DiscardKind::OfDescription:
    return FixPlan::withheld(
        "only the author knows what a failure should do here");
  }
  const auto *Call = cast<CallExpr>(S.Found.Culprit);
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
  if (isInVaryingMacro(S, *Call, *Text))
    return FixPlan::withheld("the macro around the call is defined in another "
                             "way for another configuration");
  FixPlan Wrapped = wrap(S, Statement, *Text, *Text);
  if (!Wrapped.Check)
    return Wrapped;
  Wrapped.Reason = whyFailureIsAnswer(S);
  Wrapped.Check->MustGoOn = S.U.Callees.of(*Call).is(Trait::MayBeDone);
  if (!isLinked(S))
    Wrapped.Check->Header.Obstacle =
        "this source calls nothing of the library by name, so that may not be "
        "linked, and cuda_check.h needs it to be";
  return Wrapped;
}

} // namespace cudatidy
