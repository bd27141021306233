// The fix that waits for the work before the host gets to its memory.

#include "fixits/choosing/Waits.h"
#include "matchers/ast/Pointers.h"
#include "matchers/base/Limits.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cudatidy {

/// The name of the one stream that all the work is on, if it means that at
/// Place too.
static StringRef commonStream(const Site &S, ArrayRef<const CallExpr *> Works,
                              const Stmt *Place) {
  const Expr *Stream = streamOf(S.U, *Works.front());
  const Expr *Name = Stream ? Stream->IgnoreUnlessSpelledInSource() : nullptr;
  const auto *Member = dyn_cast_or_null<MemberExpr>(Name);
  if (!variableOf(Name) &&
      !(Member && isa<CXXThisExpr>(Member->getBase()->IgnoreParenImpCasts())))
    return "";
  const ValueDecl *Holder = holderOf(Name);
  const auto IsAnother = [&](const CallExpr *Work) {
    const Expr *Own = streamOf(S.U, *Work);
    return !Own || fingerprintOf(Own, S.U.Context) !=
                       fingerprintOf(Stream, S.U.Context);
  };
  const auto MayChangeIt = [&](const Stmt *Each) {
    if (const auto *Store = dyn_cast<BinaryOperator>(Each))
      return Store->isAssignmentOp() && holderOf(Store->getLHS()) == Holder;
    const auto *Declarations = dyn_cast<DeclStmt>(Each);
    return Declarations &&
           llvm::any_of(Declarations->decls(), [&](const Decl *D) {
             const auto *Named = dyn_cast<NamedDecl>(D);
             return D == Holder
                        ? !S.Source.contains(S.Source.parent(Each), Place) ||
                              S.U.Sources.isBeforeInTranslationUnit(
                                  Place->getBeginLoc(), D->getLocation())
                        : Named &&
                              Named->getDeclName() == Holder->getDeclName();
           });
  };
  return llvm::any_of(Works, IsAnother) ||
                 llvm::any_of(S.Source.statements(), MayChangeIt) ||
                 !writtenSpan(S.U, Name->getSourceRange())
             ? ""
             : S.U.Where.textOf(Name->getSourceRange());
}

FixPlan fixUnfinishedWork(const Site &S) {
  const auto *Early = cast<Expr>(S.Found.Culprit);
  if (S.P.enqueuesOf(S.Source).size() > limits::WorksOfFunction)
    return FixPlan::withheld(
        "the function starts too much work to choose the stream");
  // Only work that is given the same pointer is looked at, since that is where
  // a plan is seldom in vain.
  llvm::SmallPtrSet<const ValueDecl *, 4> Holders;
  const Stmt *Whole =
      isa<CallExpr>(S.Source.parent(Early)) &&
              cast<CallExpr>(S.Source.parent(Early))->getCallee() == Early
          ? S.Source.parent(Early)
          : Early;
  for (const Stmt *Part : Whole->children())
    if (const auto *E = dyn_cast_or_null<Expr>(Part);
        E && E->getType()->isPointerType())
      Holders.insert(holderOf(E));
  Holders.erase(nullptr);
  llvm::SmallVector<const CallExpr *, 2> Works;
  for (const CallExpr *Call : S.P.enqueuesOf(S.Source))
    if (Call != Early &&
        (variableOf(Early) ||
         llvm::any_of(Call->arguments(), [&](const Expr *Each) {
           return Holders.contains(holderOf(Each));
         })))
      Works.push_back(Call);
  const auto HasWork = [&](const Stmt *Outer) {
    return llvm::any_of(Works, [&](const CallExpr *Work) {
      return S.Source.contains(Outer, Work);
    });
  };
  // One wait before a loop or a branch serves for all of it.
  const Stmt *Place = nullptr;
  for (const Stmt *Outer = Early; !Works.empty() && !HasWork(Outer);
       Outer = S.Source.parent(Outer))
    if (S.Source.isStatement(Outer) &&
        !isa<CompoundStmt, SwitchCase, LabelStmt>(Outer))
      Place = Outer;
  if (!Place)
    return FixPlan::withheld(
        "the work names the memory otherwise, or is in the same statement");
  return planWait(S, PlannedCheck::WaitBefore, Place, *Works.front(),
                  commonStream(S, Works, Place));
}

} // namespace cudatidy
