#include "matchers/base/RawLexer.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/TargetParser/Triple.h"

using namespace clang;

namespace cudatidy {

static const LangOptions &cxxOptions() {
  static const LangOptions Options = [] {
    LangOptions Cxx;
    std::vector<std::string> Includes;
    LangOptions::setLangDefaults(Cxx, Language::CXX, llvm::Triple(), Includes);
    return Cxx;
  }();
  return Options;
}

RawLexer::RawLexer(StringRef Source)
    : Copy(Source), Text(Copy), Lexer(SourceLocation(), cxxOptions(),
                                      Text.begin(), Text.begin(), Text.end()) {
  advance();
}

RawLexer::RawLexer(StringRef Buffer, unsigned Offset)
    : Text(Buffer), Lexer(SourceLocation(), cxxOptions(), Text.begin(),
                          Text.substr(Offset).begin(), Text.end()) {
  advance();
}

RawLexer::RawLexer(const SourceManager &Sources, const LangOptions &Language,
                   FileID File, unsigned Offset, bool KeepsComments)
    : Text(Sources.getBufferData(File)),
      Lexer(Sources.getLocForStartOfFile(File), Language, Text.begin(),
            Text.substr(Offset).begin(), Text.end()) {
  Lexer.SetCommentRetentionState(KeepsComments);
  advance();
}

std::optional<Directive> RawLexer::takeDirective() {
  if (!is(tok::hash) || !startsLine())
    return std::nullopt;
  Directive Line = {.Begin = static_cast<unsigned>(offset())};
  Lexer.setParsingPreprocessorDirective(true);
  advance();
  if (is(tok::raw_identifier)) {
    Line.Kind = spelling();
    advance();
  }
  for (const size_t First = offset(); !is(tok::eod) && !atEnd(); advance())
    Line.Operand = Text.slice(First, offset() + Current.getLength());
  Line.End = std::min(Text.find('\n', offset()), Text.size() - 1) + 1;
  advance();
  return Line;
}

} // namespace cudatidy
