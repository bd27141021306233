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
  return Owners.isOpaque(D->getLocation());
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
  if (IsEager || !isDeviceOnly(*Function) || !isBodyDispensable(*Function) ||
      Function->isDefined() || Owners.isOpaque(Function->getLocation()))
    return;
  // Clang has just queued it, and will pass over what looks defined.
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
  if (!Device.hasStatusOrLaunch(Statuses))
    return;
  disable();
  for (FunctionDecl *Function : PutOff) {
    Function->setHasSkippedBody(false);
    Semantics.PendingInstantiations.emplace_back(
        Function, Function->getPointOfInstantiation());
  }
  Semantics.PerformPendingInstantiations();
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
