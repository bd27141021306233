#include "matchers/ast/Body.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/AST/StmtOpenMP.h"
#include "clang/Analysis/CFG.h"

using namespace clang;

namespace cudatidy {

Body::Body(const FunctionDecl &Function) : Function(Function) {
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function))
    for (const CXXCtorInitializer *Initializer : Constructor->inits())
      if (Initializer->isWritten())
        add(Initializer->getInit());
  add(Function.getBody());
}

Body::Body(const FunctionDecl &Function, const Stmt &Excerpt, const Expr *Hole)
    : Function(Function), Excerpt(&Excerpt), Hole(Hole) {
  add(&Excerpt);
}

Body::~Body() = default;

static llvm::SmallVector<const Stmt *, 8> evaluatedChildren(const Stmt *S) {
  if (const auto *Lambda = dyn_cast<LambdaExpr>(S))
    return {Lambda->capture_init_begin(), Lambda->capture_init_end()};
  if (const auto *Region = dyn_cast<CapturedStmt>(S))
    return {Region->getCapturedStmt()};
  if (const auto *Selection = dyn_cast<GenericSelectionExpr>(S);
      Selection && !Selection->isResultDependent())
    return {Selection->getResultExpr()};
  if (isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr, PseudoObjectExpr>(S))
    return {};
  return {S->child_begin(), S->child_end()};
}

// Not recursive: a chain of `else if` is as deep as it is long.
void Body::add(const Stmt *Root) {
  llvm::SmallVector<std::pair<const Stmt *, const Stmt *>, 32> Work = {
      {Root, nullptr}};
  while (!Work.empty()) {
    const auto [S, Parent] = Work.pop_back_val();
    if (!S || !Parents.try_emplace(S, Parent).second)
      continue;
    Statements.push_back(S);
    if (S == Hole)
      continue;
    const auto Children = evaluatedChildren(S);
    for (const Stmt *Child : llvm::reverse(Children))
      Work.emplace_back(Child, S);
  }
}

const Expr *Body::wrapped(const Expr *E) const {
  while (isa_and_nonnull<ParenExpr, FullExpr, ImplicitCastExpr,
                         CXXBindTemporaryExpr, MaterializeTemporaryExpr>(
      parent(E)))
    E = cast<Expr>(parent(E));
  return E;
}

const Expr *Body::truthOf(const Expr *E) const {
  while (true) {
    E = wrapped(E);
    const auto *Not = dyn_cast_or_null<UnaryOperator>(parent(E));
    const auto *Test = dyn_cast_or_null<BinaryOperator>(parent(E));
    const auto *Cast = dyn_cast_or_null<ExplicitCastExpr>(parent(E));
    if (!(Not && Not->getOpcode() == UO_LNot) &&
        !(Cast && !Cast->getType()->isVoidType()) &&
        !(Test && Test->isComparisonOp() &&
          constantOf(E == Test->getLHS() ? Test->getRHS() : Test->getLHS(),
                     Function.getASTContext())))
      return E;
    E = cast<Expr>(parent(E));
  }
}

bool Body::isStatement(const Stmt *S) const {
  const Stmt *Parent = parent(S);
  if (!Parent)
    return false;
  if (const auto *If = dyn_cast<IfStmt>(Parent))
    return S == If->getThen() || S == If->getElse();
  if (const auto *Loop = dyn_cast<ForStmt>(Parent))
    return S == Loop->getBody();
  if (const auto *Loop = dyn_cast<CXXForRangeStmt>(Parent))
    return S == Loop->getBody();
  if (const auto *Loop = dyn_cast<WhileStmt>(Parent))
    return S == Loop->getBody();
  if (const auto *Loop = dyn_cast<DoStmt>(Parent))
    return S == Loop->getBody();
  if (const auto *Switch = dyn_cast<SwitchStmt>(Parent))
    return S == Switch->getBody();
  if (const auto *Label = dyn_cast<SwitchCase>(Parent))
    return S == Label->getSubStmt();
  return isa<CompoundStmt, LabelStmt, AttributedStmt, CapturedStmt,
             OMPExecutableDirective>(Parent);
}

const Stmt *Body::statementOf(const Stmt *S) const {
  while (S && !isStatement(S))
    S = parent(S);
  return S;
}

ArrayRef<const Stmt *> Body::following(const Stmt *S) const {
  while (isa_and_nonnull<SwitchCase, LabelStmt>(parent(S)))
    S = parent(S);
  const auto *Block = dyn_cast_or_null<CompoundStmt>(parent(S));
  if (!Block)
    return {};
  return {std::next(llvm::find(Block->body(), S)), Block->body_end()};
}

