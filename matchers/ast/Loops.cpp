#include "matchers/ast/Loops.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Analysis/CFG.h"

using namespace clang;

namespace cudatidy {

static bool testsFirst(const Stmt *S) {
  return isa_and_nonnull<ForStmt, CXXForRangeStmt, WhileStmt>(S);
}

Loops::Loops(const Body &Source, const CFG &Blocks) : Source(Source) {
  for (const CFGBlock *Block : Blocks) {
    if (testsFirst(Block->getLoopTarget()) && !Block->succ_empty())
      if (const CFGBlock *Head = *Block->succ_begin())
        Heads[Head] = Block->getLoopTarget();
    if (testsFirst(Block->getTerminatorStmt()) && Block->succ_size() == 2)
      Exits[Block->getTerminatorStmt()] = Block->succ_begin()[1];
  }
}

const Stmt *Loops::leftBy(const CFGBlock &From, const CFGBlock &To) const {
  // The left side of && leaves the loop as well.
  const Stmt *Test = From.getTerminatorStmt();
  while (isa_and_nonnull<Expr>(Test) && !Source.isStatement(Test))
    Test = Source.parent(Test);
  return Test && Exits.lookup(Test) == &To ? Test : nullptr;
}

std::optional<LoopBound> boundOf(const Stmt *Loop, const ASTContext &Context) {
  const auto *Counting = dyn_cast<ForStmt>(Loop);
  const auto *Test = Counting
                         ? dyn_cast_or_null<BinaryOperator>(Counting->getCond())
                         : nullptr;
  if (!Test || Test->getOpcode() != BO_LT ||
      constantOf(Test->getRHS(), Context))
    return std::nullopt;
  const VarDecl *Counter = variableOf(Test->getLHS());
  const VarDecl *Limit = variableOf(Test->getRHS());
  const auto *Declaration = dyn_cast_or_null<DeclStmt>(Counting->getInit());
  if (!Counter || !Limit || !Counter->hasInit() || !Declaration ||
      !llvm::is_contained(Declaration->decls(), Counter))
    return std::nullopt;
  const std::optional<int64_t> Start = constantOf(Counter->getInit(), Context);
  return Start ? std::optional(LoopBound{*Start, Limit}) : std::nullopt;
}

} // namespace cudatidy
