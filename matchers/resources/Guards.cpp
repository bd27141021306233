#include "matchers/resources/Guards.h"
#include "matchers/summary/Terms.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace cudatidy {

using StmtSet = llvm::DenseSet<const Stmt *>;

/// The condition by which Parent decides whether Child runs, or null.
static const Expr *guardOf(const Stmt *Child, const Stmt *Parent) {
  if (const auto *If = dyn_cast<IfStmt>(Parent))
    return Child == If->getThen() || Child == If->getElse() ? If->getCond()
                                                            : nullptr;
  if (const auto *Switch = dyn_cast<SwitchStmt>(Parent))
    return Child == Switch->getBody() ? Switch->getCond() : nullptr;
  if (const auto *Choice = dyn_cast<ConditionalOperator>(Parent))
    return Child != Choice->getCond() ? Choice->getCond() : nullptr;
  const auto *Binary = dyn_cast<BinaryOperator>(Parent);
  return Binary && Binary->isLogicalOp() && Child == Binary->getRHS()
             ? Binary->getLHS()
             : nullptr;
}

static bool isLoopBody(const Stmt *S, const Body &Source) {
  return isa<ForStmt, CXXForRangeStmt, WhileStmt>(Source.parent(S)) &&
         Source.isStatement(S);
}

/// Whether S, an arm of an `if`, ends by skipping what follows the `if`.
static bool endsInJump(const Stmt *S) {
  if (const auto *Block = dyn_cast<CompoundStmt>(S))
    S = Block->body_back();
  return isa_and_nonnull<ReturnStmt, GotoStmt, BreakStmt, ContinueStmt>(S);
}

/// The expressions that pass Test or have an operand, at any depth, that does.
static StmtSet holdersOf(const Body &Source,
                         llvm::function_ref<bool(const Expr *)> Test) {
  StmtSet Found;
  for (const Expr *E : Source.all<Expr>())
    if (Test(E))
      for (const Stmt *S = E;
           isa_and_nonnull<Expr>(S) && Found.insert(S).second;)
        S = Source.parent(S);
  return Found;
}

static const VarDecl *variableNamedBy(const Expr *E) {
  return isa<DeclRefExpr>(E) ? variableOf(E) : nullptr;
}

/// The parameters that one condition tests and that nothing changes.
static llvm::DenseSet<const VarDecl *> freeParameters(const Body &Source,
                                                      Locals &Values) {
  llvm::DenseSet<const VarDecl *> Free;
  for (const ParmVarDecl *Parameter : Source.function().parameters()) {
    const ArrayRef<Mention> Mentions = Values.mentionsOf(*Parameter);
    const auto IsTest = [](const Mention &M) {
      return M.For == Mention::Tested;
    };
    const auto IsRead = [](const Mention &M) {
      return M.For < Mention::Written;
    };
    if (Parameter->getType()->isScalarType() &&
        llvm::count_if(Mentions, IsTest) == 1 && llvm::all_of(Mentions, IsRead))
      Free.insert(Parameter);
  }
  return Free;
}

Guards::Guards(const Body &Source, Locals &Values, const ASTContext &Context) {
  const llvm::DenseSet<const VarDecl *> Free = freeParameters(Source, Values);
  Bound = holdersOf(Source, [&](const Expr *E) {
    if (const VarDecl *Variable = variableNamedBy(E))
      return !Free.contains(Variable) &&
             !Variable->isUsableInConstantExpressions(Context);
    if (const auto *Unary = dyn_cast<UnaryOperator>(E))
      return Unary->getOpcode() == UO_Deref;
    return E->isValueDependent() ||
           !isa<DeclRefExpr, IntegerLiteral, FloatingLiteral, GNUNullExpr,
                CXXNullPtrLiteralExpr, CXXBoolLiteralExpr, ParenExpr, CastExpr,
                BinaryOperator>(E);
  });

  const StmtSet TestsFlag = holdersOf(Source, [&](const Expr *E) {
    const VarDecl *Variable = variableNamedBy(E);
    return isa<CXXTypeidExpr>(E) ||
           (Variable && !Variable->getType().isConstQualified() &&
            Variable->getType()->isIntegralOrEnumerationType() &&
            Values.holdsOnlyConstants(*Variable));
  });
  // Statements come in source order, so a block that joins Flagged midway
  // passes that on to its later statements only.
  for (const Stmt *S : Source.statements()) {
    const Stmt *Parent = Source.parent(S);
    if (!Parent)
      continue;
    const Expr *Guard = guardOf(S, Parent);
    if (Flagged.contains(Parent) || (Guard && TestsFlag.contains(Guard)))
      Flagged.insert(S);
    if (Guard && TestsFlag.contains(Guard) && endsInJump(S))
      Flagged.insert(Source.parent(Parent));
    if (Conditional.contains(Parent) || (Guard && !constantOf(Guard, Context)))
      Conditional.insert(S);
    if (Repeated.contains(Parent) || isLoopBody(S, Source))
      Repeated.insert(S);
  }
}

} // namespace cudatidy
