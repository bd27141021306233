#include "matchers/ast/Functions.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cudatidy {

/// The same for a template and for all of its instantiations.
static SourceLocation startOfBody(const FunctionDecl &Function) {
  return Function.getBody()->getBeginLoc();
}

bool isDestroyedAtExit(const VarDecl &Variable) {
  return Variable.getStorageDuration() == SD_Static &&
         Variable.isThisDeclarationADefinition() && !Variable.isInvalidDecl() &&
         !Variable.getType()->isDependentType() &&
         Variable.needsDestruction(Variable.getASTContext());
}

Functions::Functions(ASTContext &Context, Ownership &Owners)
    : Owners(Owners), Foreign(Context.getSourceManager(), Owners) {
  for (const Decl *D : Context.getTranslationUnitDecl()->decls())
    visit(D);
  visitLocalDeclarations();
  // A pattern's body may hold further patterns: generic lambdas.
  for (; !Patterns.empty(); Patterns.pop_front()) {
    if (!Instantiated.contains(startOfBody(*Patterns.front())))
      indexOf(*Patterns.front());
    visitLocalDeclarations();
  }
}

std::optional<unsigned> Functions::indexOf(const FunctionDecl &Function) {
  const FunctionDecl *Definition = nullptr;
  if (isUnread(Function) || !Function.getBody(Definition) ||
      Owners.isOpaque(Definition->getLocation()))
    return std::nullopt;
  const auto [Entry, IsNew] = Indices.try_emplace(Definition, Bodies.size());
  if (IsNew) {
    Bodies.emplace_back(*Definition);
    if (!Definition->isDependentContext())
      Instantiated.insert(startOfBody(*Definition));
  }
  return Entry->second;
}

void Functions::visitFunction(const FunctionDecl &Function) {
  if (!isa<CXXMethodDecl>(Function) && !Function.isTemplateInstantiation() &&
      !Function.isImplicit())
    Free.push_back(&Function);
  for (const ParmVarDecl *Parameter : Function.parameters())
    if (Parameter->hasDefaultArg() && !Parameter->hasInheritedDefaultArg() &&
        !Parameter->hasUnparsedDefaultArg() &&
        !Parameter->hasUninstantiatedDefaultArg())
      visitInitializer(*Parameter, Parameter->getDefaultArg());
  if (!Function.doesThisDeclarationHaveABody() || !Function.getBody() ||
      Function.isDefaulted() || Function.isImplicit())
    return;
  if (Function.isDependentContext()) {
    Patterns.push_back(&Function);
    return;
  }
  // What only library code instantiates is missing when its bodies are
  // skipped, and skipping them must not change a result.
  const SourceLocation Demand = Function.getPointOfInstantiation();
  if (Demand.isInvalid() || !Owners.isOpaque(Demand))
    indexOf(Function);
}

void Functions::visit(const Decl *D) {
  if (!D || !Owners.isProject(D->getLocation()) || !Visited.insert(D).second)
    return;
  if (const auto *Function = dyn_cast<FunctionDecl>(D)) {
    visitFunction(*Function);
  } else if (const auto *Generic = dyn_cast<FunctionTemplateDecl>(D)) {
    visit(Generic->getTemplatedDecl());
    for (const FunctionDecl *Specialization : Generic->specializations())
      for (const FunctionDecl *Declaration : Specialization->redecls())
        visit(Declaration);
  } else if (const auto *Class = dyn_cast<ClassTemplateDecl>(D)) {
    visit(Class->getTemplatedDecl());
    for (const ClassTemplateSpecializationDecl *Specialization :
         Class->specializations())
      visit(Specialization);
  } else if (const auto *Friend = dyn_cast<FriendDecl>(D)) {
    visit(Friend->getFriendDecl());
  } else if (const auto *Variable = dyn_cast<VarDecl>(D)) {
    visitInitializer(*Variable, Variable->getInit());
    if (isDestroyedAtExit(*Variable))
      Objects.push_back(Variable);
  } else if (const auto *Field = dyn_cast<FieldDecl>(D)) {
    visitInitializer(*Field, Field->getInClassInitializer());
  } else if (isa<NamespaceDecl, LinkageSpecDecl, ExportDecl, RecordDecl>(D)) {
    for (const Decl *Member : cast<DeclContext>(D)->decls())
      visit(Member);
  }
}

bool Functions::visitOperands(const Stmt *S) {
  if (!S)
    return false;
  if (const auto *Name = dyn_cast<DeclRefExpr>(S);
      Name && isa<FunctionDecl>(Name->getDecl()))
    Tabled.push_back(cast<FunctionDecl>(Name->getDecl()));
  if (const auto *Lambda = dyn_cast<LambdaExpr>(S)) {
    visit(Lambda->getLambdaClass());
    return false;
  }
  const auto *Pair = dyn_cast<BinaryOperator>(S);
  bool Discards =
      isa<StmtExpr, CUDAKernelCallExpr>(S) || (Pair && Pair->isCommaOp());
  for (const Stmt *Child : S->children())
    Discards |= visitOperands(Child);
  return Discards;
}

/// The checks look at functions, so the value gets one that returns it.
void Functions::visitInitializer(const DeclaratorDecl &Owner,
                                 const Expr *Value) {
  if (!visitOperands(Value) || Value->isInstantiationDependent())
    return;
  ASTContext &Context = Owner.getASTContext();
  FunctionDecl *Function = FunctionDecl::Create(
      Context, Context.getTranslationUnitDecl(), Value->getBeginLoc(),
      Value->getBeginLoc(),
      Owner.getIdentifier() ? Owner.getIdentifier()
                            : &Context.Idents.get("initializer"),
      Context.getFunctionType(Value->getType(), {}, {}), nullptr, SC_Static);
  Stmt *Return = ReturnStmt::Create(Context, Value->getBeginLoc(),
                                    const_cast<Expr *>(Value), nullptr);
  Function->setBody(CompoundStmt::Create(
      Context, Return, {}, Value->getBeginLoc(), Value->getEndLoc()));
  indexOf(*Function);
}

/// Looks for lambdas and local classes in the bodies not yet searched.
void Functions::visitLocalDeclarations() {
  for (; Searched != Bodies.size(); ++Searched) {
    for (const Stmt *S : Bodies[Searched].statements()) {
      if (const auto *Lambda = dyn_cast<LambdaExpr>(S))
        visit(Lambda->getLambdaClass());
      else if (const auto *Declarations = dyn_cast<DeclStmt>(S))
        for (const Decl *D : Declarations->decls())
          if (isa<RecordDecl>(D))
            visit(D);
    }
  }
}

} // namespace cudatidy
