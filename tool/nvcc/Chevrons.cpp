// Editors that take CUDA for C++ space out a launch's chevrons. nvcc accepts
// that, while Clang drops the statement.

#include "matchers/base/RawLexer.h"
#include "tool/nvcc/Dialect.h"

using llvm::StringRef;
namespace tok = clang::tok;

namespace cudatidy {

/// Spares nearly every file the lexer.
static bool mayHaveLaunch(StringRef Source) {
  for (size_t At = Source.find('<'); At != StringRef::npos;
       At = Source.find('<', At + 1)) {
    StringRef Rest = Source.substr(At + 1).ltrim();
    if (Rest.consume_front("<") && Rest.ltrim().starts_with("<"))
      return true;
  }
  return false;
}

/// Consumes the tokens that are made of Chevron, and gives each one's offset.
static llvm::SmallVector<size_t> takeRun(RawLexer &Tokens, char Chevron) {
  llvm::SmallVector<size_t> Offsets;
  for (; !Tokens.atEnd() &&
         Tokens.spelling().find_first_not_of(Chevron) == StringRef::npos;
       Tokens.advance())
    for (size_t Index = 0; Index != Tokens.spelling().size(); ++Index)
      Offsets.push_back(Tokens.offset() + Index);
  return Offsets;
}

/// Consumes a launch's configuration, and gives the chevrons that close it.
static llvm::SmallVector<size_t> takeCloser(RawLexer &Tokens) {
  unsigned Depth = 0;
  while (!Tokens.atEnd() && !Tokens.is(tok::semi)) {
    llvm::SmallVector<size_t> Run = takeRun(Tokens, '>');
    if (Run.size() >= 3 && Depth == 0) {
      Run.erase(Run.begin(), Run.end() - 3);
      return Run;
    }
    Depth += Tokens.is(tok::l_paren);
    Depth -= Tokens.is(tok::r_paren);
    Tokens.advance();
  }
  return {};
}

/// Moves the three chevrons together, to the left or the right of the blanks
/// that lie between them.
static void join(std::string &Text, llvm::ArrayRef<size_t> Offsets) {
  const char Chevron = Text[Offsets.front()];
  const StringRef Stretch =
      StringRef(Text).slice(Offsets.front(), Offsets.back() + 1);
  std::string Blanks = Stretch.str();
  llvm::erase(Blanks, Chevron);
  if (Stretch.size() == Blanks.size() + 3)
    Text.replace(Offsets.front(), Stretch.size(),
                 Chevron == '<' ? "<<<" + Blanks : Blanks + ">>>");
}

std::optional<std::string> joinChevrons(StringRef Source) {
  if (!mayHaveLaunch(Source))
    return std::nullopt;
  std::string Text = Source.str();
  for (RawLexer Tokens(Source); !Tokens.atEnd();) {
    const bool IsOperator = Tokens.spelling() == "operator";
    Tokens.advance();
    const llvm::SmallVector<size_t> Opener = takeRun(Tokens, '<');
    if (IsOperator || Opener.size() != 3)
      continue;
    join(Text, Opener);
    if (const auto Closer = takeCloser(Tokens); !Closer.empty())
      join(Text, Closer);
  }
  if (Text == Source)
    return std::nullopt;
  return Text;
}

} // namespace cudatidy
