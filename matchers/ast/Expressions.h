// What an expression names, and what it is worth.

#ifndef CUDA_TIDY_MATCHERS_AST_EXPRESSIONS_H
#define CUDA_TIDY_MATCHERS_AST_EXPRESSIONS_H

#include "clang/AST/Expr.h"
#include "llvm/ADT/FoldingSet.h"
#include <optional>

namespace cudatidy {

/// The value of an integer or null pointer constant.
std::optional<int64_t> constantOf(const clang::Expr *E,
                                  const clang::ASTContext &Context);

/// The variable that E names, under any parentheses and implicit casts.
const clang::VarDecl *variableOf(const clang::Expr *E);

/// What S assigns to, increments or decrements, or null.
const clang::Expr *changedBy(const clang::Stmt *S);

/// The variable x of `&x`, under any casts, or null.
const clang::VarDecl *addressedBy(const clang::Expr *E);

/// The arguments of a call or a constructor call, without the object.
llvm::ArrayRef<const clang::Expr *> argumentsOf(const clang::Expr *E);

/// Equal for expressions that are the same but for white space and the casts
/// and parentheses around them, such as `a[i + 1]` and `(void *)a[i+1]`.
using Fingerprint = llvm::FoldingSetNodeID;
Fingerprint fingerprintOf(const clang::Expr *E,
                          const clang::ASTContext &Context);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_AST_EXPRESSIONS_H
