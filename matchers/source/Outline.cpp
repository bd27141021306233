#include "matchers/source/Outline.h"
#include "matchers/source/Macros.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cudatidy {

Outline::Outline(FileID File, const SourceManager &Sources,
                 const LangOptions &Language)
    : Text(Sources.getBufferData(File)), StartOfCode(Text.size()),
      EndOfHead(Text.size()) {
  Lexer Raw(File, Sources.getBufferOrFake(File), Sources, Language);
  const auto OffsetOf = [&](const Token &Tok) {
    return Sources.getFileOffset(Tok.getLocation());
  };
  std::array<Token, 2> Before = {};
  bool InDirective = false;
  unsigned EndOfCode = 0;
  bool InDeclaration = false;
  int Depth = 0;
  int LoneBraces = 0;
  for (Token Tok; Raw.LexFromRawLexer(Tok), Tok.isNot(tok::eof);
       Before = {Tok, Before[0]}) {
    if (Tok.is(tok::hash) && Tok.isAtStartOfLine()) {
      InDirective = true;
      if (InDeclaration)
        EndOfHead = std::min(EndOfHead, OffsetOf(Tok));
      Raw.setParsingPreprocessorDirective(true);
      Directives.push_back({.Begin = OffsetOf(Tok)});
    } else if (Tok.is(tok::eod)) {
      InDirective = false;
      Directive &Last = Directives.back();
      Last.End = std::min(Text.find('\n', OffsetOf(Tok)), Text.size() - 1) + 1;
      if (!Last.Kind.empty())
        Last.Operand =
            Text.slice(Last.Kind.end() - Text.begin(), OffsetOf(Tok)).trim();
    } else if (InDirective && Directives.back().Kind.empty() &&
               Before[0].is(tok::hash)) {
      Directives.back().Kind = nameOf(Tok);
    } else if (!InDirective) {
      StartOfCode = std::min(StartOfCode, OffsetOf(Tok));
      EndOfCode = OffsetOf(Tok);
      InDeclaration = Tok.isNot(tok::semi);
      if (Tok.is(tok::l_brace))
        EndOfHead = std::min(EndOfHead, EndOfCode);
      if (Tok.is(tok::l_brace) && Depth > 0 && Before[0].is(tok::r_paren))
        LoneBraces += Tok.isAtStartOfLine() ? 1 : -1;
      Depth += Tok.is(tok::l_brace) - Tok.is(tok::r_brace);
    }
    if (Before[0].is(tok::l_paren) && Before[1].is(tok::raw_identifier) &&
        !InDirective)
      Uses[nameOf(Before[1])].push_back({OffsetOf(Before[1]), nameOf(Tok)});
  }
  BracesStandAlone = LoneBraces > 0;
  matchConditionals(EndOfCode);
}

void Outline::matchConditionals(unsigned EndOfCode) {
  struct Branch {
    bool IsOnly;
    unsigned Begin;
    std::vector<Directive *> Members;
  };
  std::vector<Branch> Open = {{}};
  for (Directive &Next : Directives) {
    Next.Until = Text.size();
    const bool Ends = Next.Kind == "endif";
    if ((Ends || Next.Kind.starts_with("el")) && Open.size() > 1) {
      const Branch Closed = std::move(Open.back());
      Open.pop_back();
      // A branch that holds all of the code is as good as none.
      if (Ends && Closed.IsOnly && Closed.Begin < StartOfCode &&
          Next.Begin > EndOfCode)
        llvm::append_range(Open.back().Members, Closed.Members);
      else
        for (Directive *Member : Closed.Members)
          Member->Until = Next.Begin;
      if (!Ends)
        Open.push_back({false, Next.Begin});
    } else if (Next.Kind.starts_with("if")) {
      Open.push_back({true, Next.Begin});
    }
    Open.back().Members.push_back(&Next);
  }
}

ArrayRef<Outline::Directive> Outline::directivesIn(unsigned Begin,
                                                   unsigned End) const {
  const auto Find = [&](unsigned Offset) {
    return Directives.data() + (llvm::partition_point(Directives,
                                                      [&](const Directive &D) {
                                                        return D.Begin < Offset;
                                                      }) -
                                Directives.begin());
  };
  return {Find(Begin), Find(std::max(Begin, End))};
}

ArrayRef<Outline::Use> Outline::usesOf(StringRef Name) const {
  const auto Found = Uses.find(Name);
  return Found == Uses.end() ? ArrayRef<Use>() : ArrayRef(Found->second);
}

} // namespace cudatidy
