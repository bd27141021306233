#include "matchers/ast/Expressions.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cudatidy {

std::optional<int64_t> constantOf(const Expr *E, const ASTContext &Context) {
  if (E->isInstantiationDependent() || E->containsErrors() ||
      E->getType().isNull())
    return std::nullopt;
  if (E->getType()->isPointerType() || E->getType()->isNullPtrType()) {
    const Expr *Bare = E->IgnoreParenCasts();
    const auto *Literal = dyn_cast<IntegerLiteral>(Bare);
    if (isa<CXXNullPtrLiteralExpr, GNUNullExpr>(Bare) ||
        (Literal && Literal->getValue().isZero()))
      return 0;
    return std::nullopt;
  }
  Expr::EvalResult Result;
  if (!E->getType()->isIntegralOrEnumerationType() ||
      !E->EvaluateAsInt(Result, Context))
    return std::nullopt;
  return Result.Val.getInt().tryExtValue();
}

const VarDecl *variableOf(const Expr *E) {
  const auto *Name =
      E ? dyn_cast<DeclRefExpr>(E->IgnoreParenImpCasts()) : nullptr;
  return Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
}

const Expr *changedBy(const Stmt *S) {
  if (const auto *Store = dyn_cast<BinaryOperator>(S))
    return Store->isAssignmentOp() ? Store->getLHS() : nullptr;
  const auto *Update = dyn_cast<UnaryOperator>(S);
  return Update && Update->isIncrementDecrementOp() ? Update->getSubExpr()
                                                    : nullptr;
}

const VarDecl *addressedBy(const Expr *E) {
  const auto *Address = dyn_cast<UnaryOperator>(E->IgnoreParenCasts());
  return Address && Address->getOpcode() == UO_AddrOf
             ? variableOf(Address->getSubExpr())
             : nullptr;
}

ArrayRef<const Expr *> argumentsOf(const Expr *E) {
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(E))
    return {Construct->getArgs(), Construct->getNumArgs()};
  const auto *Call = cast<CallExpr>(E);
  const ArrayRef<const Expr *> All(Call->getArgs(), Call->getNumArgs());
  const bool HasObject =
      isa<CXXOperatorCallExpr>(Call) &&
      isa_and_nonnull<CXXMethodDecl>(Call->getDirectCallee());
  return All.drop_front(HasObject && !All.empty());
}

Fingerprint fingerprintOf(const Expr *E, const ASTContext &Context) {
  Fingerprint Made;
  E->IgnoreParenCasts()->Profile(Made, Context, /*Canonical=*/true);
  return Made;
}

} // namespace cudatidy
