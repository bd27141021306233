#include "matchers/summary/PointerUses.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudatidy {

static bool isConditional(const Body &Source, const Stmt *S) {
  for (const Stmt *Outer = Source.parent(S); Outer;
       S = std::exchange(Outer, Source.parent(Outer))) {
    const auto *If = dyn_cast<IfStmt>(Outer);
    const auto *Binary = dyn_cast<BinaryOperator>(Outer);
    if ((If && S != If->getCond()) ||
        (Binary && Binary->isLogicalOp() && S == Binary->getRHS()) ||
        isa<SwitchStmt, AbstractConditionalOperator>(Outer))
      return true;
  }
  return false;
}

void PointerUses::addCall(
    const CallExpr &Call,
    llvm::function_ref<void(const Expr *, PointerUse)> Add) {
  const CallInfo Info = U.Callees.of(Call);
  if (Info.Memory && !Info.Status) {
    if (const Expr *Source = argumentAs(MemoryRole::Source, Call, Info))
      Add(Source, PointerUse::Reads);
    if (const Expr *Target = argumentAs(MemoryRole::Target, Call, Info))
      Add(Target, PointerUse::Writes);
  } else if (Info.Name.str().starts_with("atomic") && Call.getNumArgs() != 0) {
    Add(Call.getArg(0), PointerUse::Writes);
  } else if (Call.getDirectCallee() && !Info.IsOpaque &&
             !isa<CUDAKernelCallExpr>(Call) &&
             llvm::any_of(Call.arguments(), [](const Expr *Each) {
               return Each->getType()->isPointerType();
             })) {
    if (const Uses *Inside = of(*Info.Callee))
      for (const auto [Use, Argument] :
           llvm::zip(Inside->Parameters, argumentsOf(&Call)))
        Add(Argument, Use);
  }
}

PointerUses::Uses PointerUses::find(const Body &Source) {
  const FunctionDecl &Function = Source.function();
  Uses Found = {std::vector<PointerUse>(Function.getNumParams())};
  const bool OnDevice = Source.runsOnDevice();
  llvm::SmallPtrSet<const ValueDecl *, 4> Replaced;
  bool MayHaveWaited = false;
  for (const Stmt *S : Source.statements()) {
    const auto Add = [&](const Expr *Pointer, PointerUse Use) {
      const auto *Variable = dyn_cast_or_null<VarDecl>(holderOf(Pointer));
      if (Variable && Use == PointerUse::Writes &&
          !Variable->getType()->isPointerType() &&
          spaceOf(U, *Variable) == Space::Managed &&
          !llvm::is_contained(Found.Managed, Variable))
        Found.Managed.push_back(Variable);
      const auto *Parameter = dyn_cast_or_null<ParmVarDecl>(Variable);
      if (!Parameter || Parameter->getDeclContext() != &Function ||
          !Parameter->getType()->isPointerType() ||
          Parameter->getType()->getPointeeType().isVolatileQualified())
        return;
      if (Replaced.contains(Parameter) ||
          (!OnDevice && Use > PointerUse::Mentions &&
           (MayHaveWaited || isConditional(Source, S))))
        Use = PointerUse::Mentions;
      PointerUse &Most = Found.Parameters[Parameter->getFunctionScopeIndex()];
      Most = std::max(Most, Use);
    };
    if (const auto *Name = dyn_cast<DeclRefExpr>(S);
        Name && Source.useOf(Name) == ValueUse::Used)
      Add(Name, PointerUse::Mentions);
    if (const auto *Store = dyn_cast<BinaryOperator>(S);
        Store && Store->getOpcode() == BO_Assign)
      Replaced.insert(variableOf(Store->getLHS()));
    if (const std::optional<Dereference> Touch = dereferenceAt(U, Source, S))
      Add(Touch->Pointer ? Touch->Pointer : Touch->Place,
          Touch->IsWrite ? PointerUse::Writes : PointerUse::Reads);
    if (const auto *Call = dyn_cast<CallExpr>(S)) {
      addCall(*Call, Add);
      const CallInfo Info = U.Callees.of(*Call);
      Found.WorksWithHost |= Info.Name.str().ends_with("_system");
      MayHaveWaited |=
          !Info.IsOpaque || Info.is(Trait::Operates | Trait::WaitsForOthers);
    }
  }
  return Found;
}

const PointerUses::Uses *PointerUses::of(const FunctionDecl &Function) {
  // Whether device code has been instantiated must not matter.
  const FunctionDecl *Pattern = Function.getTemplateInstantiationPattern();
  const bool IsOnDevice =
      Function.hasAttr<CUDAGlobalAttr>() || Function.hasAttr<CUDADeviceAttr>();
  const FunctionDecl *Defined = nullptr;
  if (U.Bodies.isUnread(Function) ||
      !(Pattern && IsOnDevice ? *Pattern : Function).getBody(Defined) ||
      Depth == limits::WrapperCallDepth ||
      llvm::any_of(Defined->parameters(),
                   std::mem_fn(&ParmVarDecl::isParameterPack)))
    return nullptr;
  const auto [Entry, IsNew] = Known.try_emplace(Defined);
  if (!IsNew)
    return &Entry->second;
  const llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  const std::optional<unsigned> Index =
      IsOnDevice ? std::nullopt : U.Bodies.indexOf(*Defined);
  Entry->second = Index ? find(U.Bodies[*Index]) : find(Body(*Defined));
  return &Entry->second;
}

} // namespace cudatidy
