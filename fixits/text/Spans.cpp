#include "fixits/text/Spans.h"
#include "matchers/ast/Macros.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cudatidy {

std::optional<Span> writtenSpan(ParsedUnit &U, SourceRange Range) {
  const CharSourceRange Chars =
      Lexer::makeFileCharRange(CharSourceRange::getTokenRange(Range), U.Sources,
                               U.Context.getLangOpts());
  if (Chars.isInvalid() || !U.Owners.isProject(Chars.getBegin()))
    return std::nullopt;
  const auto [File, Begin] = U.Sources.getDecomposedLoc(Chars.getBegin());
  return Span{File, Begin, U.Sources.getFileOffset(Chars.getEnd())};
}

std::optional<Span> spelledSpan(ParsedUnit &U, SourceRange Range) {
  if (const std::optional<Span> Written = writtenSpan(U, Range))
    return Written;
  // A macro may have been passed on as an argument, as a whole.
  SourceLocation Begin = Range.getBegin();
  SourceLocation End = Range.getEnd();
  while (U.Sources.isMacroArgExpansion(End) &&
         U.Sources.isMacroArgExpansion(Begin)) {
    Begin = U.Sources.getImmediateSpellingLoc(Begin);
    End = U.Sources.getImmediateSpellingLoc(End);
  }
  if (!U.Sources.isMacroBodyExpansion(End))
    return std::nullopt;
  while (U.Sources.getFileID(Begin) != U.Sources.getFileID(End))
    if (Begin.isFileID() ||
        !U.Sources.isAtStartOfImmediateMacroExpansion(Begin, &Begin))
      return std::nullopt;
  std::optional<Span> Spelled = writtenSpan(
      U, {U.Sources.getSpellingLoc(Begin), U.Sources.getSpellingLoc(End)});
  if (Spelled)
    Spelled->InDefinition = true;
  return Spelled;
}

Span spanOf(const ParsedUnit &U, const Token &Tok) {
  const auto [File, Begin] = U.Sources.getDecomposedLoc(Tok.getLocation());
  // A token that follows a continued line starts at the backslash.
  const StringRef Text =
      U.Sources.getBufferData(File).substr(Begin, Tok.getLength());
  const unsigned End = Begin + Tok.getLength();
  return {File, End - static_cast<unsigned>(Text.ltrim("\\\r\n").size()), End};
}

SourceLocation startOf(const ParsedUnit &U, const Span &Text) {
  return U.Sources.getComposedLoc(Text.File, Text.Begin);
}

std::vector<Token> tokensOf(const ParsedUnit &U, const Span &Text) {
  return spelledTokens(
      U, {startOf(U, Text), U.Sources.getComposedLoc(Text.File, Text.End - 1)});
}

Edit replace(ParsedUnit &U, const Span &Text, std::string New) {
  return {U.Where.pathOf(Text.File), Text.Begin, Text.End - Text.Begin,
          std::move(New)};
}

Edit insert(ParsedUnit &U, FileID File, unsigned Offset, std::string New) {
  return replace(U, {File, Offset, Offset}, std::move(New));
}

static unsigned startOfLine(StringRef Text, unsigned Offset) {
  return Text.rfind('\n', Offset) + 1;
}

StringRef indentationAt(StringRef Text, unsigned Offset) {
  return Text.substr(startOfLine(Text, Offset)).take_while([](char C) {
    return C == ' ' || C == '\t';
  });
}

bool startsLine(StringRef Text, unsigned Offset) {
  return startOfLine(Text, Offset) + indentationAt(Text, Offset).size() ==
         Offset;
}

StringRef newlineAt(StringRef Text, unsigned Offset) {
  size_t At = Text.find('\n', Offset);
  if (At == StringRef::npos)
    At = Text.rfind('\n');
  return At != StringRef::npos && Text.take_front(At).ends_with("\r") ? "\r\n"
                                                                      : "\n";
}

std::optional<std::pair<const Stmt *, Span>>
writtenStatement(const Site &S, const Stmt *Part) {
  for (const Stmt *Statement = S.Source.statementOf(Part); Statement;
       Statement = S.Source.statementOf(S.Source.parent(Statement))) {
    if (const std::optional<Span> Text =
            writtenSpan(S.U, Statement->getSourceRange()))
      return std::pair(Statement, *Text);
    if (Statement->getBeginLoc().isFileID())
      break;
  }
  return std::nullopt;
}

/// Lexes the token at or after Offset.
static Token tokenAt(const ParsedUnit &U, FileID File, unsigned Offset,
                     bool KeepComments = false) {
  return RawLexer(U.Sources, U.Context.getLangOpts(), File, Offset,
                  KeepComments)
      .token();
}

/// The end of the line, if only blanks and comments lie between Offset and it.
static std::optional<unsigned> endOfBlankLine(const ParsedUnit &U, FileID File,
                                              unsigned Offset) {
  const StringRef Text = U.Sources.getBufferData(File);
  while (true) {
    const StringRef Rest = Text.substr(Offset).ltrim(" \t");
    if (Rest.empty() || Rest.front() == '\r' || Rest.front() == '\n')
      return Text.size() - Rest.size();
    const Token Next = tokenAt(U, File, Offset, /*KeepComments=*/true);
    if (Rest.front() != '/' || Next.isNot(tok::comment))
      return std::nullopt;
    Offset = spanOf(U, Next).End;
  }
}

