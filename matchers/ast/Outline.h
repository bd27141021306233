// What a file's text shows before preprocessing, in every configuration.

#ifndef CUDA_TIDY_MATCHERS_AST_OUTLINE_H
#define CUDA_TIDY_MATCHERS_AST_OUTLINE_H

#include "matchers/base/RawLexer.h"
#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/StringMap.h"
#include <vector>

namespace clang {
class LangOptions;
class SourceManager;
} // namespace clang

namespace cudatidy {

struct Outline {
  Outline(clang::FileID File, const clang::SourceManager &Sources,
          const clang::LangOptions &Language);

  struct Directive : cudatidy::Directive {
    /// The end of the conditional branch that holds it, or of the file. An
    /// include guard does not count.
    unsigned Until = 0;
  };

  /// `NAME(`, outside a directive.
  struct Use {
    unsigned Offset = 0;
    /// The identifier that its first argument starts with, if any.
    llvm::StringRef Argument;
  };

  /// The directives that start in [Begin, End).
  llvm::ArrayRef<Directive> directivesIn(unsigned Begin, unsigned End) const;
  llvm::ArrayRef<Use> usesOf(llvm::StringRef Name) const;

  llvm::StringRef Text;
  std::vector<Directive> Directives;
  llvm::StringMap<std::vector<Use>> Uses;
  /// Where the first token outside a directive is.
  unsigned StartOfCode = 0;
  /// The end of the leading part that has only directives and simple
  /// declarations.
  unsigned EndOfHead = 0;
  /// Whether most blocks of branches and loops open on a line of their own.
  bool BracesStandAlone = false;
  /// That of the first block whose lines are indented.
  llvm::StringRef Indent = "  ";

private:
  void matchConditionals(unsigned EndOfCode);
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_AST_OUTLINE_H
