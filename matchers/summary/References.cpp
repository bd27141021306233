#include "matchers/summary/References.h"
#include "matchers/ast/Names.h"
#include "matchers/ast/Objects.h"
#include "matchers/base/Walk.h"
#include "matchers/summary/FlowBuilder.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cudatidy {

/// Looks through casts, `&`, `+` and a lambda's conversion to a pointer.
static const Expr *withoutAddress(const Expr *E) {
  while (true) {
    E = E->IgnoreImplicit()->IgnoreParenCasts();
    const auto *Unary = dyn_cast<UnaryOperator>(E);
    const auto *Conversion = dyn_cast<CXXMemberCallExpr>(E);
    if (Unary &&
        (Unary->getOpcode() == UO_AddrOf || Unary->getOpcode() == UO_Plus))
      E = Unary->getSubExpr();
    else if (Conversion &&
             isa_and_nonnull<CXXConversionDecl>(Conversion->getMethodDecl()))
      E = Conversion->getImplicitObjectArgument();
    else
      return E;
  }
}

llvm::SmallVector<const FunctionDecl *, 1> functionsIn(const Expr *E) {
  E = withoutAddress(E);
  if (const VarDecl *Pointer = variableOf(E);
      Pointer && Pointer->getType()->isFunctionPointerType() &&
      Pointer->hasInit() && !isa<ParmVarDecl>(Pointer))
    E = withoutAddress(Pointer->getInit());
  if (const auto *Name = dyn_cast<DeclRefExpr>(E))
    if (const auto *Function = dyn_cast<FunctionDecl>(Name->getDecl());
        Function && !Function->hasAttr<CUDAGlobalAttr>())
      return {Function};
  const CXXRecordDecl *Closure =
      E->getType().isNull() ? nullptr : E->getType()->getAsCXXRecordDecl();
  if (!Closure || !Closure->isLambda() || !Closure->getLambdaCallOperator())
    return {};
  return {Closure->getLambdaCallOperator()};
}

Symbol signatureOf(QualType Type) {
  if (Type.isNull())
    return {};
  if (Type->isFunctionPointerType() || Type->isMemberFunctionPointerType())
    Type = Type->getPointeeType();
  if (const auto *Wrapper = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
          Type->getAsCXXRecordDecl());
      Wrapper && Wrapper->isInStdNamespace() &&
      Wrapper->getName() == "function")
    Type = Wrapper->getTemplateArgs()[0].getAsType();
  const auto *Prototype = Type->getAs<FunctionProtoType>();
  if (!Prototype)
    return {};
  std::string Text =
      Prototype->getReturnType().getCanonicalType().getAsString() + "(";
  for (const QualType Parameter : Prototype->param_types())
    Text +=
        Parameter.getCanonicalType().getUnqualifiedType().getAsString() + ",";
  return Symbol(Text + ")");
}

/// An object whose making starts the runtime is destroyed before that unloads.
static void addStaticObject(const VarDecl &Object, FlowBuilder &Builder) {
  ParsedUnit &U = Builder.unit();
  const auto Destructors = destructorsOf(U, Object.getType());
  if (Destructors.empty())
    return;
  std::vector<Callee> Makers;
  const auto Visit = [&](const Stmt *S, auto &Way) {
    if (!S)
      return;
    Way.follow(S->children());
    if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(S))
      Way.follow(Default->getExpr());
    const CallInfo Info = isa<CallExpr, CXXConstructExpr>(S)
                              ? U.Callees.of(*cast<Expr>(S))
                              : CallInfo();
    const auto *Constructor = dyn_cast_or_null<CXXConstructorDecl>(Info.Callee);
    if (Info.is(Trait::Operates))
      Way.stop();
    else if (Constructor && Constructor->isDefaulted())
      for (const CXXCtorInitializer *Member : Constructor->inits())
        Way.follow(Member->getInit());
    else if (const FunctionDecl *Maker =
                 Info.is(Trait::Constructs)
                     ? constructorRunBy(U, *cast<Expr>(S))
                 : Info.IsOpaque ? nullptr
                                 : Info.Callee)
      Makers.push_back(Builder.calleeFor(*Maker));
  };
  if (walk<const Stmt *>(Object.getInit(), Visit).wasStopped())
    return;
  for (const FunctionDecl *Destructor : Destructors)
    Builder.addReference(
        {Reference::StaticObject, Builder.calleeFor(*Destructor),
         Symbol(Object.getName()), U.Where.of(Object.getLocation()), Makers});
}

namespace {

class ReferenceFinder {
public:
  ReferenceFinder(const Body &Source, FlowBuilder &Builder)
      : Source(Source), Builder(Builder), U(Builder.unit()) {}

