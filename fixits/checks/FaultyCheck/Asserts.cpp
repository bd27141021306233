// The fix that takes a call out of its assert.

#include "fixits/checks/FaultyCheck/Fixes.h"
#include "fixits/choosing/Wrapping.h"
#include "matchers/ast/Macros.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cudatidy {

/// The tokens of the call in `call == success`, `success == call` or `!call`.
static ArrayRef<Token> assertedCall(ArrayRef<Token> Condition,
                                    StringRef Success) {
  if (Condition.size() > 2 &&
      tok::isStringLiteral(Condition.back().getKind()) &&
      Condition.drop_back().back().is(tok::ampamp))
    Condition = Condition.drop_back(2);
  if (Condition.size() < 3)
    return {};
  const auto IsSuccess = [&](const Token &Tok) {
    return nameOf(Tok) == Success ||
           (Tok.is(tok::numeric_constant) &&
            StringRef(Tok.getLiteralData(), Tok.getLength()) == "0");
  };
  ArrayRef<Token> Call;
  if (IsSuccess(Condition.back()) &&
      Condition.drop_back().back().is(tok::equalequal))
    Call = Condition.drop_back(2);
  else if (IsSuccess(Condition.front()) && Condition[1].is(tok::equalequal))
    Call = Condition.drop_front(2);
  else if (Condition.front().is(tok::exclaim))
    Call = Condition.drop_front();

  // A name, a name with arguments, or one thing in parentheses.
  const ArrayRef<Token> Group = Call.drop_while([](const Token &Tok) {
    return Tok.isOneOf(tok::raw_identifier, tok::coloncolon);
  });
  int Depth = 0;
  for (const Token &Tok : Group) {
    Depth += Tok.is(tok::l_paren) - Tok.is(tok::r_paren);
    if ((Depth == 0) != (&Tok == &Group.back()))
      return {};
  }
  return Call;
}

FixPlan planAssertedCall(const Site &S) {
  const Stmt *Statement = S.Source.wrapped(cast<Expr>(S.Found.Culprit));
  const std::optional<Expansion> Assert =
      spelledBy(S.U, S.Found.Culprit->getBeginLoc());
  std::optional<Span> Text =
      Assert && S.Source.isStatement(Statement)
          ? writtenSpan(S.U,
                        {S.U.Sources.getSpellingLoc(Assert->Use.getBegin()),
                         S.U.Sources.getSpellingLoc(Assert->Use.getEnd())})
          : std::nullopt;
  const std::vector<Token> Tokens =
      Text ? tokensOf(S.U, *Text) : std::vector<Token>();
  const ArrayRef<Token> Call =
      Tokens.size() > 3
          ? assertedCall(ArrayRef(Tokens).drop_front(2).drop_back(),
                         S.Found.Lib->Success)
          : ArrayRef<Token>();
  if (!Text || Call.empty())
    return FixPlan::withheld(
        "the assertion says more than that the call succeeds");
  if (S.U.callNamed(S.Found.Subject.str()).is(Trait::Answers) &&
      S.U.PP.isMacroDefined("NDEBUG"))
    return FixPlan::withheld(
        "this build never makes the call, and its failure may be an answer");
  Text->InDefinition = spelledBy(S.U, Assert->Use.getBegin()).has_value();
  const Span Keep = {Text->File, spanOf(S.U, Call.front()).Begin,
                     spanOf(S.U, Call.back()).End};
  // A macro that is nothing but the assert has no semicolon, and needs none.
  const bool IsWholeMacro =
      Text->InDefinition && writtenSpan(S.U, Statement->getSourceRange());
  Text->InDefinition &= !IsWholeMacro;
  FixPlan Wrapped = wrap(S, Statement, *Text, Keep);
  if (IsWholeMacro && Wrapped.Check) {
    Wrapped.Check->Offers.clear();
    Wrapped.Check->MayReturnStatus = false;
    Wrapped.Check->Configured = FailureAction::Exit;
  }
  return Wrapped;
}

} // namespace cudatidy
