// The tokens and directives of a text that is not preprocessed.

#ifndef CUDA_TIDY_MATCHERS_BASE_RAWLEXER_H
#define CUDA_TIDY_MATCHERS_BASE_RAWLEXER_H

#include "clang/Lex/Lexer.h"

namespace cudatidy {

/// A line that starts with `#`. Clang's dependency scanner leaves out most
/// pragmas and the conditionals that hold only code, so it cannot serve.
struct Directive {
  /// Such as "include" or "ifdef".
  llvm::StringRef Kind;
  /// From the next token to the last one on the line.
  llvm::StringRef Operand;
  unsigned Begin = 0;
  /// The start of the next line.
  unsigned End = 0;

  bool opensBranch() const { return Kind.starts_with("if"); }
  /// `#else` and each kind of `#elif`.
  bool changesBranch() const { return Kind.starts_with("el"); }
  bool closesBranch() const { return Kind == "endif"; }
};

class RawLexer {
public:
  /// Reads a copy of Source, as C++.
  explicit RawLexer(llvm::StringRef Source);
  /// Reads Buffer, which a null character must follow, from Offset on, as C++.
  RawLexer(llvm::StringRef Buffer, unsigned Offset);
  /// Reads a file of a unit. Only then do tokens have locations.
  RawLexer(const clang::SourceManager &Sources,
           const clang::LangOptions &Language, clang::FileID File,
           unsigned Offset = 0, bool KeepsComments = false);

  void advance() { Lexer.LexFromRawLexer(Current); }
  const clang::Token &token() const { return Current; }
  bool atEnd() const { return is(clang::tok::eof); }
  bool is(clang::tok::TokenKind Kind) const { return Current.is(Kind); }
  bool startsLine() const { return Current.isAtStartOfLine(); }
  size_t offset() const {
    return Lexer.getBufferLocation() - Text.data() - Current.getLength();
  }
  llvm::StringRef spelling() const {
    return Text.substr(offset(), Current.getLength());
  }

  /// Consumes the directive that starts at the token, if one does.
  std::optional<Directive> takeDirective();

private:
  std::string Copy;
  llvm::StringRef Text;
  clang::Lexer Lexer;
  clang::Token Current;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_BASE_RAWLEXER_H
