// Runs AST matchers on one node. A MatchFinder over the whole unit is slow, and
// hasParent() and hasAncestor() would map all of it: ask Body for parents.

#ifndef CUDA_TIDY_MATCHERS_AST_MATCHERS_H
#define CUDA_TIDY_MATCHERS_AST_MATCHERS_H

#include "clang/ASTMatchers/ASTMatchers.h"

namespace cudatidy {

/// What Shape binds at S. Nothing if it does not match, or S is null.
std::optional<clang::ast_matchers::BoundNodes>
matchAt(const clang::ast_matchers::StatementMatcher &Shape,
        const clang::Stmt *S, clang::ASTContext &Context);

/// The node that Shape binds to Name at S, or null.
template <class T>
const T *boundAt(llvm::StringRef Name,
                 const clang::ast_matchers::StatementMatcher &Shape,
                 const clang::Stmt *S, clang::ASTContext &Context) {
  const auto Bound = matchAt(Shape, S, Context);
  return Bound ? Bound->template getNodeAs<T>(Name) : nullptr;
}

/// Matches the expressions that pass Test.
clang::ast_matchers::internal::Matcher<clang::Expr>
satisfies(std::function<bool(const clang::Expr &)> Test);

/// Matches what is Inner or has it somewhere below.
clang::ast_matchers::StatementMatcher
isOrHolds(const clang::ast_matchers::StatementMatcher &Inner);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_AST_MATCHERS_H
