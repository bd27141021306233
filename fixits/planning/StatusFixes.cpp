// Fixes that give a status to a checker.

#include "fixits/planning/Answers.h"
#include "fixits/planning/Offers.h"
#include "matchers/source/Macros.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cudatidy {

static constexpr const char *NotAStatement =
    "the call is part of a larger expression, where a check cannot stand";
static constexpr const char *DiffersByInstantiation =
    "the call has another type in another instantiation of this template";
static constexpr const char *InForeignMacro =
    "the call is spelled in a macro that cannot be edited safely";

/// The continuation lines of Call, if they are aligned under its parenthesis.
static std::vector<unsigned> alignedLines(const ParsedUnit &U,
                                          ArrayRef<Token> Call) {
  const auto ColumnOf = [&](const Token &Tok) {
    return U.Sources.getSpellingColumnNumber(Tok.getLocation());
  };
  const auto *const Open = llvm::find_if(
      Call, [](const Token &Tok) { return Tok.is(tok::l_paren); });
  std::vector<unsigned> Lines;
  for (const Token &Tok : Call.drop_front()) {
    if (!Tok.isAtStartOfLine())
      continue;
    if (&Tok <= std::next(Open) || ColumnOf(Tok) < ColumnOf(*Open))
      return {};
    Lines.push_back(spanOf(U, Tok).Begin);
  }
  return Lines;
}

static bool hasBareComma(ArrayRef<Token> Text) {
  int Depth = 0;
  return llvm::any_of(Text, [&](const Token &Tok) {
    Depth += Tok.is(tok::l_paren) - Tok.is(tok::r_paren);
    return Depth == 0 && Tok.is(tok::comma);
  });
}

/// Makes Keep, a part of the statement's Text, the argument of a check.
static Plan wrap(const Site &S, const Stmt *Statement, const Span &Text,
                 const Span &Keep) {
  if (!S.P.Files.outlineOf(Text.File)
           .directivesIn(Text.Begin, Text.End)
           .empty())
    return Plan::withheld("a preprocessor directive splits the call, and may "
                          "not stand in a macro's argument");
  const std::optional<Layout> Where = layOut(S, Statement, Text);
  // Without a semicolon of its own, the end of a definition may be used as a
  // value.
  if (!Where && Text.InDefinition)
    return Plan::withheld(InForeignMacro);
  const std::vector<Token> Argument = tokensOf(S.U, Keep);
  CheckPlan Check =
      planCheck(S, CheckPlan::Around,
                Where.value_or(Layout{S.U.Where.pathOf(Text.File), Text.Begin}),
                Text, Argument);
  if (!Where)
    llvm::erase_if(Check.Offers, [](const Offer &Own) { return Own.IsLoose; });
  Check.KeepBegin = Keep.Begin;
  Check.KeepEnd = Keep.End;
  Check.End = Text.End;
  Check.HasComma = hasBareComma(Argument);
  if (S.U.Sources.getLineNumber(Text.File, Text.Begin) ==
      S.U.Sources.getLineNumber(Text.File, Keep.Begin))
    Check.Aligned = alignedLines(S.U, Argument);
  return {.Check = std::move(Check)};
}

/// Whether another instantiation of the template gives the call another type.
static bool differsBetweenInstantiations(const Site &S, const Expr *Call) {
  if (!S.Source.function().isTemplateInstantiation())
    return false;
  if (!S.P.InstantiatedTypes) {
    auto &Types = S.P.InstantiatedTypes.emplace();
    for (size_t Index = 0; Index != S.U.Bodies.size(); ++Index)
      if (const Body &Other = S.U.Bodies[Index];
          Other.function().isTemplateInstantiation())
        for (const CallExpr *Each : Other.all<CallExpr>()) {
          const Library *Status = S.U.Libraries.statusOf(Each->getType());
          if (auto &Seen =
                  Types.try_emplace(Each->getRParenLoc(), Status).first->second;
              Seen != Status)
            Seen.reset();
        }
  }
  return !S.P.InstantiatedTypes->lookup_or(cast<CallExpr>(Call)->getRParenLoc(),
                                           S.Found.Lib);
}

