#include "matchers/resources/Blocks.h"
#include "matchers/summary/Terms.h"
#include "clang/Basic/Builtins.h"

using namespace clang;

namespace cudatidy {

const Expr *conditionOf(const CFGBlock &Block) {
  const bool IsTwoWay = Block.succ_size() == 2 &&
                        Block.getTerminator().isStmtBranch() &&
                        Block.getTerminatorCondition() &&
                        !isa<SwitchStmt>(Block.getTerminatorStmt());
  return IsTwoWay ? Block.getLastCondition() : nullptr;
}

static bool holdsForZero(BinaryOperatorKind Operator, int64_t Right) {
  switch (Operator) {
  case BO_EQ:
    return Right == 0;
  case BO_LT:
    return Right > 0;
  case BO_LE:
    return Right >= 0;
  default:
    return !holdsForZero(BinaryOperator::negateComparisonOp(Operator), Right);
  }
}

/// What Condition tests, and whether it holds if that is zero.
static std::pair<const Expr *, bool> dissect(const Expr *Condition,
                                             const ASTContext &Context) {
  Condition = Condition->IgnoreParenCasts();
  if (const auto *Not = dyn_cast<UnaryOperator>(Condition);
      Not && Not->getOpcode() == UO_LNot) {
    const auto [Subject, Holds] = dissect(Not->getSubExpr(), Context);
    return {Subject, !Holds};
  }
  if (const auto *Call = dyn_cast<CallExpr>(Condition);
      Call && Call->getBuiltinCallee() == Builtin::BI__builtin_expect)
    return dissect(Call->getArg(0), Context);
  if (const auto *Binary = dyn_cast<BinaryOperator>(Condition);
      Binary && (Binary->isEqualityOp() || Binary->isRelationalOp())) {
    if (const auto Right = constantOf(Binary->getRHS(), Context))
      return {Binary->getLHS()->IgnoreParenCasts(),
              holdsForZero(Binary->getOpcode(), *Right)};
    if (const auto Left = constantOf(Binary->getLHS(), Context))
      return {
          Binary->getRHS()->IgnoreParenCasts(),
          holdsForZero(BinaryOperator::reverseComparisonOp(Binary->getOpcode()),
                       *Left)};
  }
  return {Condition, false};
}

constexpr int64_t FreeVisits = 1 << 18;
constexpr int64_t VisitsPerBlock = 128;

Blocks::Blocks(const CFG &Graph, const ASTContext &Context)
    : Graph(Graph), Order(&Graph),
      Budget(FreeVisits + VisitsPerBlock * Graph.size()) {
  for (const CFGBlock *Block : Order) {
    for (const auto [Index, Element] : llvm::enumerate(*Block)) {
      const std::optional<CFGStmt> Statement = Element.getAs<CFGStmt>();
      if (!Statement)
        continue;
      // The graph splits `int a, b;` into statements of its own making.
      const void *Origin = Statement->getStmt();
      if (const auto *Declaration = dyn_cast<DeclStmt>(Statement->getStmt()))
        Origin = dyn_cast<VarDecl>(*Declaration->decl_begin());
      Positions.try_emplace(Origin, Position{Block, unsigned(Index)});
    }
    if (const Expr *Condition = conditionOf(*Block)) {
      const auto [Subject, Holds] = dissect(Condition, Context);
      Tests[Block] = {Subject, Block->succ_begin()[Holds ? 1 : 0]};
    }
  }
}

std::optional<Position> Blocks::positionOf(const void *Origin) const {
  const auto Found = Positions.find(Origin);
  return Found == Positions.end() ? std::nullopt : std::optional(Found->second);
}

std::optional<ZeroTest> Blocks::zeroTestOf(const CFGBlock &Block) const {
  const auto Found = Tests.find(&Block);
  return Found == Tests.end() ? std::nullopt : std::optional(Found->second);
}

} // namespace cudatidy
