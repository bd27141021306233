#include "fixits/choosing/Strictness.h"

using namespace clang;

namespace cudatidy {

Strictness::Strictness(const ParsedUnit &U) {
  const LangOptions &Language = U.Context.getLangOpts();
  DeclarationsComeFirst = !Language.C99 && !Language.CPlusPlus;
  for (StringRef Warning :
       U.Context.getDiagnostics().getDiagnosticOptions().Warnings) {
    const bool IsOn = !Warning.consume_front("no-");
    if (IsOn)
      Warning.consume_front("error=");
    if (Warning.starts_with("shadow"))
      WarnsOfShadows = IsOn;
    if (Warning == "declaration-after-statement" && !Language.CPlusPlus)
      DeclarationsComeFirst = IsOn;
  }
}

bool Strictness::wouldShadow(StringRef Name, const Body &Source,
                             const Stmt *Place) const {
  if (!WarnsOfShadows)
    return false;
  const auto HasName = [&](const Decl *D) {
    const auto *Named = dyn_cast<NamedDecl>(D);
    return Named && Named->getIdentifier() && Named->getName() == Name;
  };
  // Around a lambda, a variable of the outer function counts wherever it
  // stands, but one of another macro's only if the lambda is in its
  // initialiser.
  const FunctionDecl &Function = Source.function();
  const auto IsAround = [&](const Decl *D) {
    return HasName(D) &&
           (D->getLocation().isFileID() ||
            Function.getASTContext().getSourceManager().isPointWithin(
                Function.getLocation(), D->getBeginLoc(), D->getEndLoc()));
  };
  for (const DeclContext *Scope = Function.getParent(); Scope;
       Scope = Scope->getParent())
    if (Scope->isFunctionOrMethod()
            ? llvm::any_of(Scope->decls(), IsAround)
            : !Scope->isTransparentContext() &&
                  !Scope->lookup(&Function.getASTContext().Idents.get(Name))
                       .empty())
      return true;
  return llvm::any_of(Function.parameters(), HasName) ||
         llvm::any_of(
             Source.all<DeclStmt>(), [&](const DeclStmt *Declarations) {
               return llvm::any_of(Declarations->decls(), HasName) &&
                      Source.contains(Source.parent(Declarations), Place);
             });
}

} // namespace cudatidy
