#include "matchers/summary/AccessBuilder.h"
#include "matchers/base/Walk.h"
#include "matchers/summary/FlowBuilder.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Analysis/CFG.h"

using namespace clang;

namespace cudatidy {

AccessBuilder::AccessBuilder(FlowBuilder &Builder, const Body &Source)
    : Builder(Builder), U(Builder.unit()), Source(Source),
      Values(Builder, Source) {}

static Access clobber(bool IncludesHandles) {
  return {.Kind = Access::Clobber, .IsHandle = IncludesHandles};
}

/// The local variable that the constructor call E makes, or null.
const VarDecl *AccessBuilder::constructedBy(const Expr *E) const {
  if (const auto *Declarations = dyn_cast_or_null<DeclStmt>(Source.user(E));
      Declarations && isa<CXXConstructExpr>(E))
    for (const Decl *D : Declarations->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(D);
          Variable && Variable->getInit() == Source.wrapped(E) &&
          Variable->hasLocalStorage() && Variable->getType()->isRecordType())
        return Variable;
  return nullptr;
}

Accesses AccessBuilder::ofDeclaration(const VarDecl &Variable) {
  const Expr *Init = Variable.getInit();
  if (!Variable.hasLocalStorage() ||
      (Init && constructedBy(Init->IgnoreImplicit())))
    return {};
  const OperandId Value =
      Init ? Values.bind(Variable.getType(), Init) : Values.unset(Variable);
  return {{.Of = Values.localOf(Variable),
           .With = Value,
           .IsHandle = U.Arguments.isHandle(Variable.getType())}};
}

Accesses AccessBuilder::ofInitializer(const CXXCtorInitializer &Initializer) {
  const FieldDecl *Field = Initializer.getMember();
  const OperandId Cell = Field && (Operands::isFollowed(Field->getType()) ||
                                   Field->getType()->isReferenceType())
                             ? Values.memberOfThis(*Field)
                             : NoOperand;
  if (Cell == NoOperand)
    return {};
  return {{.Of = Cell,
           .With = Values.bind(Field->getType(), Initializer.getInit()),
           .IsHandle = U.Arguments.isHandle(Field->getType())}};
}

/// Value is null for an update such as `++`.
Access AccessBuilder::store(const Expr *Target, const Expr *Value) {
  const QualType Type = Target->getType();
  const bool IsHandle = U.Arguments.isHandle(Type);
  // Elements of plain arrays are many, and seldom hold a flag.
  if (!Type->isScalarType() ||
      (!IsHandle && isa<ArraySubscriptExpr>(Target->IgnoreParens()) &&
       !Type->isPointerType()))
    return clobber(Type->isDependentType() || U.Arguments.holdsHandle(Type));
  const OperandId Cell = Values.addressOf(Target);
  if (Cell == NoOperand)
    return clobber(IsHandle);
  return {.Of = Cell,
          .With =
              Operands::isFollowed(Type) ? Values.valueOf(Value) : NoOperand,
          .IsHandle = IsHandle,
          .Loc = IsHandle ? U.Where.of(Target->getExprLoc()) : Location()};
}

Accesses AccessBuilder::ofStatement(const Stmt *S) {
  if (const auto *Return = dyn_cast<ReturnStmt>(S)) {
    // Destructors run between this and the return.
    const OperandId Value = Return->getRetValue()
                                ? Values.bind(Source.function().getReturnType(),
                                              Return->getRetValue())
                                : NoOperand;
    if (Value == NoOperand)
      return {};
    return {{.Of = Values.temporaryOf(Return), .With = Value}};
  }
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(S))
    if (const VarDecl *Object = constructedBy(Construct))
      return {{.Of = Values.localOf(*Object)}};
  if (isa<CXXDeleteExpr, CXXNewExpr, AtomicExpr, AsmStmt>(S))
    return {clobber(/*IncludesHandles=*/!isa<AtomicExpr>(S))};
  const Expr *Target = changedBy(S);
  if (!Target || Target->getType().isNull() ||
      Target->getType()->isFloatingType())
    return {};
  const auto *Binary = dyn_cast<BinaryOperator>(S);
  return {store(Target, Binary && Binary->getOpcode() == BO_Assign
                            ? Binary->getRHS()
                            : nullptr)};
}