bool Body::contains(const Stmt *Outer, const Stmt *Inner) const {
  while (Inner && Inner != Outer)
    Inner = parent(Inner);
  return Inner != nullptr;
}

bool Body::configuresLaunch(const Expr *E) const {
  const auto *Launch = dyn_cast_or_null<CUDAKernelCallExpr>(parent(E));
  return Launch && Launch->getConfig() == E;
}

static bool assignsToIgnore(const Stmt *S) {
  const Expr *Target = nullptr;
  if (const auto *Call = dyn_cast<CXXOperatorCallExpr>(S);
      Call && Call->getOperator() == OO_Equal)
    Target = Call->getArg(0);
  else if (const auto *Dependent = dyn_cast<BinaryOperator>(S);
           Dependent && Dependent->getOpcode() == BO_Assign)
    Target = Dependent->getLHS();
  const VarDecl *Variable = variableOf(Target);
  return Variable && Variable->isInStdNamespace() &&
         Variable->getName() == "ignore";
}

ValueUse Body::useOf(const Expr *E) const {
  E = wrapped(E);
  const Stmt *User = parent(E);
  if (!User)
    return E == Excerpt ? ValueUse::Discarded : ValueUse::Used;
  if (const auto *Cast = dyn_cast<ExplicitCastExpr>(User))
    return Cast->getType()->isVoidType() ? ValueUse::DroppedOnPurpose
                                         : useOf(Cast);
  if (assignsToIgnore(User))
    return ValueUse::DroppedOnPurpose;
  if (const auto *Choice = dyn_cast<ConditionalOperator>(User))
    return E == Choice->getCond() ? ValueUse::Used : useOf(Choice);
  if (const auto *Pair = dyn_cast<BinaryOperator>(User)) {
    if (Pair->isCommaOp() && E == Pair->getLHS())
      return ValueUse::Discarded;
    const bool PassesOn =
        Pair->isCommaOp() || (Pair->isLogicalOp() && E == Pair->getRHS());
    return PassesOn ? useOf(Pair) : ValueUse::Used;
  }
  if (const auto *Block = dyn_cast<CompoundStmt>(User);
      Block && Block->body_back() == E)
    if (const auto *Value = dyn_cast_or_null<StmtExpr>(parent(Block)))
      return useOf(Value);

  bool InHead = false;
  if (const auto *Loop = dyn_cast<ForStmt>(User))
    InHead = E == Loop->getInit() || E == Loop->getInc();
  else if (const auto *If = dyn_cast<IfStmt>(User))
    InHead = E == If->getInit();
  else if (const auto *Switch = dyn_cast<SwitchStmt>(User))
    InHead = E == Switch->getInit();
  return InHead || isStatement(E) ? ValueUse::Discarded : ValueUse::Used;
}

const CFG *Body::cfg() const {
  if (!Graph) {
    CFG::BuildOptions Options;
    Options.setAllAlwaysAdd();
    Options.AddInitializers = !Excerpt;
    Options.AddImplicitDtors = !Function.isDependentContext();
    Options.AddTemporaryDtors = Options.AddImplicitDtors;
    Options.AssumeReachableDefaultInSwitchStatements = true;
    Graph = CFG::buildCFG(
        &Function, Excerpt ? const_cast<Stmt *>(Excerpt) : Function.getBody(),
        &Function.getASTContext(), Options);
  }
  return Graph->get();
}

bool Body::runsOnDevice() const {
  // Clang marks lambdas and constexpr functions for both sides by itself. A
  // lambda runs where the function that holds it does.
  for (const FunctionDecl *F = &Function; F;
       F = isLambdaCallOperator(F)
               ? dyn_cast_or_null<FunctionDecl>(F->getParentFunctionOrMethod())
               : nullptr) {
    const auto *Device = F->getAttr<CUDADeviceAttr>();
    if (F->hasAttr<CUDAGlobalAttr>() || (Device && !Device->isImplicit()))
      return true;
  }
  return false;
}

bool Body::isNoThrow() const {
  const auto *Type = Function.getType()->getAs<FunctionProtoType>();
  if (Type && isUnresolvedExceptionSpec(Type->getExceptionSpecType()))
    return Type->getExceptionSpecType() == EST_Unevaluated;
  if (isa<CXXDestructorDecl>(Function) &&
      Function.getExceptionSpecType() == EST_None)
    return true;
  return Type && Type->isNothrow();
}

} // namespace cudatidy