  void run() {
    if (const auto *Method = dyn_cast<CXXMethodDecl>(&Source.function());
        Method && Method->isVirtual())
      addOverridden(*Method);
    for (const DeclStmt *Declarations : Source.all<DeclStmt>())
      for (const Decl *D : Declarations->decls())
        if (const auto *Object = dyn_cast<VarDecl>(D);
            Object && isDestroyedAtExit(*Object))
          addStaticObject(*Object, Builder);
    // Parents come first, so a callee or an argument is claimed before it is
    // met.
    for (const Expr *E : Source.all<Expr>()) {
      if (const auto *Call = dyn_cast<CallExpr>(E)) {
        Claimed.insert(withoutAddress(Call->getCallee()));
        visitCall(*Call, {Call->getArgs(), Call->getNumArgs()});
      } else if (const auto *Construct = dyn_cast<CXXConstructExpr>(E)) {
        visitCall(*Construct, {Construct->getArgs(), Construct->getNumArgs()});
      } else if (const auto *Store = dyn_cast<BinaryOperator>(E);
                 Store && Store->getOpcode() == BO_Assign &&
                 isHostCallback(Store->getLHS()->getType())) {
        add(Reference::HostCallback, Store->getRHS());
      }
      if (isa<DeclRefExpr, CXXMemberCallExpr>(E) && !E->getType().isNull() &&
          (E->getType()->isFunctionType() ||
           (isa<CallExpr>(E) && E->getType()->isFunctionPointerType())) &&
          !Claimed.contains(withoutAddress(E)))
        add(Reference::Indirect, E, signatureOf(E->getType()));
    }
  }

private:
  static bool isHostCallback(QualType Type) {
    const auto *Alias = Type->getAs<TypedefType>();
    return Alias && Type->isFunctionPointerType() &&
           hasAny(traitsOf(Alias->getDecl()->getName()),
                  Trait::TakesHostCallback);
  }

  void addOverridden(const CXXMethodDecl &Method) {
    Builder.addReference({Reference::Overrides,
                          Builder.calleeFor(Source.function()),
                          Symbol(linkName(Method))});
    for (const CXXMethodDecl *Base : Method.overridden_methods())
      addOverridden(*Base);
  }

  void add(Reference::Purpose Why, const Expr *E, Symbol Via = {}) {
    Claimed.insert(withoutAddress(E));
    for (const FunctionDecl *Function : functionsIn(E))
      if (!U.Callees.of(*Function).IsOpaque)
        Builder.addReference({Why, Builder.calleeFor(*Function), Via,
                              U.Where.of(E->getBeginLoc())});
  }

  void addDeleter(const Expr *E) {
    add(Reference::Deleter, E);
    if (functionsIn(E).empty())
      for (const FunctionDecl *Function : callOperatorsOf(U, E->getType()))
        Builder.addReference({Reference::Deleter,
                              Builder.calleeFor(*Function),
                              {},
                              U.Where.of(E->getBeginLoc())});
  }

  void visitCall(const Expr &Call, ArrayRef<const Expr *> Arguments) {
    const CallInfo Info = U.Callees.of(Call);
    // std::move and std::forward are builtins.
    if (!Info.IsOpaque || Info.Callee->getBuiltinID() != 0)
      return;
    const Symbol Wrapped =
        isa<CXXConstructExpr>(Call) ? signatureOf(Call.getType()) : Symbol();
    for (const Expr *Argument : Arguments) {
      if (Info.is(Trait::CallsArguments))
        Claimed.insert(withoutAddress(Argument));
      else if (Info.is(Trait::TakesHostCallback))
        add(Reference::HostCallback, Argument);
      else if (Info.Registers)
        add(Reference::Registered, Argument, Symbol(Info.Registers->Run));
      else if (Info.is(Trait::TakesDeleter))
        addDeleter(Argument);
      else if (Info.is(Trait::TakesExitHandler))
        add(Reference::ExitHandler, Argument);
      else
        add(Wrapped.empty() ? Reference::Foreign : Reference::Indirect,
            Argument, Wrapped);
    }
  }

  const Body &Source;
  FlowBuilder &Builder;
  ParsedUnit &U;
  llvm::DenseSet<const Expr *> Claimed;
};

} // namespace

void addReferences(const Body &Source, FlowBuilder &Builder) {
  ReferenceFinder(Source, Builder).run();
}

void addReferencesOfUnit(FlowBuilder &Builder) {
  ParsedUnit &U = Builder.unit();
  for (const FunctionDecl *Function : U.Bodies.inInitializers())
    if (!U.Callees.of(*Function).IsOpaque)
      Builder.addReference({Reference::Indirect, Builder.calleeFor(*Function),
                            signatureOf(Function->getType())});
  for (const VarDecl *Object : U.Bodies.globalObjects())
    addStaticObject(*Object, Builder);
  for (const FunctionDecl *Function : deletersIn(U))
    Builder.addReference({Reference::Deleter, Builder.calleeFor(*Function)});
}

} // namespace cudatidy
