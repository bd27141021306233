#include "matchers/summary/DataAccesses.h"
#include "matchers/summary/FlowBuilder.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cudatidy {

DataAccesses::DataAccesses(FlowBuilder &Builder, const Body &Source,
                           Operands &Values)
    : Builder(Builder), U(Builder.unit()), Source(Source), Values(Values) {
  for (const CallExpr *Call : Source.all<CallExpr>())
    if (isa<CUDAKernelCallExpr>(Call) || U.Callees.of(*Call).Status)
      for (const Expr *Argument : Call->arguments())
        Given.insert(holderOf(Argument));
}

/// The tensor's data that a variable starts with. That also serves for an
/// accessor, and in a lambda, where its value is not followed.
static const Expr *tensorIn(ParsedUnit &U, const Expr *Argument) {
  const Expr *Value =
      Argument->IgnoreUnlessSpelledInSource()->IgnoreParenCasts();
  if (const auto *Name = dyn_cast<DeclRefExpr>(Value)) {
    const VarDecl *Variable = variableOf(Name);
    if (!Variable || isa<ParmVarDecl>(Variable) || !Variable->hasInit() ||
        !(Name->refersToEnclosingVariableOrCapture() ||
          Name->getType()->isRecordType()))
      return nullptr;
    Value =
        Variable->getInit()->IgnoreUnlessSpelledInSource()->IgnoreParenCasts();
  }
  const std::optional<Storage> Made = storageOf(U, Value);
  return Made && Made->In == Space::Tensor ? Value : nullptr;
}

OperandId DataAccesses::pointerOf(const Expr *Argument) {
  if (const Expr *Tensor = tensorIn(U, Argument))
    return Values.buffer({Space::Tensor}, Tensor);
  const Expr *Bare = Argument->IgnoreParenCasts();
  // To copy a handle or a pointer is to let it escape.
  if (const VarDecl *Variable = addressedBy(Bare);
      (Variable && Variable->getType()->isPointerType()) ||
      U.Arguments.holdsHandle(Bare->getType()))
    return NoOperand;
  if (Bare->getType()->isArrayType())
    return Values.addressOf(Bare);
  return Operands::isFollowed(Bare->getType()) ? Values.valueOf(Bare)
                                               : NoOperand;
}

Access DataAccesses::about(Access::Action Kind, const Expr *Pointer) {
  Access New = {
      .Kind = Kind, .Of = pointerOf(Pointer), .Text = Values.textOf(Pointer)};
  if (const ValueDecl *Holder = holderOf(Pointer); Holder && New.Text.empty())
    New.Text = Symbol(Holder->getName());
  return New;
}

Access DataAccesses::use(const Expr *Pointer, Space Side, bool IsWrite) {
  Access New = about(Access::Use, Pointer);
  New.Side = Side;
  New.IsWrite = IsWrite;
  return New;
}

Accesses DataAccesses::ofLaunch(const CUDAKernelCallExpr &Launch) {
  const Expr *Stream = streamOf(U, Launch);
  Accesses Found = {{.Kind = Access::Enqueue,
                     .Of = Stream ? Values.valueOf(Stream->IgnoreImpCasts())
                                  : Values.number(0)}};
  const FunctionDecl *Kernel = Launch.getDirectCallee();
  const PointerUses::Uses *Inside =
      Kernel ? Builder.pointerUses().of(*Kernel) : nullptr;
  for (const auto [Position, Argument] : llvm::enumerate(Launch.arguments())) {
    const PointerUse Use = Inside && Position < Inside->Parameters.size()
                               ? Inside->Parameters[Position]
                               : PointerUse::Mentions;
    const bool IsData =
        isDataPointer(U, Argument->getType()) && Use != PointerUse::None;
    if (!IsData &&
        !(Argument->getType()->isRecordType() && tensorIn(U, Argument)))
      continue;
    // Without a body, the parameter's type is all that tells.
    Access New =
        use(Argument, Space::Device,
            Inside || !IsData
                ? Use == PointerUse::Writes
                : !Argument->getType()->getPointeeType().isConstQualified());
    // The host and a kernel may each keep to their own members.
    if (IsData && Argument->getType()->getPointeeType()->isRecordType() &&
        !describeElement(Argument->getType()->getPointeeType(), U.Context))
      New.Part = Extent::Tail;
    if (Inside && Inside->WorksWithHost)
      New.Part = Extent::Tail;
    if (New.Of != NoOperand)
      Found.push_back(New);
  }
  for (const VarDecl *Variable : Inside && !Inside->WorksWithHost
                                     ? ArrayRef(Inside->Managed)
                                     : ArrayRef<const VarDecl *>())
    Found.push_back({.Kind = Access::Use,
                     .Of = Values.globalOf(*Variable),
                     .Text = Symbol(Variable->getName()),
                     .Side = Space::Device,
                     .IsWrite = true});
  return Found;
}

