#include "tool/parse/DeviceCode.h"
#include "matchers/ast/Ownership.h"
#include "matchers/ast/StatusTypes.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudatidy {

template <class Attribute> static bool isMarked(const FunctionDecl &Function) {
  const auto *Mark = Function.getAttr<Attribute>();
  return Mark && !Mark->isImplicit();
}

bool isMarkedForDevice(const FunctionDecl &Function) {
  return isMarked<CUDAGlobalAttr>(Function) ||
         isMarked<CUDADeviceAttr>(Function);
}

bool isDeviceOnly(const FunctionDecl &Function) {
  return isMarkedForDevice(Function) && !Function.hasAttr<CUDAHostAttr>();
}

class DeviceCode::Collector : public DynamicRecursiveASTVisitor {
public:
  Collector(DeviceCode &Code, bool OnDevice) : Code(Code), OnDevice(OnDevice) {}

  bool TraverseDecl(Decl *D) override {
    if (!D || Code.Owners.isOpaque(D->getLocation()))
      return true;
    const auto *Function = dyn_cast<FunctionDecl>(D);
    const llvm::SaveAndRestore Scope(OnDevice, OnDevice || runs(Function));
    return DynamicRecursiveASTVisitor::TraverseDecl(D);
  }

  bool TraverseLambdaExpr(LambdaExpr *Lambda) override {
    const llvm::SaveAndRestore Scope(
        OnDevice, OnDevice || isMarkedForDevice(*Lambda->getCallOperator()));
    return DynamicRecursiveASTVisitor::TraverseLambdaExpr(Lambda);
  }

  bool VisitValueDecl(ValueDecl *D) override {
    if (OnDevice)
      Code.addType(D->getType());
    return true;
  }

  bool VisitExpr(Expr *E) override {
    if (!OnDevice)
      return true;
    Code.addType(E->getType());
    Code.HasLaunch |= isa<CUDAKernelCallExpr>(E);
    // In a template, a call may have candidates and no type yet.
    if (const auto *Overloads = dyn_cast<OverloadExpr>(E))
      for (const NamedDecl *Candidate : Overloads->decls())
        if (const FunctionDecl *Function =
                Candidate->getUnderlyingDecl()->getAsFunction())
          Code.addType(Function->getReturnType());
    return true;
  }

private:
  /// A constexpr function can run there unmarked, and hand over a status.
  bool runs(const FunctionDecl *Function) {
    if (Function && Function->isConstexprSpecified())
      Code.addType(Function->getReturnType());
    return Function && isMarkedForDevice(*Function);
  }

  DeviceCode &Code;
  bool OnDevice;
};

void DeviceCode::addWithin(Decl &D) {
  Collector(*this, /*OnDevice=*/false).TraverseDecl(&D);
}

void DeviceCode::addFunction(const FunctionDecl &Function) {
  Collector(*this, /*OnDevice=*/true)
      .TraverseDecl(const_cast<FunctionDecl *>(&Function));
}

void DeviceCode::addTemplateArguments(const FunctionDecl &Function) {
  if (const auto *Arguments = Function.getTemplateSpecializationArgs())
    addArguments(Arguments->asArray());
  for (const DeclContext *Scope = Function.getParent(); Scope;
       Scope = Scope->getParent())
    if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(Scope))
      addArguments(Class->getTemplateArgs().asArray());
}

void DeviceCode::addArguments(ArrayRef<TemplateArgument> Arguments) {
  for (const TemplateArgument &Argument : Arguments) {
    if (Argument.getKind() == TemplateArgument::Type)
      addType(Argument.getAsType());
    else if (Argument.getKind() == TemplateArgument::Pack)
      addArguments(Argument.pack_elements());
  }
}

void DeviceCode::addType(QualType Type) {
  if (Type.isNull() || !Types.insert(Type.getTypePtr()).second)
    return;
  addType(Type->getPointeeType());
  if (const auto *Array = Type->getAsArrayTypeUnsafe())
    addType(Array->getElementType());
  if (const auto *Signature = Type->getAs<FunctionType>())
    addType(Signature->getReturnType());
}

bool DeviceCode::hasStatusOrLaunch(StatusTypes &Statuses) const {
  return HasLaunch || llvm::any_of(Types, [&](const Type *Seen) {
           return Statuses.statusOf(QualType(Seen, 0)) != nullptr;
         });
}

} // namespace cudatidy
