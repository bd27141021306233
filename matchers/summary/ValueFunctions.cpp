#include "matchers/summary/ValueFunctions.h"
#include "matchers/ast/Pointers.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudatidy {

bool ValueFunctions::takesHandles(const FunctionDecl &Function) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  return (Method && Method->isImplicitObjectMemberFunction() &&
          U.Arguments.holdsHandle(Method->getThisType())) ||
         U.Arguments.isHandle(Function.getReturnType()) ||
         llvm::any_of(Function.parameters(), [&](const ParmVarDecl *Parameter) {
           return U.Arguments.holdsHandle(Parameter->getType());
         });
}

bool ValueFunctions::takesData(const FunctionDecl &Function) {
  const auto IsData = [&](QualType Type) {
    Type = Type.getNonReferenceType();
    if (Type->isPointerType() && Type->getPointeeType()->isPointerType())
      Type = Type->getPointeeType();
    return isDataPointer(U, Type) &&
           (!Type->getPointeeType()->isRecordType() ||
            describeElement(Type->getPointeeType(), U.Context));
  };
  return IsData(Function.getReturnType()) ||
         llvm::any_of(Function.parameters(), [&](const ParmVarDecl *Each) {
           return IsData(Each->getType());
         });
}

/// Whether E reads or writes memory that the host cannot reach.
bool ValueFunctions::reachesIntoDevice(const Body &Source, const Expr *E) {
  const auto *Deletion = dyn_cast<CXXDeleteExpr>(E);
  const auto *Call = dyn_cast<CallExpr>(E);
  const Expr *Pointer =
      Deletion ? Deletion->getArgument()
      : Call   ? argumentAs(MemoryRole::OldBuffer, *Call, U.Callees.of(*Call))
               : nullptr;
  if (const std::optional<Dereference> Touch = dereferenceAt(U, Source, E);
      Touch && !(Pointer = Touch->Pointer))
    return true;
  const ValueDecl *Holder = Pointer ? holderOf(Pointer) : nullptr;
  return Holder &&
         Origins.lookup(Holder->getCanonicalDecl()).In > Space::Pageable;
}

ValueFunctions::Role ValueFunctions::roleOfCall(const CallInfo &Info) {
  Role Found = Role::None;
  if (Info.is(Trait::Launches) ||
      (Info.Memory && (Info.Status || Info.Memory->Returns == Space::Tensor)))
    return Role::ConsumesPointers;
  for (const ArgumentEffect &Each : U.Arguments.of(Info)) {
    if (Each.Does == Effect::Creates || Each.Does == Effect::Destroys ||
        Each.Does == Effect::Captures)
      return Role::Changes;
    // Otherwise nearly every function would be followed.
    if (Each.Handle && Each.Handle->IsCommon &&
        (Each.Does == Effect::Uses || Each.Does == Effect::Keeps))
      continue;
    if (Each.Does >= Effect::NeedsScalar && Each.Does <= Effect::GivesVerdict)
      Found = Role::ConsumesPointers;
    else if (Each.Does != Effect::Writes)
      Found = std::max(Found, Role::Consumes);
    else if (U.Arguments.isHandle(Info.Callee->getParamDecl(Each.Parameter)
                                      ->getType()
                                      ->getPointeeType()))
      Found = std::max(Found, Role::Provides);
  }
  if (!Info.Callee || Info.IsOpaque)
    return Found;
  const std::optional<unsigned> Index = U.Bodies.indexOf(*Info.Callee);
  if (!Index && Info.Callee->isDefined())
    return Role::None;
  // Another file may give the data to the device.
  if (!Index && takesData(*Info.Callee) &&
      U.Owners.isProject(Info.Callee->getLocation()) &&
      U.Libraries.codesOf(U.Libraries.runtime()))
    return Role::ConsumesPointers;
  if (!Index)
    return takesHandles(*Info.Callee) ? Role::Consumes : Role::None;
  const Role Inside = roleOf(U.Bodies[*Index]);
  const auto IsPointer = [](const ParmVarDecl *Parameter) {
    return Parameter->getType()->isPointerType();
  };
  if (Inside == Role::Changes ||
      (Inside == Role::ConsumesPointers &&
       (llvm::any_of(Info.Callee->parameters(), IsPointer) ||
        takesData(*Info.Callee))))
    return Inside;
  return Inside >= Role::Consumes && takesHandles(*Info.Callee) ? Role::Consumes
                                                                : Role::None;
}

ValueFunctions::Role ValueFunctions::roleOf(const Body &Source) {
  // A recursive call adds nothing.
  if (Depth == limits::Resources.CallDepth ||
      !Roles.try_emplace(&Source, Role::None).second)
    return Roles.lookup(&Source);
  const llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  if (Source.runsOnDevice())
    return Role::None;
  const FunctionDecl &Function = Source.function();
  // What its objects' destructors do decides how a program ends.
  bool Provides =
      Function.isMain() ||
      U.Arguments.isHandle(Function.getReturnType().getNonReferenceType());
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function))
    for (const CXXCtorInitializer *Initializer : Constructor->inits())
      Provides |= Initializer->getMember() &&
                  U.Arguments.isHandle(Initializer->getMember()->getType());
  Role Found = Role::None;
  for (const Expr *E : Source.all<Expr>()) {
    // A statement that the parser lost may be the one that creates a handle.
    if (isa<RecoveryExpr>(E))
      return Role::None;
    if (const auto *Store = dyn_cast<BinaryOperator>(E);
        Store && Store->getOpcode() == BO_Assign)
      Provides |= U.Arguments.isHandle(Store->getType());
    if (isa<CUDAKernelCallExpr>(E) ||
        (Found < Role::ConsumesPointers && reachesIntoDevice(Source, E)))
      Found = std::max(Found, Role::ConsumesPointers);
    else if (isa<CallExpr, CXXConstructExpr>(E))
      Found = std::max(Found, roleOfCall(U.Callees.of(*E)));
  }
  return Roles[&Source] =
             std::max(Found, Provides ? Role::Provides : Role::None);
}

bool ValueFunctions::includes(const Body &Source) {
  return roleOf(Source) != Role::None;
}

bool ValueFunctions::mayInclude(const FunctionDecl &Function) {
  const std::optional<unsigned> Index = U.Bodies.indexOf(Function);
  return takesData(Function) ||
         (Index ? includes(U.Bodies[*Index]) : takesHandles(Function));
}

} // namespace cudatidy
