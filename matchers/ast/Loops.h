// Where a function's loops start and end in its clang::CFG.

#ifndef CUDA_TIDY_MATCHERS_AST_LOOPS_H
#define CUDA_TIDY_MATCHERS_AST_LOOPS_H

#include "matchers/ast/Body.h"

namespace clang {
class CFGBlock;
} // namespace clang

namespace cudatidy {

/// Of the loops that test before their first round.
class Loops {
public:
  Loops(const Body &Source, const clang::CFG &Blocks);

  /// The loop whose test begins with the block, or null.
  const clang::Stmt *startedAt(const clang::CFGBlock &Head) const {
    return Heads.lookup(&Head);
  }
  /// The loop that the edge leaves because its test has failed, or null.
  const clang::Stmt *leftBy(const clang::CFGBlock &From,
                            const clang::CFGBlock &To) const;

private:
  const Body &Source;
  llvm::DenseMap<const clang::CFGBlock *, const clang::Stmt *> Heads;
  llvm::DenseMap<const clang::Stmt *, const clang::CFGBlock *> Exits;
};

/// Of `for (int i = Start; i < Limit; ...)`.
struct LoopBound {
  int64_t Start;
  const clang::VarDecl *Limit;
};
std::optional<LoopBound> boundOf(const clang::Stmt *Loop,
                                 const clang::ASTContext &Context);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_AST_LOOPS_H
