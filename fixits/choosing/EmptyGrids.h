// A launch on empty input is rejected, and so does nothing. With a check it
// would fail, unless a guard skips it.

#ifndef CUDA_TIDY_FIXITS_CHOOSING_EMPTYGRIDS_H
#define CUDA_TIDY_FIXITS_CHOOSING_EMPTYGRIDS_H

#include "matchers/ast/ParsedUnit.h"

namespace clang {
class CUDAKernelCallExpr;
} // namespace clang

namespace cudatidy {

/// For one function.
class EmptyGrids {
public:
  EmptyGrids(ParsedUnit &U, const Body &Source);
  const Body &body() const { return Source; }

  /// A number that is positive whenever there is work.
  struct Count {
    const clang::Expr *Value;
    /// If Value is a dim3, "x", "y" or "z".
    llvm::StringRef Axis;
  };
  using Counts = llvm::SmallVector<Count, 2>;

  /// The launch does nothing unless all of these are positive. None if it is
  /// never empty. A grid of `n / 256` gives n, so that its check still reports
  /// the work that is dropped.
  Counts countsOf(const clang::CUDAKernelCallExpr &Launch);
  /// Whether the count is still the same after the launch.
  bool survives(const clang::CUDAKernelCallExpr &Launch,
                const Count &Each) const;
  /// Whether E can be evaluated once more, or not at all, to the same effect.
  bool isPure(const clang::Stmt *E, unsigned Depth = 0);

private:
  struct Needs {
    Counts Positive;
    bool RoundsDown = false;
  };
  Needs ofNumber(const clang::Expr *E, unsigned Depth);
  Needs ofQuotient(const clang::BinaryOperator &Division, unsigned Depth);
  Needs ofAxis(const clang::Expr *E, unsigned Axis, unsigned Depth);
  Needs orElse(const Needs &Defined, Count Named) const;
  bool isConstant(const clang::Expr *E);
  bool isFixed(const clang::VarDecl *Variable) const;
  bool isTestedBefore(const clang::Stmt *Launch, const Count &Wanted) const;

  ParsedUnit &U;
  const Body &Source;
  /// What may change each variable: a store, or any use that is not a read.
  llvm::DenseMap<const clang::VarDecl *,
                 llvm::SmallVector<const clang::Stmt *, 1>>
      Changes;
  /// The conditions of the `if`s that leave their block, by what they test.
  std::map<Fingerprint, std::vector<const clang::IfStmt *>> Exits;
};

} // namespace cudatidy

#endif // CUDA_TIDY_FIXITS_CHOOSING_EMPTYGRIDS_H
