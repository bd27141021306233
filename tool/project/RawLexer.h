// Tokens of a text that is not preprocessed.

#ifndef CUDA_TIDY_TOOL_PROJECT_RAWLEXER_H
#define CUDA_TIDY_TOOL_PROJECT_RAWLEXER_H

#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"
#include "llvm/TargetParser/Triple.h"

namespace cudatidy {

class RawLexer {
public:
  explicit RawLexer(llvm::StringRef Source)
      : Text(Source), Lexer(clang::SourceLocation(), options(), Text.data(),
                            Text.data(), Text.data() + Text.size()) {
    advance();
  }

  void advance() { Lexer.LexFromRawLexer(Current); }
  bool atEnd() const { return is(clang::tok::eof); }
  bool is(clang::tok::TokenKind Kind) const { return Current.is(Kind); }
  bool startsLine() const { return Current.isAtStartOfLine(); }
  size_t offset() const {
    return Lexer.getBufferLocation() - Text.data() - Current.getLength();
  }
  llvm::StringRef spelling() const {
    return llvm::StringRef(Text).substr(offset(), Current.getLength());
  }

private:
  static const clang::LangOptions &options() {
    static const clang::LangOptions Options = [] {
      clang::LangOptions Cxx;
      std::vector<std::string> Includes;
      clang::LangOptions::setLangDefaults(Cxx, clang::Language::CXX,
                                          llvm::Triple(), Includes);
      return Cxx;
    }();
    return Options;
  }

  /// A copy, since the lexer needs a null at the end.
  std::string Text;
  clang::Lexer Lexer;
  clang::Token Current;
};

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_PROJECT_RAWLEXER_H