/// The keyword that starts the line of Body's loop or branch, and the last
/// token before Body.
static SourceRange headOf(const Stmt *Parent, const Stmt *Body) {
  if (const auto *If = dyn_cast<IfStmt>(Parent))
    return Body == If->getElse()
               ? SourceRange(If->getElseLoc())
               : SourceRange(If->getIfLoc(), If->getRParenLoc());
  if (const auto *Loop = dyn_cast<ForStmt>(Parent))
    return {Loop->getForLoc(), Loop->getRParenLoc()};
  if (const auto *Loop = dyn_cast<CXXForRangeStmt>(Parent))
    return {Loop->getForLoc(), Loop->getRParenLoc()};
  if (const auto *Loop = dyn_cast<WhileStmt>(Parent))
    return {Loop->getWhileLoc(), Loop->getRParenLoc()};
  return isa<DoStmt>(Parent) ? Parent->getBeginLoc() : SourceRange();
}

/// Braces on lines as the file has them, or nothing if the head is out of
/// reach.
static std::vector<Edit> bracesOnLines(const Site &S, const Stmt *Statement,
                                       const Span &Text, unsigned After) {
  const SourceRange Range = headOf(S.Source.parent(Statement), Statement);
  const std::optional<Span> Head =
      Range.isValid() ? writtenSpan(S.U, Range) : std::nullopt;
  const Outline &File = S.U.outlineOf(Text.File);
  if (!Head || spelledBy(S.U, Range.getEnd()) || Head->File != Text.File ||
      Head->End > Text.Begin ||
      !File.directivesIn(Head->End, Text.Begin).empty())
    return {};
  const std::string Line =
      (newlineAt(File.Text, After) + indentationAt(File.Text, Head->Begin))
          .str();
  const Edit Open =
      File.BracesStandAlone
          ? insert(
                S.U, Text.File,
                endOfBlankLine(S.U, Text.File, Head->End).value_or(Head->End),
                Line + "{")
          : insert(S.U, Text.File, Head->End, " {");
  const Token Next = tokenAt(S.U, Text.File, After, /*KeepComments=*/true);
  const bool Continues =
      nameOf(Next) == "else" || isa<DoStmt>(S.Source.parent(Statement));
  if (Continues && Next.is(tok::raw_identifier) && !File.BracesStandAlone &&
      indentationAt(File.Text, spanOf(S.U, Next).Begin) ==
          indentationAt(File.Text, Head->Begin))
    return {Open, replace(S.U, {Text.File, After, spanOf(S.U, Next).Begin},
                          Line + "} ")};
  return {Open, insert(S.U, Text.File, After, Line + "}")};
}

/// Whether the conditionals that open or close between the offsets match.
static bool isBalanced(const Outline &File, unsigned Begin, unsigned End) {
  int Depth = 0;
  for (const Outline::Directive &Next : File.directivesIn(Begin, End)) {
    Depth += Next.opensBranch() - Next.closesBranch();
    if (Depth < 0 || (Depth == 0 && Next.changesBranch()))
      return false;
  }
  return Depth == 0;
}

std::optional<Layout> layOut(const Site &S, const Stmt *Statement,
                             const Span &Text) {
  const Outline &File = S.U.outlineOf(Text.File);
  Layout Found = {S.U.Where.pathOf(Text.File), Text.Begin, Text.End};
  if (const Token Next = tokenAt(S.U, Text.File, Text.End); Next.is(tok::semi))
    Found.After = spanOf(S.U, Next).End;
  else if (isa<Expr>(Statement) ||
           (!isa<CompoundStmt, DeclStmt>(Statement) &&
            !llvm::is_contained({'}', ';'}, File.Text[Text.End - 1])))
    return std::nullopt;

  while (isa<SwitchCase, LabelStmt>(S.Source.parent(Statement)))
    Statement = S.Source.parent(Statement);
  const bool IsLone = !isa<CompoundStmt>(S.Source.parent(Statement));
  if (IsLone && !isBalanced(File, Text.Begin, Found.After))
    return std::nullopt;

  const std::optional<unsigned> EndOfLine =
      Text.InDefinition ? std::nullopt
                        : endOfBlankLine(S.U, Text.File, Found.After);
  const StringRef Rest = File.Text.substr(Found.After).take_until([](char C) {
    return C == '\r' || C == '\n';
  });
  const bool IsContinued = Text.InDefinition && !IsLone && Rest.trim() == "\\";
  if (startsLine(File.Text, Text.Begin) && (EndOfLine || IsContinued)) {
    if (IsLone && EndOfLine)
      Found.Braces = bracesOnLines(S, Statement, Text, *EndOfLine);
    if (!IsLone || !Found.Braces.empty()) {
      Found.After = EndOfLine.value_or(Found.After + Rest.size());
      Found.Gap = newlineAt(File.Text, Found.After).str() +
                  indentationAt(File.Text, Text.Begin).str();
      Found.Backslash =
          IsContinued ? Found.After - startOfLine(File.Text, Found.After) : 0;
      return Found;
    }
  }
  if (IsLone)
    Found.Braces = {insert(S.U, Text.File, Text.Begin, "{ "),
                    insert(S.U, Text.File, Found.After, " }")};
  return Found;
}

} // namespace cudatidy
