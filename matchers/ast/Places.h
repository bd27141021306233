// From Clang's locations to the places that users wrote.

#ifndef CUDA_TIDY_MATCHERS_AST_PLACES_H
#define CUDA_TIDY_MATCHERS_AST_PLACES_H

#include "clang-tidy/NoLintDirectiveHandler.h"
#include "matchers/base/Finding.h"
#include "clang/Basic/Diagnostic.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/DenseMap.h"

namespace cudatidy {

class Places {
public:
  Places(clang::SourceManager &Sources, const clang::LangOptions &Language);

  /// Where the user wrote Loc: in a macro's argument, or else at its use.
  Location of(clang::SourceLocation Loc);
  Symbol pathOf(clang::FileID File);
  /// The text of Range, or nothing if it is not one stretch of one file.
  llvm::StringRef textOf(clang::SourceRange Range) const;

  /// Whether a NOLINT comment covers Loc, at a macro's use or in its body.
  bool isSilenced(Check Id, clang::SourceLocation Loc);

private:
  clang::SourceManager &Sources;
  const clang::LangOptions &Language;
  llvm::DenseMap<clang::FileID, Symbol> Paths;

  // clang-tidy's handler takes the location from a diagnostic.
  clang::DiagnosticOptions Options;
  clang::DiagnosticsEngine Engine;
  clang::tidy::NoLintDirectiveHandler NoLint;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_AST_PLACES_H
