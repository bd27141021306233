// Where a function's statements lie in its clang::CFG, and what its edges mean.

#ifndef CUDA_TIDY_MATCHERS_RESOURCES_BLOCKS_H
#define CUDA_TIDY_MATCHERS_RESOURCES_BLOCKS_H

#include "clang/Analysis/Analyses/PostOrderCFGView.h"
#include <optional>

namespace cudatidy {

struct Position {
  const clang::CFGBlock *Block;
  /// Among the block's elements.
  unsigned Index;
};

/// A branch that tells whether something is zero or null.
struct ZeroTest {
  /// Without parentheses and casts.
  const clang::Expr *Subject;
  /// The successor that a zero does not take.
  const clang::CFGBlock *IfNotZero;
};

/// The expression that decides between a block's two successors, or null.
const clang::Expr *conditionOf(const clang::CFGBlock &Block);

class Blocks {
public:
  Blocks(const clang::CFG &Graph, const clang::ASTContext &Context);

  const clang::CFG &graph() const { return Graph; }
  /// The blocks that can run, each before its successors except in loops.
  clang::PostOrderCFGView &inOrder() { return Order; }
  /// Where a statement runs or a variable is declared. Nothing in dead code.
  std::optional<Position> positionOf(const void *Origin) const;
  std::optional<ZeroTest> zeroTestOf(const clang::CFGBlock &Block) const;

  /// Accounts for one visit to a block, and says whether it is allowed. Each
  /// variable is followed by itself, so only this keeps the total linear.
  bool spend() { return Budget-- > 0; }

private:
  const clang::CFG &Graph;
  clang::PostOrderCFGView Order;
  llvm::DenseMap<const void *, Position> Positions;
  llvm::DenseMap<const clang::CFGBlock *, ZeroTest> Tests;
  int64_t Budget;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_RESOURCES_BLOCKS_H
