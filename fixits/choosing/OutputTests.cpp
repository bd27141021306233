#include "fixits/choosing/OutputTests.h"
#include "matchers/ast/Matchers.h"
#include "matchers/base/Walk.h"
#include "clang/Analysis/CFG.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace cudatidy {

std::optional<Output> outputOf(const Expr *Argument, ASTContext &Context) {
  const auto Writable =
      unless(hasType(hasCanonicalType(pointsTo(isConstQualified()))));
  const auto Address = ignoringParenCasts(
      unaryOperator(hasOperatorName("&"),
                    hasUnaryOperand(ignoringParens(expr().bind("named")))));
  const QualType Type = Argument->getType();
  if (!matchAt(expr(Writable), Argument, Context))
    return std::nullopt;
  const auto *Named = boundAt<Expr>("named", expr(Address), Argument, Context);
  if (!Named)
    return Type->isPointerType() && Type->getPointeeType()->isPointerType()
               ? std::optional(Output{Argument->IgnoreParenCasts(), true})
               : std::nullopt;
  // Data that is copied back, or a struct, tells of a failure only against a
  // value that was set before.
  const auto Preset =
      declRefExpr(to(varDecl(hasInitializer(unless(cxxConstructExpr())))));
  if ((Type->isVoidPointerType() || Named->getType()->isRecordType()) &&
      !matchAt(Preset, Named, Context))
    return std::nullopt;
  return Output{Named, false};
}

OutputTests::OutputTests(ParsedUnit &U, const Body &Source)
    : U(U), Source(Source) {
  if (!Source.cfg())
    return;
  for (const CFGBlock *Block : *Source.cfg())
    for (const auto [Index, Element] : llvm::enumerate(*Block)) {
      const auto Statement = Element.getAs<CFGStmt>();
      const auto *E =
          Statement ? dyn_cast<Expr>(Statement->getStmt()) : nullptr;
      if (!E)
        continue;
      Positions[E] = {Block, static_cast<unsigned>(Index)};
      const auto *Unary = dyn_cast<UnaryOperator>(E);
      const bool IsDereference = Unary && Unary->getOpcode() == UO_Deref;
      if (IsDereference)
        Mentions[{true, fingerprintOf(Unary->getSubExpr(), U.Context)}]
            .push_back(E);
      if (IsDereference ||
          isa<DeclRefExpr, MemberExpr, CXXDependentScopeMemberExpr,
              ArraySubscriptExpr, CXXOperatorCallExpr>(E))
        Mentions[{false, fingerprintOf(E, U.Context)}].push_back(E);
    }
}

OutputTests::Mention OutputTests::classify(const Expr *Name) const {
  const Stmt *Part = Name;
  for (const Stmt *Whole = Source.parent(Part); Whole;
       Part = std::exchange(Whole, Source.parent(Whole))) {
    // A status test around a call that is given the output is no test of it.
    if (const auto *Call = dyn_cast<CallExpr>(Whole)) {
      const CallInfo Info = U.Callees.of(*Call);
      if (Info.is(Trait::Prints))
        return Mention::Printed;
      if (Info.Status || isa<CUDAKernelCallExpr>(Call))
        return Mention::Used;
    }
    if (const auto *Store = dyn_cast<BinaryOperator>(Whole);
        Store && Store->isAssignmentOp() && Store->getLHS() == Part)
      return Mention::Used;
    if (const auto *Choice = dyn_cast<ConditionalOperator>(Whole);
        Choice && Choice->getCond() == Part)
      return Mention::Tested;
    if (isa<Expr>(Whole))
      continue;
    if (const auto *If = dyn_cast<IfStmt>(Whole); If && If->getCond() == Part)
      return Mention::Tested;
    // A value that was set before the call is there for a loop or a caller to
    // find if it fails.
    const VarDecl *Variable = variableOf(Name);
    if (Variable && Variable->hasInit() && Variable->isLocalVarDecl() &&
        (isa<ReturnStmt>(Whole)
             ? cast<Expr>(Part)->IgnoreParenCasts() == Name
             : isa<WhileStmt, ForStmt, DoStmt, SwitchStmt>(Whole) &&
                   !Source.isStatement(Part) &&
                   Source.useOf(cast<Expr>(Part)) == ValueUse::Used))
      return Mention::Tested;
    // `return p != nullptr;` and `bool ok = p;`.
    return isa<ReturnStmt, DeclStmt>(Whole) &&
                   cast<Expr>(Part)->isKnownToHaveBooleanValue()
               ? Mention::Tested
               : Mention::Used;
  }
  return Mention::Used;
}

Verdict OutputTests::isTestedAfter(const CallExpr &Call,
                                   const Output &Written) {
  const auto Start = Positions.find(&Call);
  if (Start == Positions.end())
    return Source.cfg() ? Verdict::Dismissed : Verdict::Undecided;
  const auto [Home, Index] = Start->second;
  // The first mention in each block, and under null in the rest of the call's.
  llvm::DenseMap<const CFGBlock *, std::pair<unsigned, Mention>> First;
  bool IsEverTested = false;
  for (const Expr *Name : Mentions[{Written.IsPointedTo,
                                    fingerprintOf(Written.Named, U.Context)}]) {
    const Position At = Positions.lookup(Name);
    const std::pair Here(At.Index, classify(Name));
    IsEverTested |= Here.second == Mention::Tested;
    if (Here.second == Mention::Printed)
      continue;
    auto &Earliest =
        First
            .try_emplace(
                At.Block == Home && At.Index > Index ? nullptr : At.Block, Here)
            .first->second;
    Earliest = std::min(Earliest, Here);
  }
  if (!IsEverTested)
    return Verdict::Dismissed;
  const auto Visit = [&, Home = Home](const CFGBlock *Block, auto &Way) {
    if (const auto Found = First.find(Block); Found != First.end()) {
      if (Found->second.second == Mention::Tested)
        Way.stop();
      return;
    }
    for (const CFGBlock *Next : (Block ? Block : Home)->succs())
      if (Next)
        Way.follow(Next);
  };
  const auto Ahead = walk<const CFGBlock *>(
      static_cast<const CFGBlock *>(nullptr), Visit, limits::NearbyNodes);
  return Ahead.wasCut() ? Verdict::Undecided : confirmedIf(Ahead.wasStopped());
}

} // namespace cudatidy