Plan planDiscardedStatus(const Site &S) {
  const auto *Call = cast<CallExpr>(S.Found.Culprit);
  const Expr *Value = Call;
  while (const auto *Choice =
             dyn_cast_or_null<ConditionalOperator>(S.Source.user(Value)))
    Value = Choice;
  const Stmt *Statement = S.Source.wrapped(Value);
  if (!S.Source.isStatement(Statement) ||
      (Value != Call &&
       S.U.Libraries.statusOf(Value->getType()) != S.Found.Lib))
    return Plan::withheld(NotAStatement);
  if (differsBetweenInstantiations(S, Call))
    return Plan::withheld(DiffersByInstantiation);
  const std::optional<Span> Text =
      spelledSpan(S.U, Statement->getSourceRange());
  if (!Text)
    return Plan::withheld(InForeignMacro);
  Plan Wrapped = wrap(S, Statement, *Text, *Text);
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

Plan planUnreadStatus(const Site &S) {
  const auto *Assignment = dyn_cast<Expr>(S.Found.Related);
  const Stmt *Statement =
      Assignment ? S.Source.wrapped(Assignment) : S.Found.Related;
  if (!S.Source.isStatement(Statement))
    return Plan::withheld(NotAStatement);
  if (S.U.Libraries.statusOf(S.Found.Variable->getType()) != S.Found.Lib &&
      !S.Found.Variable->getType()->getContainedAutoType())
    return Plan::withheld("the variable does not have the status's type");
  if (differsBetweenInstantiations(S, cast<Expr>(S.Found.Culprit)))
    return Plan::withheld(DiffersByInstantiation);
  const std::optional<Span> Text =
      writtenSpan(S.U, Statement->getSourceRange());
  const std::optional<Layout> Where =
      Text && S.Found.Variable->getLocation().isFileID()
          ? layOut(S, Statement, *Text)
          : std::nullopt;
  if (!Text || !Where)
    return Plan::withheld(InForeignMacro);
  CheckPlan Check =
      planCheck(S, CheckPlan::AfterStatement, *Where, *Text,
                spelledTokens(S.U, S.Found.Variable->getLocation()));
  Check.Argument = S.Found.Variable->getName();
  return {.Reason = whyFailureIsAnswer(S), .Check = std::move(Check)};
}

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

Plan planAssertedCall(const Site &S) {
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
    return Plan::withheld(
        "the assertion says more than that the call succeeds");
  if (S.U.callNamed(S.Found.Subject.str()).is(Trait::Answers) &&
      S.U.PP.isMacroDefined("NDEBUG"))
    return Plan::withheld(
        "this build never makes the call, and its failure may be an answer");
  Text->InDefinition = spelledBy(S.U, Assert->Use.getBegin()).has_value();
  const Span Keep = {Text->File, spanOf(S.U, Call.front()).Begin,
                     spanOf(S.U, Call.back()).End};
  // A macro that is nothing but the assert has no semicolon, and needs none.
  const bool IsWholeMacro =
      Text->InDefinition && writtenSpan(S.U, Statement->getSourceRange());
  Text->InDefinition &= !IsWholeMacro;
  Plan Wrapped = wrap(S, Statement, *Text, Keep);
  if (IsWholeMacro && Wrapped.Check) {
    Wrapped.Check->Offers.clear();
    Wrapped.Check->MayReturnStatus = false;
    Wrapped.Check->Usual = FailureAction::Exit;
  }
  return Wrapped;
}

/// The checker that the statement is one use of, whichever library it is for.
static const Checker *checkerUsedBy(const Site &S, ArrayRef<Token> Statement) {
  const auto *const Open = llvm::find_if(Statement, [](const Token &Tok) {
    return Tok.isNot(tok::raw_identifier) && Tok.isNot(tok::coloncolon);
  });
  if (Open == Statement.begin() || Open == Statement.end() ||
      Open->isNot(tok::l_paren))
    return nullptr;
  for (const Library *Lib : S.U.Libraries.libraries())
    if (S.U.Libraries.codesOf(*Lib))
      for (const Checker &Own : S.P.Own.forStatus(*Lib))
        if (Own.unqualifiedName() == nameOf(*std::prev(Open)))
          return &Own;
  return nullptr;
}

/// The call whose status is all that the checker in Statement is given.
static const CallExpr *checkedCall(const Site &S, const Stmt *Statement,
                                   const Span &Text) {
  llvm::SmallVector<const Stmt *, 16> Work = {Statement};
  while (!Work.empty()) {
    const Stmt *Next = Work.pop_back_val();
    const auto *Call = dyn_cast_or_null<CallExpr>(Next);
    if (const std::optional<Span> Written =
            Call && S.U.Callees.of(*Call).Status == S.Found.Lib
                ? writtenSpan(S.U, Call->getSourceRange())
                : std::nullopt;
        Written && Written->Begin > Text.Begin)
      return isa<CallExpr>(S.Found.Culprit) &&
                     S.Found.Kind == Fault::ThrowsOut && Call != S.Found.Culprit
                 ? nullptr
                 : Call;
    if (Next)
      llvm::append_range(Work,
                         llvm::reverse(llvm::to_vector(Next->children())));
  }
  return nullptr;
}

Plan planOtherChecker(const Site &S) {
  const bool IsMismatch = S.Found.Kind != Fault::ThrowsOut;
  const char *const Reason =
      IsMismatch
          ? "only the author knows how one library's codes map to the other's"
          : "the check is not a statement of its own in the function that may "
            "not throw";
  if (!IsMismatch && !S.Source.isNoThrow())
    return Plan::withheld(Reason);
  const auto Use = writtenStatement(S, S.Found.Culprit);
  const std::vector<Token> Tokens =
      Use ? tokensOf(S.U, Use->second) : std::vector<Token>();
  const Checker *Old = checkerUsedBy(S, Tokens);
  const CallExpr *Call =
      Use && Old ? checkedCall(S, Use->first, Use->second) : nullptr;
  const std::optional<Span> Keep =
      Call ? writtenSpan(S.U, Call->getSourceRange()) : std::nullopt;
  if (!Use || !Keep)
    return Plan::withheld(Reason);
  // Only a cast and a message may be dropped from around the call.
  for (const Token &Tok : Tokens)
    if (const Span At = spanOf(S.U, Tok);
        (At.Begin < Keep->Begin &&
         !Tok.isOneOf(tok::raw_identifier, tok::coloncolon, tok::l_paren,
                      tok::r_paren, tok::less, tok::greater)) ||
        (At.Begin >= Keep->End &&
         !Tok.isOneOf(tok::r_paren, tok::comma, tok::string_literal)) ||
        (At.Begin < Keep->Begin && At.Begin != Use->second.Begin &&
         S.U.callNamed(nameOf(Tok)).Callee))
      return Plan::withheld(Reason);
  Plan Wrapped = wrap(S, Use->first, Use->second, *Keep);
  if (Wrapped.Check && IsMismatch)
    Wrapped.Check->Imitates = Old->Trial;
  return Wrapped;
}

} // namespace cudatidy
