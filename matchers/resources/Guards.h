// Whether the conditions around a statement may keep it from ever running.

#ifndef CUDA_TIDY_MATCHERS_RESOURCES_GUARDS_H
#define CUDA_TIDY_MATCHERS_RESOURCES_GUARDS_H

#include "matchers/resources/Locals.h"

namespace cudatidy {

class Guards {
public:
  Guards(const Body &Source, Locals &Values, const clang::ASTContext &Context);

  /// Whether S is under a test of a flag that the function sets, or of a type.
  /// Such a test may go the same way on every path, as in `if (created)`.
  bool dependsOnFlag(const clang::Stmt *S) const { return Flagged.contains(S); }
  /// Whether S is under any `if`, `switch` or `?:` that is decided at run time.
  bool isConditional(const clang::Stmt *S) const {
    return Conditional.contains(S);
  }
  /// Whether S is in the body of a `for` or a `while`.
  bool isInLoop(const clang::Stmt *S) const { return Repeated.contains(S); }
  /// Whether Condition may go either way, whatever else the function does: it
  /// is made of constants and of parameters that nothing else tests or changes.
  bool isFree(const clang::Expr *Condition) const {
    return !Bound.contains(Condition);
  }

private:
  llvm::DenseSet<const clang::Stmt *> Flagged;
  llvm::DenseSet<const clang::Stmt *> Conditional;
  llvm::DenseSet<const clang::Stmt *> Repeated;
  llvm::DenseSet<const clang::Stmt *> Bound;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_RESOURCES_GUARDS_H
