#include "tool/parse/BodySkipper.h"
#include "matchers/ast/Ownership.h"
#include "tool/nvcc/Dialect.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace cudatidy {

bool isBodyDispensable(const FunctionDecl &Function) {
  return !Function.isConstexpr() &&
         !Function.getDeclaredReturnType()->getContainedDeducedType();
}

bool BodySkipper::shouldSkipFunctionBody(Decl *D) {
  // A template may yet be instantiated for the project's types.
  const FunctionDecl *Function = D->getAsFunction();
  return Owners.isOpaque(D->getLocation()) ||
         (Function && !Function->isDependentContext() &&
          Foreign.isUnread(*Function));
}

/// The dialect declares device functions with a status, on the toolkit's
/// behalf.
static bool isFromDialect(const Decl &D) {
  const SourceManager &Sources = D.getASTContext().getSourceManager();
  return Sources.getFilename(Sources.getExpansionLoc(D.getLocation()))
      .starts_with(BuiltinDialectFolder);
}

bool BodySkipper::HandleTopLevelDecl(DeclGroupRef Group) {
  for (Decl *D : Group) {
    const auto *Function = dyn_cast<FunctionDecl>(D);
    if (D->getLangOpts().CUDA && !Owners.isOpaque(D->getLocation()) &&
        !(Function && Function->isTemplateInstantiation()) &&
        !isFromDialect(*D))
      Unsearched.push_back(D);
  }
  return true;
}

void BodySkipper::HandleCXXImplicitFunctionInstantiation(
    FunctionDecl *Function) {
  if (IsEager || !isBodyDispensable(*Function) || Function->isDefined() ||
      Owners.isOpaque(Function->getLocation()))
    return;
  // Clang has just queued it, and will pass over what looks defined.
  if (Foreign.isUnread(*Function))
    return Function->setHasSkippedBody();
  if (!isDeviceOnly(*Function))
    return;
  Function->setHasSkippedBody();
  Device.addTemplateArguments(*Function);
  PutOff.push_back(Function);
}

void BodySkipper::catchUp() {
  for (Decl *D : std::exchange(Unsearched, {}))
    Device.addWithin(*D);
}

void BodySkipper::finish(Sema &Semantics, StatusTypes &Statuses) {
  // The end of the unit closed the scope in which builtins are declared.
  Semantics.TUScope = Semantics.getCurScope();
  if (PutOff.empty())
    return;
  catchUp();
  if (!PreambleMatters && !Device.hasStatusOrLaunch(Statuses))
    return;
  disable();
  for (FunctionDecl *Function : PutOff) {
    Function->setHasSkippedBody(false);
    Semantics.PendingInstantiations.emplace_back(
        Function, Function->getPointOfInstantiation());
  }
  Semantics.PerformPendingInstantiations();
}

bool BodySkipper::suspend(Sema &Semantics, StatusTypes &Statuses) {
  catchUp();
  // Each unit would otherwise load these again, and instantiate them. What is
  // not defined yet has to wait for the unit's end.
  std::deque<Sema::PendingImplicitInstantiation> Waiting;
  while (!Semantics.PendingInstantiations.empty()) {
    const auto [Wanted, Point] = Semantics.PendingInstantiations.front();
    Semantics.PendingInstantiations.pop_front();
    auto *Function = dyn_cast<FunctionDecl>(Wanted);
    const FunctionDecl *Pattern =
        Function ? Function->getTemplateInstantiationPattern() : nullptr;
    if (!Pattern || !Pattern->isDefined() ||
        Owners.isProject(Pattern->getLocation()) || isDeviceOnly(*Function))
      Waiting.emplace_back(Wanted, Point);
    else if (!Function->isDefined())
      Semantics.InstantiateFunctionDefinition(Point, Function);
  }
  for (FunctionDecl *Function : PutOff)
    Function->setHasSkippedBody(false);
  Semantics.PendingInstantiations = std::move(Waiting);
  // These too would all be loaded, to see what other people's code emits.
  Semantics.DeclsToCheckForDeferredDiags.remove_if(
      [&](const Decl *D) { return !Owners.isProject(D->getLocation()); });
  return Device.hasStatusOrLaunch(Statuses);
}

void BodySkipper::resume(Sema &Semantics, bool HasStatusOrLaunch) {
  PreambleMatters = HasStatusOrLaunch;
  SmallVector<Sema::PendingImplicitInstantiation> Waiting;
  Semantics.getExternalSource()->ReadPendingInstantiations(Waiting);
  for (const auto &Each : Waiting) {
    Semantics.PendingInstantiations.push_back(Each);
    if (auto *Function = dyn_cast<FunctionDecl>(Each.first))
      HandleCXXImplicitFunctionInstantiation(Function);
  }
}

void BodySkipper::instantiate(Sema &Semantics, const FunctionDecl &Function) {
  auto *Wanted = const_cast<FunctionDecl *>(&Function);
  if (Wanted->hasBody() || !Wanted->isImplicitlyInstantiable())
    return;
  Wanted->setHasSkippedBody(false);
  Semantics.InstantiateFunctionDefinition(Wanted->getPointOfInstantiation(),
                                          Wanted);
}

} // namespace cudatidy
