#include "matchers/resources/Leaks.h"
#include "matchers/summary/Terms.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cudatidy {

static bool anyStatement(const CFGBlock &Block,
                         llvm::function_ref<bool(const Stmt *)> Test) {
  return llvm::any_of(Block, [&](const CFGElement &Element) {
    const std::optional<CFGStmt> Statement = Element.getAs<CFGStmt>();
    return Statement && Test(Statement->getStmt());
  });
}

Leaks::Leaks(ParsedUnit &U, Locals &Values, const Guards &Conditions)
    : U(U), Values(Values), Conditions(Conditions) {
  llvm::SmallVector<const CFGBlock *, 16> Work = {
      &Values.blocks().graph().getExit()};
  Returning.insert(Work.front());
  while (!Work.empty()) {
    const CFGBlock *To = Work.pop_back_val();
    for (const CFGBlock *From : To->preds())
      if (From && !Returning.contains(From) && !From->hasNoReturnElement() &&
          failureAfter(*From) != To &&
          !anyStatement(*From, llvm::IsaPred<CXXThrowExpr>)) {
        Returning.insert(From);
        Work.push_back(From);
      }
  }
  Succeeding.insert(&Values.blocks().graph().getEntry());
  for (const CFGBlock *From : Values.blocks().inOrder())
    if (Succeeding.contains(From))
      for (const CFGBlock *To : From->succs())
        if (To != failureAfter(*From))
          Succeeding.insert(To);
}

const CFGBlock *Leaks::failureAfter(const CFGBlock &Block) {
  const std::optional<ZeroTest> Test = Values.blocks().zeroTestOf(Block);
  if (!Test)
    return nullptr;
  // Checking macros often keep the status in an int.
  const VarDecl *Holder = variableOf(Test->Subject);
  const bool IsStatus =
      U.Libraries.statusOf(*Test->Subject) ||
      (Holder && Holder->hasInit() &&
       U.Libraries.statusOf(*Holder->getInit()->IgnoreParenCasts()));
  return IsStatus ? Test->IfNotZero : nullptr;
}

/// Whether the block prints, or returns what looks like an error.
bool Leaks::reportsFailure(const CFGBlock &Block) {
  return anyStatement(Block, [&](const Stmt *S) {
    if (const auto *Call = dyn_cast<CallExpr>(S))
      return U.Callees.of(*Call).is(Trait::Prints);
    const auto *Return = dyn_cast<ReturnStmt>(S);
    const Expr *Result = Return ? Return->getRetValue() : nullptr;
    const auto Number = Result ? constantOf(Result, U.Context) : std::nullopt;
    if (!Number)
      return false;
    const QualType Type = Result->getType();
    return (*Number == 0) == (Type->isBooleanType() || Type->isPointerType());
  });
}

/// Whether a run in which nothing fails is sure to be able to take the edge.
bool Leaks::isOrdinaryEdge(const CFGBlock &From, const CFGBlock &To) {
  if (!Succeeding.contains(&From) || !Returning.contains(&To) ||
      reportsFailure(To))
    return false;
  if (const CFGBlock *Failure = failureAfter(From))
    return Failure != &To;
  return conditionOf(From) && Conditions.isFree(conditionOf(From));
}

/// The condition at the end of Block, if it has an ordinary edge after which
/// no release can follow.
const Expr *Leaks::bypassAfter(const CFGBlock &Block,
                               const BlockSet &Releasing) {
  if (!conditionOf(Block))
    return nullptr;
  const CFGBlock *Kept = Block.succ_begin()[0];
  const CFGBlock *Lost = Block.succ_begin()[1];
  if (!Kept || !Lost || Releasing.contains(Kept) == Releasing.contains(Lost))
    return nullptr;
  if (Releasing.contains(Lost))
    std::swap(Kept, Lost);
  return isOrdinaryEdge(Block, *Lost) ? conditionOf(Block) : nullptr;
}

static const TraceStep *firstChange(ArrayRef<TraceStep> Steps) {
  const TraceStep *Found = llvm::find_if(
      Steps, [](const TraceStep &S) { return S.Sets.has_value(); });
  return Found == Steps.end() ? nullptr : Found;
}

/// The blocks from whose start some path releases what the variable holds.
static std::optional<BlockSet> releasingBlocks(Blocks &Graph,
                                               const Trace &Life) {
  BlockSet Releasing;
  BlockSet Overwriting;
  for (const auto &[Block, Steps] : Life.steps())
    if (const TraceStep *Change = firstChange(Steps))
      (Change->Sets->Is == Value::Released ? Releasing : Overwriting)
          .insert(Block);
  return blocksLeadingTo(Graph, Releasing, Overwriting);
}

/// Whether some path releases the handle after the steps Rest of Block.
static bool mayBeReleased(const CFGBlock &Block, ArrayRef<TraceStep> Rest,
                          const BlockSet &Releasing) {
  if (const TraceStep *Change = firstChange(Rest))
    return Change->Sets->Is == Value::Released;
  return llvm::any_of(Block.succs(), [&](const CFGBlock *To) {
    return Releasing.contains(To);
  });
}

std::vector<Leak> Leaks::of(const VarDecl &Variable) {
  if (Values.escapes(Variable))
    return {};
  const Trace &Life = Values.traceOf(Variable);
  const std::optional<BlockSet> Releasing =
      releasingBlocks(Values.blocks(), Life);
  if (!Releasing)
    return {};

  llvm::MapVector<const Expr *, const Expr *> Bypasses;
  llvm::SmallVector<const CFGBlock *, 16> Forks(Releasing->begin(),
                                                Releasing->end());
  for (const auto &[Block, Steps] : Life.steps()) {
    Forks.push_back(Block);
    for (const auto [Index, Next] : llvm::enumerate(Steps))
      if (Next.Sets && Next.Sets->Is == Value::Created &&
          Returning.contains(Block) &&
          !mayBeReleased(*Block, ArrayRef(Steps).drop_front(Index + 1),
                         *Releasing))
        Bypasses.try_emplace(Next.Sets->Origin, nullptr);
  }
  // In source order, so that the note is the same in every run.
  llvm::sort(Forks, [](const CFGBlock *Left, const CFGBlock *Right) {
    return Left->getBlockID() > Right->getBlockID();
  });
  for (const CFGBlock *Block : Forks)
    if (const Value Held = Life.atEndOf(*Block); Held.Is == Value::Created)
      if (const Expr *Condition = bypassAfter(*Block, *Releasing))
        Bypasses.try_emplace(Held.Origin, Condition);

  llvm::DenseMap<const Expr *, const Expr *> Overwrites;
  for (const Mention &Next : Values.mentionsOf(Variable))
    if (Next.For == Mention::Written)
      Overwrites.try_emplace(Life.before(Next.Changer).Origin, Next.Changer);
  std::vector<Leak> Found;
  for (const auto &[Creation, Bypass] : Bypasses)
    Found.push_back({Creation, Bypass, Overwrites.lookup(Creation)});
  return Found;
}

} // namespace cudatidy