Accesses AccessBuilder::ofReturn(const ReturnStmt &Return) {
  return {{.Kind = Access::Return,
           .Of = Values.load(Values.temporaryOf(&Return), {})}};
}

Accesses AccessBuilder::ofCall(const Expr *E, const CallInfo &Info) {
  Accesses Found;
  const auto Pass = [&](unsigned Position, OperandId Value, Symbol Text = {}) {
    if (Value != NoOperand)
      Found.push_back({.Kind = Access::Pass,
                       .Of = Value,
                       .Position = Position,
                       .Text = Text});
  };
  if (Info.Callee && !E->isTypeDependent() &&
      Builder.mayFollowValues(*Info.Callee)) {
    const ArrayRef<const Expr *> Arguments = argumentsOf(E);
    const Expr *Object = nullptr;
    if (const auto *Member = dyn_cast<CXXMemberCallExpr>(E))
      Object = Member->getImplicitObjectArgument();
    else if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(E);
             Operator && Arguments.size() < Operator->getNumArgs())
      Object = Operator->getArg(0);
    if (const VarDecl *Made = constructedBy(E))
      Pass(0, Values.localOf(*Made));
    else if (Object)
      Pass(0, Object->getType()->isPointerType() ? Values.valueOf(Object)
                                                 : Values.addressOf(Object));
    for (const auto [Parameter, Argument] :
         llvm::zip(Info.Callee->parameters(), Arguments))
      Pass(Parameter->getFunctionScopeIndex() + 1,
           Values.bind(Parameter->getType(), Argument),
           isDataPointer(U, Parameter->getType()) &&
                   !Parameter->getType()->getPointeeType()->isRecordType()
               ? Values.textOf(Argument)
               : Symbol());
  }
  if (isa<CallExpr>(E) &&
      (E->isGLValue() || Operands::isFollowed(E->getType())))
    Found.push_back({.Kind = Access::Receive,
                     .Of = Values.temporaryOf(E),
                     .IsHandle = U.Arguments.isHandle(E->getType())});
  return Found;
}

Accesses AccessBuilder::ofDestructor(const VarDecl &Object,
                                     const FunctionDecl &Destructor) {
  if (!Object.getType()->isRecordType() || !Builder.mayFollowValues(Destructor))
    return {};
  return {{.Kind = Access::Pass, .Of = Values.localOf(Object)}};
}

static StringRef familyOf(const CallInfo &Info) {
  return Info.Name.str().split('_').first;
}

/// What the last size query of the call's family stored to, if the two agree in
/// the handles, options and sizes that both take.
OperandId AccessBuilder::queriedSizeFor(const CallExpr &Call,
                                        const CallInfo &Info) {
  const CallExpr *Query = Queries.lookup(familyOf(Info));
  if (!Query)
    return NoOperand;
  for (const auto [Parameter, Argument] :
       llvm::zip(Info.Callee->parameters(), Call.arguments())) {
    const std::optional<unsigned> Same =
        parameterNamed(*U.Callees.of(*Query).Callee, Parameter->getName());
    const bool IsData = Parameter->getType()->isPointerType() &&
                        !U.Arguments.isHandle(Parameter->getType());
    if (Same && !IsData &&
        fingerprintOf(Argument, U.Context) !=
            fingerprintOf(Query->getArg(*Same), U.Context))
      return NoOperand;
  }
  return Values.load(Values.valueOf(Query->getArg(Query->getNumArgs() - 1)),
                     {});
}

/// Whether a constant among the arguments shows that another attribute is set.
static bool setsOtherAttribute(const CallExpr &Call, const Library &Lib) {
  return llvm::any_of(Call.arguments(), [&](const Expr *Argument) {
    const auto *Name = dyn_cast<DeclRefExpr>(Argument->IgnoreParenCasts());
    return Name && isa<EnumConstantDecl>(Name->getDecl()) &&
           !matchesAny(Lib.TypeAttributes, Name->getDecl()->getName());
  });
}

