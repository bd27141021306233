// cuda-unchecked-call, for a status that is dropped where no call shows it.

#include "matchers/ast/Expressions.h"
#include "matchers/ast/Macros.h"
#include "matchers/checks/Finder.h"
#include "matchers/checks/UncheckedCall/UncheckedCall.h"
#include "matchers/summary/References.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace cudatidy {

/// The call of a library whose status Function returns as it is. That is
/// Function itself, if it is a library's.
static CallInfo returnedBy(ParsedUnit &U, const FunctionDecl &Function) {
  const CallInfo Info = U.Callees.of(Function);
  const std::optional<unsigned> Known =
      Info.Status && !Info.IsOpaque ? U.Bodies.indexOf(Function) : std::nullopt;
  if (!Known)
    return Info.IsOpaque ? Info : CallInfo();
  const Body &Inside = U.Bodies[*Known];
  for (const auto &[Call, Inner] : U.statusCallsOf(Inside))
    if (Inner.IsOpaque && isa_and_nonnull<ReturnStmt>(Inside.user(Call)))
      return Inner;
  return {};
}

/// Whether E puts a function into a std::function that returns nothing.
static bool erasesResult(const Expr &E) {
  const auto *Store = dyn_cast<CXXOperatorCallExpr>(&E);
  return (isa<CXXConstructExpr>(E) ||
          (Store && Store->getOperator() == OO_Equal)) &&
         signatureOf(E.getType()).str().starts_with("void(");
}

static void findDroppedByLibrary(Finder &F, const Expr &E,
                                 const CallInfo &Info) {
  if (!Info.is(Trait::DropsResults) && !erasesResult(E))
    return;
  for (const Expr *Argument : argumentsOf(&E))
    for (const FunctionDecl *Function : functionsIn(Argument)) {
      const CallInfo Inner = returnedBy(F.U, *Function);
      if (!Inner.Status ||
          Inner.is(Trait::Queries | Trait::ReadsLastError | Trait::Describes))
        continue;
      F.report({.Kind = DiscardKind::ByStandardLibrary,
                .Culprit = Argument,
                .Loc = Argument->getBeginLoc(),
                .Subject = Inner.Name,
                .Message = llvm::formatv(
                    "'{0}' discards the status of '{1}', so a failure goes "
                    "unnoticed; give it a function that checks the status",
                    Info.is(Trait::DropsResults) && isa<CallExpr>(E)
                        ? Info.Name.str()
                        : Info.Name.str().rsplit("::").first,
                    Inner.Name.str()),
                .Level = Inner.is(Trait::Releases | Trait::IsMinor)
                             ? Severity::Note
                             : Severity::Warning});
    }
}

void findIndirectDiscards(Finder &F) {
  for (const Expr *E : F.Source.all<Expr>()) {
    if (!isa<CallExpr, CXXConstructExpr>(E))
      continue;
    const CallInfo Info = F.U.Callees.of(*E);
    if (Info.IsOpaque)
      findDroppedByLibrary(F, *E, Info);
    else if (Info.Callee && !Info.Status && E->getType()->isIntegerType() &&
             !F.Source.runsOnDevice() &&
             F.Source.useOf(E) == ValueUse::Discarded &&
             (!Info.Callee->isDefined() || F.U.mayDo(Info, Trait::Operates)))
      F.report({.Kind = DiscardKind::AsNumber,
                .Culprit = E,
                .Subject = Info.Name,
                .Judged = E,
                .Cause = inOwnMacro(F.U, E->getEndLoc())});
  }
}

} // namespace cudatidy
