#include "matchers/wrappers/MacroExpansion.h"
#include "matchers/ast/Macros.h"
#include "matchers/base/Limits.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cudatidy {

static int nesting(const Word &W) {
  if (W.is(tok::l_paren) || W.is(tok::l_brace) || W.is(tok::l_square))
    return 1;
  return W.is(tok::r_paren) || W.is(tok::r_brace) || W.is(tok::r_square) ? -1
                                                                         : 0;
}

size_t closerOf(Words Text, size_t Open) {
  int Depth = 0;
  for (size_t Index = Open; Index < Text.size(); ++Index) {
    Depth += nesting(Text[Index]);
    if (Depth == 0)
      return Index;
  }
  return Text.size();
}

size_t findOutside(Words Text, tok::TokenKind Wanted) {
  for (size_t Index = 0; Index < Text.size(); Index = closerOf(Text, Index) + 1)
    if (Text[Index].is(Wanted))
      return Index;
  return Text.size();
}

llvm::SmallVector<Words, 4> splitArguments(Words Text) {
  llvm::SmallVector<Words, 4> Parts;
  while (!Text.empty()) {
    Parts.push_back(Text.take_front(findOutside(Text, tok::comma)));
    Text = Text.drop_front(std::min(Parts.back().size() + 1, Text.size()));
  }
  return Parts;
}

namespace {

struct Expander {
  bool expand(Words Text, std::vector<Word> &Out);
  bool substitute(const MacroInfo &Macro, Words Arguments,
                  std::vector<Word> &Out);
  Word wordOf(const Token &Tok) const;

  Preprocessor &PP;
  std::vector<SourceLocation> &Used;
  std::vector<SourceLocation> &Carriers;
  llvm::SmallVector<const MacroInfo *, 8> Active;
  unsigned Budget = limits::WrapperTokens;
};

} // namespace

Word Expander::wordOf(const Token &Tok) const {
  if (!Tok.is(tok::numeric_constant))
    return {Tok.getKind(), nameOf(Tok)};
  return {Tok.getKind(),
          {PP.getSourceManager().getCharacterData(Tok.getLocation()),
           Tok.getLength()}};
}

bool Expander::substitute(const MacroInfo &Macro, Words Arguments,
                          std::vector<Word> &Out) {
  llvm::SmallVector<Words, 4> Parts = splitArguments(Arguments);
  if (Macro.isVariadic() && Parts.size() > Macro.getNumParams())
    Parts[Macro.getNumParams() - 1] =
        Words(Parts[Macro.getNumParams() - 1].begin(), Arguments.end());
  Parts.resize(Macro.getNumParams());
  const ArrayRef<Token> Body = Macro.tokens();
  for (size_t Index = 0; Index < Body.size(); ++Index) {
    const Token &Tok = Body[Index];
    const int Parameter = Tok.is(tok::identifier)
                              ? Macro.getParameterNum(Tok.getIdentifierInfo())
                              : -1;
    if (Tok.is(tok::hash)) {
      Out.push_back({tok::string_literal, "", Word::TextOfArgument});
      ++Index;
    } else if (Tok.is(tok::hashhash)) {
      // A pasted name keeps its first part, which is enough to follow it.
      Index += Body[Index - 1].isNot(tok::comma);
    } else if (Parameter < 0) {
      Out.push_back(wordOf(Tok));
    } else if (!expand(Parts[Parameter], Out)) {
      return false;
    }
  }
  return true;
}

bool Expander::expand(Words Text, std::vector<Word> &Out) {
  for (size_t Index = 0; Index < Text.size(); ++Index) {
    if (Budget-- == 0)
      return false;
    const Word &W = Text[Index];
    const MacroInfo *Macro = W.is(tok::identifier) && W.Text != "assert"
                                 ? PP.getMacroInfo(PP.getIdentifierInfo(W.Text))
                                 : nullptr;
    const bool HasArguments =
        Index + 1 < Text.size() && Text[Index + 1].is(tok::l_paren);
    if (Macro && Macro->isBuiltinMacro()) {
      Out.push_back({tok::string_literal});
      continue;
    }
    if (!Macro || llvm::is_contained(Active, Macro) ||
        (Macro->isFunctionLike() && !HasArguments)) {
      Out.push_back(W);
      continue;
    }
    Words Arguments;
    if (Macro->isFunctionLike()) {
      const size_t Close = closerOf(Text, Index + 1);
      Arguments = Text.slice(Index + 2, Close - Index - 2);
      Index = Close;
    }
    Used.push_back(Macro->getDefinitionLoc());
    if (llvm::any_of(Arguments.take_front(findOutside(Arguments, tok::comma)),
                     [](const Word &Each) { return Each.Is == Word::Status; }))
      Carriers.push_back(Macro->getDefinitionLoc());
    std::vector<Word> Body;
    if (!substitute(*Macro, Arguments, Body))
      return false;
    // An alias for a function-like macro takes its arguments from what follows.
    if (Macro->isObjectLike() && Body.size() == 1 && HasArguments) {
      const size_t Close = std::min(closerOf(Text, Index + 1), Text.size() - 1);
      llvm::append_range(Body, Text.slice(Index + 1, Close - Index));
      Index = Close;
    }
    Active.push_back(Macro);
    if (!expand(Body, Out))
      return false;
    Active.pop_back();
  }
  return true;
}

std::optional<std::vector<Word>>
expandMacro(Preprocessor &PP, StringRef Name, ArrayRef<Word::Role> Arguments,
            std::vector<SourceLocation> &Used,
            std::vector<SourceLocation> &Carriers) {
  std::vector<Word> Use = {{tok::identifier, Name}, {tok::l_paren}};
  llvm::interleave(
      Arguments,
      [&](Word::Role Role) { Use.push_back({tok::unknown, "", Role}); },
      [&] { Use.push_back({tok::comma}); });
  Use.push_back({tok::r_paren});
  if (PP.getMacroInfo(PP.getIdentifierInfo(Name))->isObjectLike())
    Use.resize(1);
  std::vector<Word> Out;
  if (!Expander{PP, Used, Carriers}.expand(Use, Out))
    return std::nullopt;
  return Out;
}

} // namespace cudatidy