void AccessBuilder::addEffect(const CallExpr &Call, const CallInfo &Info,
                              const ArgumentEffect &Rule, Accesses &Found) {
  const Expr *Argument = Call.getArg(Rule.Parameter);
  const ParmVarDecl &Parameter = *Info.Callee->getParamDecl(Rule.Parameter);
  const QualType Target =
      Argument->IgnoreParenCasts()->getType()->getPointeeType();
  if (Rule.Does == Effect::NeedsDeviceMemory) {
    if (const Access Use =
            Data.use(Argument, Space::Device,
                     !Parameter.getType()->getPointeeType().isConstQualified());
        Use.Of != NoOperand)
      Found.push_back(Use);
    return;
  }
  Access New = {
      .Kind = Access::Library,
      .IsHandle = U.Arguments.isHandle(Parameter.getType()->getPointeeType()) ||
                  U.Arguments.holdsHandle(Target),
      .Position = Rule.Parameter,
      .Does = Rule.Does};
  if (Rule.Does == Effect::Retypes && setsOtherAttribute(Call, *Info.Status))
    New.Does = Effect::Uses;
  if (New.Does == Effect::Writes) {
    // Floating-point data holds nothing that is followed.
    if (!New.IsHandle &&
        (Target.isNull() || Target->isFloatingType() || Target->isVoidType()))
      return;
    if (Target.isNull() || !Target->isScalarType())
      return Found.push_back(clobber(New.IsHandle));
  }
  if (New.Does == Effect::NeedsType && Values.mayBeForOtherTypes(&Call))
    return;
  if (New.Does == Effect::SizesWorkspace)
    Queries[familyOf(Info)] = &Call;

  New.IsCommon = Rule.Handle && Rule.Handle->IsCommon;
  New.Of = New.Does == Effect::NeedsType ? Values.typedValueOf(Argument)
                                         : Values.valueOf(Argument);
  if (New.writes())
    return Found.push_back(New.Of == NoOperand ? clobber(New.IsHandle) : New);
  if (Rule.IsPointerToHandle)
    New.Of = Values.load(New.Of, Parameter.getType()->getPointeeType());
  else
    New.Text = Values.textOf(Argument);
  if (New.Of == NoOperand && New.Does != Effect::Captures)
    return;
  New.Parameter = Symbol(Parameter.getName());
  if (Rule.Handle) {
    const bool IsStrict = New.Does != Effect::Destroys &&
                          !matchesAny(Rule.Handle->Except, Info.Name.str());
    New.RejectsNull = IsStrict && !Rule.Handle->MayBeNull;
    New.NeedsOwnDevice = IsStrict && Rule.Handle->IsOnDevice;
  }
  if (New.Does == Effect::NeedsOffsets) {
    // No type of offset is narrower than an int.
    const QualType Element =
        !Target.isNull() && Target->isIntegerType() ? Target : U.Context.IntTy;
    New.With = Values.apply(
        "*",
        Values.apply("+", Values.indexOf(Call.getArg(*Rule.Partner)),
                     Values.number(1)),
        Values.number(U.Context.getTypeSizeInChars(Element).getQuantity()));
    New.Partner = Symbol(Info.Callee->getParamDecl(*Rule.Partner)->getName());
  } else if (Rule.Partner) {
    New.With = Values.valueOf(Call.getArg(*Rule.Partner));
    New.IsOfCreator = !Rule.OfCreator.empty();
    New.Partner = Symbol(
        New.IsOfCreator ? Rule.OfCreator
                        : Info.Callee->getParamDecl(*Rule.Partner)->getName());
    New.Levels = Parameter.getType()->getPointeeType()->isPointerType() ? 2 : 1;
  } else if (New.Does == Effect::NeedsWorkspace) {
    New.With = queriedSizeFor(Call, Info);
    New.IsQueried = true;
    if (New.With != NoOperand)
      if (const VarDecl *Size =
              addressedBy(argumentsOf(Queries[familyOf(Info)]).back()))
        New.Partner = Symbol(Size->getName());
  }
  if (New.With != NoOperand ||
      (New.Does != Effect::NeedsWorkspace && New.Does != Effect::NeedsType))
    Found.push_back(New);
}