Accesses DataAccesses::ofCall(const CallExpr &Call, const CallInfo &Info) {
  using enum MemoryRole;
  if (!Info.Memory)
    return {};
  const auto Argument = [&](MemoryRole Role) {
    return argumentAs(Role, Call, Info);
  };
  if (const Expr *Holder = Argument(NewBuffer)) {
    const OperandId Cell = Values.valueOf(Holder);
    if (Cell == NoOperand)
      return {{.Kind = Access::Clobber}};
    return {{.Of = Cell,
             .With = Values.buffer(
                 {Info.Memory->TargetIn, Info.Name.str(), Argument(Bytes)},
                 &Call)}};
  }
  if (const Expr *Old = Argument(OldBuffer)) {
    Access New = about(Access::Release, Old);
    New.Side = Info.Memory->TargetIn;
    return {New};
  }
  CopyDirection Sides = {"", Info.Memory->SourceIn, Info.Memory->TargetIn};
  if (const Expr *Kind = Argument(Direction)) {
    if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(Kind))
      Kind = Default->getExpr();
    if (const uint64_t Index = constantOf(Kind, U.Context).value_or(-1);
        Index < copyDirections().size())
      Sides = copyDirections()[Index];
  }
  Accesses Found = {{.Kind = Access::Enqueue,
                     .Of = Argument(Stream) ? Values.valueOf(Argument(Stream))
                                            : Values.number(0)}};
  const OperandId Size = Argument(Bytes) && !Values.mayBeForOtherTypes(&Call)
                             ? Values.indexOf(Argument(Bytes))
                             : NoOperand;
  for (const MemoryRole Role : {Target, MemoryRole::Source})
    if (const Expr *Pointer = Argument(Role)) {
      Found.push_back(
          use(Pointer, Role == Target ? Sides.To : Sides.From, Role == Target));
      Found.back().With = Size;
    }
  return Found;
}

/// Most pointers are to the host's own objects, and need no node. What a caller
/// gives is judged at its call.
bool DataAccesses::mayBeShared(const Expr *Pointer) {
  const ValueDecl *Holder = holderOf(Pointer);
  const QualType Type = Pointer->IgnoreParenImpCasts()->getType();
  if (!Holder)
    return false;
  if (Given.contains(Holder))
    return !Holder->getType()->isArrayType();
  return Type->isPointerType() && !isa<ParmVarDecl>(Holder) &&
         Holder->getType()->isPointerType() &&
         (Type->getPointeeType()->isArithmeticType() ||
          Type->getPointeeType()->isVoidType());
}

DataAccesses::HostAccesses DataAccesses::ofHost(const Expr *E) {
  HostAccesses Found;
  const auto Add = [&](Access::Action Kind, const Expr *Pointer, bool IsWrite,
                       Extent Part = Extent::Start) {
    if (!mayBeShared(Pointer))
      return;
    Access New = about(Kind, Pointer);
    New.Loc = U.Where.of(Found.Place->getExprLoc());
    New.Side = Space::Pageable;
    New.IsWrite = IsWrite;
    New.Part = Part;
    if (New.Of != NoOperand)
      Found.Made.push_back(New);
  };
  if (const auto *Deletion = dyn_cast<CXXDeleteExpr>(E)) {
    Found.Place = E;
    if (const FunctionDecl *Operator = Deletion->getOperatorDelete();
        Operator && Operator->isReplaceableGlobalAllocationFunction() &&
        !Operator->isDefined())
      Add(Access::Release, Deletion->getArgument(), true);
  } else if (const auto *Call = dyn_cast<CallExpr>(E)) {
    const CallInfo Info = U.Callees.of(*Call);
    Found.Place = Call->getCallee();
    if (Info.Memory && !Info.Status)
      for (const auto [Role, Argument] :
           llvm::zip(Info.Memory->Roles, Call->arguments()))
        if (Role != MemoryRole::Bytes)
          Add(Role == MemoryRole::OldBuffer ? Access::Release : Access::Touch,
              Argument, Role != MemoryRole::Source);
  } else if (const std::optional<Dereference> Touch =
                 dereferenceAt(U, Source, E)) {
    Found.Place = Touch->Place;
    if (Touch->Pointer)
      Add(Access::Touch, Touch->Pointer, Touch->IsWrite, Touch->Part);
    else
      Found.Made = {{.Kind = Access::Touch,
                     .Of = Values.addressOf(Touch->Place),
                     .Loc = U.Where.of(Touch->Place->getExprLoc()),
                     .Text = Values.textOf(Touch->Place),
                     .IsWrite = Touch->IsWrite}};
  }
  return Found;
}

bool mayWaitInDestructor(QualType Type) {
  if (Type.isNull() || !Type.isDestructedType())
    return false;
  const CXXRecordDecl *Class =
      Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (!Class || !Class->isInStdNamespace())
    return true;
  if (Class->getName().contains("thread") ||
      Class->getName().contains("future") || Class->getName() == "shared_ptr")
    return true;
  const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Class);
  // A deleter or an allocator is a class from outside the standard library.
  return Instance &&
         llvm::any_of(Instance->getTemplateArgs().asArray(),
                      [](const TemplateArgument &Each) {
                        if (Each.getKind() != TemplateArgument::Type)
                          return false;
                        const CXXRecordDecl *Part =
                            Each.getAsType()->getAsCXXRecordDecl();
                        return mayWaitInDestructor(Each.getAsType()) ||
                               Each.getAsType()->isFunctionPointerType() ||
                               (Part && !Part->isInStdNamespace() &&
                                Part->hasDefinition() && Part->isEmpty());
                      });
}

} // namespace cudatidy
