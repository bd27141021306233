#include "matchers/ast/Macros.h"
#include "matchers/ast/ParsedUnit.h"
#include "matchers/base/RawLexer.h"
#include "clang/Lex/Lexer.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cudatidy {

/// Loc is a token of a macro's body, in one expansion.
static Expansion expansionAt(const ParsedUnit &U, SourceLocation Loc) {
  const SourceRange Use =
      U.Sources.getImmediateExpansionRange(Loc).getAsRange();
  const SourceLocation Name = U.Sources.getSpellingLoc(Use.getBegin());
  const StringRef Text(
      U.Sources.getCharacterData(Name),
      Lexer::MeasureTokenLength(Name, U.Sources, U.Context.getLangOpts()));
  const MacroInfo *Definition =
      U.PP.getMacroDefinitionAtLoc(U.PP.getIdentifierInfo(Text),
                                   U.Sources.getExpansionLoc(Loc))
          .getMacroInfo();
  return {Text, Definition, Use};
}

std::optional<Expansion> spelledBy(const ParsedUnit &U, SourceLocation Loc) {
  while (U.Sources.isMacroArgExpansion(Loc))
    Loc = U.Sources.getImmediateSpellingLoc(Loc);
  return Loc.isMacroID() ? std::optional(expansionAt(U, Loc)) : std::nullopt;
}

std::vector<Expansion> passedTo(const ParsedUnit &U, SourceLocation Loc) {
  std::vector<Expansion> Found;
  while (Loc.isMacroID()) {
    SourceLocation Parameter;
    const bool IsArgument = U.Sources.isMacroArgExpansion(Loc, &Parameter);
    if (IsArgument)
      Found.push_back(expansionAt(U, Parameter));
    Loc = U.Sources.getImmediateMacroCallerLoc(Loc);
  }
  return Found;
}

std::optional<Expansion> emptiedAssert(const ParsedUnit &U, const Body &Source,
                                       const Expr &E) {
  const auto *Cast = dyn_cast<ExplicitCastExpr>(&E);
  if (!Cast || !Cast->getType()->isVoidType() ||
      !isa<IntegerLiteral>(Cast->getSubExpr()->IgnoreParenImpCasts()) ||
      isa_and_nonnull<ConditionalOperator>(Source.user(Cast)))
    return std::nullopt;
  const std::optional<Expansion> Macro = spelledBy(U, Cast->getEndLoc());
  return Macro && Macro->Name == "assert" ? Macro : std::nullopt;
}

StringRef leadingName(StringRef Text) {
  return Text.take_while([](char C) { return isAsciiIdentifierContinue(C); });
}

llvm::SmallVector<StringRef, 1> otherDefinitions(ParsedUnit &U,
                                                 SourceLocation Macro) {
  llvm::SmallVector<StringRef, 1> Found;
  if (!Macro.isFileID() || !U.Owners.isProject(Macro))
    return Found;
  const auto [File, Offset] = U.Sources.getDecomposedLoc(Macro);
  const Outline &Text = U.outlineOf(File);
  const StringRef Name = leadingName(Text.Text.substr(Offset));
  for (const Outline::Directive &Each : Text.Directives)
    if (Each.Kind == "define" && Each.Until != Text.Text.size() &&
        (Offset < Each.Begin || Offset >= Each.End) &&
        leadingName(Each.Operand) == Name)
      Found.push_back(Each.Operand);
  return Found;
}

SourceLocation inOwnMacro(ParsedUnit &U, SourceLocation Loc) {
  const SourceLocation Spelled = U.Sources.getSpellingLoc(Loc);
  return Spelled != U.Sources.getFileLoc(Loc) && U.Owners.isProject(Spelled)
             ? Spelled
             : SourceLocation();
}

std::vector<Token> spelledTokens(const ParsedUnit &U, SourceRange Range) {
  const auto [File, Begin] =
      U.Sources.getDecomposedSpellingLoc(Range.getBegin());
  const auto [EndFile, End] =
      U.Sources.getDecomposedSpellingLoc(Range.getEnd());
  std::vector<Token> Tokens;
  if (File != EndFile || File.isInvalid())
    return Tokens;
  for (RawLexer Raw(U.Sources, U.Context.getLangOpts(), File, Begin);
       !Raw.atEnd() && Raw.offset() <= End; Raw.advance())
    Tokens.push_back(Raw.token());
  return Tokens;
}

StringRef nameOf(const Token &Tok) {
  if (Tok.is(tok::raw_identifier))
    return Tok.getRawIdentifier();
  const IdentifierInfo *Name =
      Tok.isLiteral() || Tok.isAnnotation() || Tok.is(tok::eof)
          ? nullptr
          : Tok.getIdentifierInfo();
  return Name ? Name->getName() : "";
}

} // namespace cudatidy