Accesses AccessBuilder::ofOpaqueCall(const Expr *E, const CallInfo &Info) {
  const auto *Call = dyn_cast<CallExpr>(E);
  if (!Call || Info.is(Trait::Prints | Trait::Describes) ||
      Info.Callee->isNoReturn() || Values.isAccessor(E))
    return {};
  Accesses Found;
  if (isLibraryCall(Info)) {
    // In a template, overloads may be undecided and arguments may be packs.
    if (Call->isTypeDependent() ||
        Call->getNumArgs() != Info.Callee->getNumParams())
      Found.push_back(clobber(/*IncludesHandles=*/true));
    else {
      Found = Data.ofCall(*Call, Info);
      for (const ArgumentEffect &Rule : U.Arguments.of(Info))
        if (Call->getArg(Rule.Parameter) !=
            argumentAs(MemoryRole::NewBuffer, *Call, Info))
          addEffect(*Call, Info, Rule, Found);
    }
    Found.push_back({.Kind = Access::Receive, .Of = Values.temporaryOf(E)});
    return Found;
  }
  if (Info.is(Trait::WaitsForOthers))
    Found.push_back({.Kind = Access::Wait});
  const auto *Method = dyn_cast<CXXMethodDecl>(Info.Callee);
  if (Info.Callee->hasAttr<ConstAttr>() || Info.Callee->hasAttr<PureAttr>() ||
      (Method && Method->isConst()) || storageOf(U, E) ||
      argumentAs(MemoryRole::OldBuffer, *Call, Info))
    return Found;
  // A template of the standard library may run the project's code.
  if (Info.Callee->isTemplateInstantiation())
    Found.push_back({.Kind = Access::LoseDevice});
  const auto MayBeChanged = [](const Expr *Argument) {
    return Argument->isGLValue() || !Argument->getType()->isArithmeticType();
  };
  if (Method || llvm::any_of(Call->arguments(), MayBeChanged))
    Found.push_back(clobber(/*IncludesHandles=*/true));
  return Found;
}

/// Whether the block prints, or returns what looks like an error.
bool AccessBuilder::complains(const CFGBlock &Block) {
  return llvm::any_of(Block, [&](const CFGElement &Element) {
    const std::optional<CFGStmt> Statement = Element.getAs<CFGStmt>();
    const Stmt *S = Statement ? Statement->getStmt() : nullptr;
    if (const auto *Call = dyn_cast_or_null<CallExpr>(S))
      return U.Callees.of(*Call).is(Trait::Prints);
    const auto *Return = dyn_cast_or_null<ReturnStmt>(S);
    const Expr *Result = Return ? Return->getRetValue() : nullptr;
    const auto Number = Result ? constantOf(Result, U.Context) : std::nullopt;
    return Number && (*Number == 0) == (Result->getType()->isBooleanType() ||
                                        Result->getType()->isPointerType());
  });
}

static bool testsType(const Stmt *Condition) {
  return walk<const Stmt *>(
             Condition,
             [](const Stmt *S, auto &Way) {
               if (isa<CXXTypeidExpr>(S))
                 Way.stop();
               Way.follow(llvm::make_filter_range(
                   S->children(), [](const Stmt *Child) { return Child; }));
             })
      .wasStopped();
}

Accesses AccessBuilder::ofBranch(const Expr *Subject, Relation How,
                                 int64_t Number, const CFGBlock &To) {
  // A counter's test would only set a loop's first round apart from the others.
  const auto *Loop =
      Subject ? dyn_cast_or_null<ForStmt>(Source.user(Subject)) : nullptr;
  if (!Subject || constantOf(Subject, U.Context) || (Loop && Loop->getInc()))
    return {};
  Access Test = {.Kind = Access::Test,
                 .Of =
                     Values.compare(Values.conditionOf(Subject), How, Number)};
  if (Test.Of == NoOperand && testsType(Subject))
    Test.Way = Access::ByType;
  else if (complains(To))
    Test.Way = Access::Complains;
  else if (Values.isFree(Subject))
    Test.Way = Access::Free;
  if (Test.Of == NoOperand &&
      (Test.Way == Access::Any || Test.Way == Access::Complains))
    return {};
  Test.Loc = U.Where.of(Subject->getBeginLoc());
  return {Test};
}

} // namespace cudatidy
