// Whether a name can be relied on at a place, in any unit that holds the place.

#ifndef CUDA_TIDY_MATCHERS_AST_VISIBILITY_H
#define CUDA_TIDY_MATCHERS_AST_VISIBILITY_H

#include "matchers/ast/Outline.h"
#include "llvm/ADT/DenseSet.h"
#include <map>

namespace clang {
class FileEntry;
} // namespace clang

namespace cudatidy {

struct ParsedUnit;

class Visibility {
public:
  explicit Visibility(ParsedUnit &U) : U(U) {}

  /// In the main file, what comes earlier is visible. In a header, only what
  /// that header defines or includes: its other includers may lack the rest.
  bool isVisible(clang::SourceLocation Declared, clang::SourceLocation Place);

private:
  clang::FileID resolve(clang::FileID Includer, llvm::StringRef Operand);
  /// The files that an include brings, by the place of the directive.
  const llvm::DenseSet<const clang::FileEntry *> &
  filesOf(clang::FileID Includer, const Outline::Directive &Include);

  ParsedUnit &U;

  llvm::DenseMap<const clang::FileEntry *, clang::FileID> Ids;
  std::map<const Outline::Directive *, llvm::DenseSet<const clang::FileEntry *>>
      Closures;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_AST_VISIBILITY_H
