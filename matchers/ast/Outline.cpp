#include "matchers/ast/Outline.h"
#include "matchers/ast/Macros.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cudatidy {

Outline::Outline(FileID File, const SourceManager &Sources,
                 const LangOptions &Language)
    : Text(Sources.getBufferData(File)), StartOfCode(Text.size()),
      EndOfHead(Text.size()) {
  std::array<Token, 2> Before = {};
  unsigned EndOfCode = 0;
  bool InDeclaration = false;
  // Of parentheses, and whether the outermost belong to a branch or a loop.
  int Depth = 0;
  bool IsBranch = false;
  int LoneBraces = 0;
  bool HasIndent = false;
  for (RawLexer Tokens(Sources, Language, File); !Tokens.atEnd();) {
    if (const std::optional<cudatidy::Directive> Line =
            Tokens.takeDirective()) {
      if (InDeclaration)
        EndOfHead = std::min(EndOfHead, Line->Begin);
      Directives.push_back({*Line});
      Before = {};
      continue;
    }
    const Token Tok = Tokens.token();
    EndOfCode = Tokens.offset();
    StartOfCode = std::min(StartOfCode, EndOfCode);
    InDeclaration = Tok.isNot(tok::semi);
    if (Tok.is(tok::l_brace))
      EndOfHead = std::min(EndOfHead, EndOfCode);
    if (Tok.is(tok::l_paren) && Depth++ == 0)
      IsBranch = llvm::is_contained({"if", "for", "while", "switch"},
                                    nameOf(Before[0]));
    if (Tok.is(tok::r_paren) || Tok.is(tok::l_brace))
      Depth = Tok.is(tok::l_brace) ? 0 : std::max(Depth - 1, 0);
    if (Tok.is(tok::l_brace) && IsBranch && Before[0].is(tok::r_paren))
      LoneBraces += Tok.isAtStartOfLine() ? 1 : -1;
    if (!HasIndent && Tok.isAtStartOfLine() && Tok.hasLeadingSpace() &&
        Before[0].is(tok::l_brace)) {
      const StringRef Start = Text.take_front(EndOfCode).rsplit('\n').second;
      HasIndent = !Start.empty() && Start.ltrim(" \t").empty();
      Indent = HasIndent ? Start : Indent;
    }

    if (Before[0].is(tok::l_paren) && Before[1].is(tok::raw_identifier))
      Uses[nameOf(Before[1])].push_back(
          {Sources.getFileOffset(Before[1].getLocation()), nameOf(Tok)});
    Before = {Tok, Before[0]};
    Tokens.advance();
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
    const bool Ends = Next.closesBranch();
    if ((Ends || Next.changesBranch()) && Open.size() > 1) {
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
    } else if (Next.opensBranch()) {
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
