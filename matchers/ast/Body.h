// One function's statements, with what surrounds each of them.

#ifndef CUDA_TIDY_MATCHERS_AST_BODY_H
#define CUDA_TIDY_MATCHERS_AST_BODY_H

#include "matchers/ast/Expressions.h"
#include "matchers/base/Limits.h"
#include "clang/AST/Decl.h"
#include "clang/AST/Expr.h"
#include "llvm/ADT/DenseMap.h"
#include <memory>
#include <vector>

namespace clang {
class CFG;
} // namespace clang

namespace cudatidy {

/// What becomes of an expression's value.
enum class ValueUse : uint8_t {
  Used,
  Discarded,
  /// Cast to void or assigned to std::ignore.
  DroppedOnPurpose,
};

/// The body of a lambda belongs to the lambda's own Body.
class Body {
public:
  explicit Body(const clang::FunctionDecl &Function);
  /// One statement of Function, as if it were a function whose parameter is
  /// the expression Hole, if there is one. What is inside Hole is left out.
  Body(const clang::FunctionDecl &Function, const clang::Stmt &Excerpt,
       const clang::Expr *Hole);
  ~Body();

  const clang::FunctionDecl &function() const { return Function; }
  bool isExcerpt() const { return Excerpt != nullptr; }
  const clang::Expr *hole() const { return Hole; }
  /// Whether S, an element of cfg(), only serves to work out the hole.
  bool isInHole(const clang::Stmt *S) const {
    return Hole &&
           (S == Hole || (llvm::isa<clang::Expr>(S) && !Parents.contains(S)));
  }
  /// Parents before children, in source order. Operands that are never
  /// evaluated are left out.
  llvm::ArrayRef<const clang::Stmt *> statements() const { return Statements; }
  template <class T> auto all() const {
    return llvm::map_range(
        llvm::make_filter_range(Statements, llvm::IsaPred<T>),
        [](const clang::Stmt *S) { return llvm::cast<T>(S); });
  }

  const clang::Stmt *parent(const clang::Stmt *S) const {
    return Parents.lookup(S);
  }
  /// The outermost expression that only wraps E in parentheses, temporaries
  /// and implicit conversions.
  const clang::Expr *wrapped(const clang::Expr *E) const;
  /// The statement or expression that consumes wrapped(E).
  const clang::Stmt *user(const clang::Expr *E) const {
    return parent(wrapped(E));
  }
  /// As wrapped(), and further through negations, casts and comparisons with a
  /// constant.
  const clang::Expr *truthOf(const clang::Expr *E) const;

  /// Whether S stands where a statement does, and not as an operand or in the
  /// head of a loop or branch.
  bool isStatement(const clang::Stmt *S) const;
  /// The innermost statement that is or holds S, or null.
  const clang::Stmt *statementOf(const clang::Stmt *S) const;
  /// The statements after S in its block.
  llvm::ArrayRef<const clang::Stmt *> following(const clang::Stmt *S) const;
  bool contains(const clang::Stmt *Outer, const clang::Stmt *Inner) const;
  /// Whether E is the call that the compiler makes of a launch's `<<<...>>>`.
  bool configuresLaunch(const clang::Expr *E) const;
  ValueUse useOf(const clang::Expr *E) const;

  /// With every expression and destructor call as an element. Null if the body
  /// is too broken to have one.
  const clang::CFG *cfg() const;

  /// Whether it is short enough for a wrapper, and takes few enough arguments.
  bool mayBeWrapper() const {
    return Statements.size() <= limits::WrapperStatements &&
           (Excerpt || Function.getNumParams() <= limits::WrapperParameters);
  }
  /// Whether the body is compiled for the GPU, and perhaps for the host too.
  bool runsOnDevice() const;
  /// Whether an exception that leaves the body terminates the program.
  bool isNoThrow() const;

private:
  void add(const clang::Stmt *Root);

  const clang::FunctionDecl &Function;
  const clang::Stmt *Excerpt = nullptr;
  const clang::Expr *Hole = nullptr;
  std::vector<const clang::Stmt *> Statements;
  llvm::DenseMap<const clang::Stmt *, const clang::Stmt *> Parents;
  mutable std::optional<std::unique_ptr<clang::CFG>> Graph;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_AST_BODY_H
