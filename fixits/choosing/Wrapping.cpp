#include "fixits/choosing/Wrapping.h"
#include "fixits/choosing/Offers.h"
#include "matchers/ast/Macros.h"
#include "matchers/ast/Matchers.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace cudatidy {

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

FixPlan wrap(const Site &S, const Stmt *Statement, const Span &Text,
             const Span &Keep) {
  if (!S.U.outlineOf(Text.File).directivesIn(Text.Begin, Text.End).empty())
    return FixPlan::withheld(
        "a preprocessor directive splits the call, and may "
        "not stand in a macro's argument");
  const std::optional<Layout> Where = layOut(S, Statement, Text);
  // Without a semicolon of its own, the end of a definition may be used as a
  // value.
  if (!Where && Text.InDefinition)
    return FixPlan::withheld(InForeignMacro);
  if (S.P.Rules.WarnsOfShadows &&
      matchAt(isOrHolds(lambdaExpr()), Statement, S.U.Context))
    return FixPlan::withheld("under -Wshadow, the variables of a check and of "
                             "the lambda inside it may clash");
  const std::vector<Token> Argument = tokensOf(S.U, Keep);
  PlannedCheck Check =
      planCheck(S, PlannedCheck::Around,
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

bool differsBetweenInstantiations(const Site &S, const Expr *Call) {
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

/// The wrapper that the statement is one use of, whichever library it is for.
static const Wrapper *wrapperUsedBy(const Site &S, ArrayRef<Token> Statement) {
  const auto *const Open = llvm::find_if(Statement, [](const Token &Tok) {
    return Tok.isNot(tok::raw_identifier) && Tok.isNot(tok::coloncolon);
  });
  if (Open == Statement.begin() || Open == Statement.end() ||
      Open->isNot(tok::l_paren))
    return nullptr;
  for (const Library *Lib : S.U.Libraries.libraries())
    if (S.U.Libraries.codesOf(*Lib))
      for (const Wrapper &Own : S.P.Own.forStatus(*Lib))
        if (Own.unqualifiedName() == nameOf(*std::prev(Open)))
          return &Own;
  return nullptr;
}

/// The call whose status is all that the wrapper in Statement is given.
static const CallExpr *checkedCall(const Site &S, const Stmt *Statement,
                                   const Span &Text) {
  const auto IsArgument = [&](const Expr &Call) {
    const std::optional<Span> Written =
        S.U.Callees.of(Call).Status == S.Found.Lib
            ? writtenSpan(S.U, Call.getSourceRange())
            : std::nullopt;
    return Written && Written->Begin > Text.Begin;
  };
  return boundAt<CallExpr>(
      "call", isOrHolds(callExpr(satisfies(IsArgument)).bind("call")),
      Statement, S.U.Context);
}

std::optional<WrappedCall> findWrappedCall(const Site &S) {
  const auto Use = writtenStatement(S, S.Found.Culprit);
  const std::vector<Token> Tokens =
      Use ? tokensOf(S.U, Use->second) : std::vector<Token>();
  const Wrapper *Old = wrapperUsedBy(S, Tokens);
  const CallExpr *Call =
      Use && Old ? checkedCall(S, Use->first, Use->second) : nullptr;
  const std::optional<Span> Keep =
      Call ? writtenSpan(S.U, Call->getSourceRange()) : std::nullopt;
  if (!Use || !Keep)
    return std::nullopt;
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
      return std::nullopt;
  return WrappedCall{Old, Call, wrap(S, Use->first, Use->second, *Keep)};
}

} // namespace cudatidy
