// The fix that replaces a throwing check with one that reports and goes on.

#include "matchers/checks/FatalCheck.h"
#include "fixits/choosing/Wrapping.h"

using namespace clang;

namespace cudatidy {

FixPlan fixFatalCheck(const Site &S) {
  if (S.Found.Kind == FatalKind::FatalAnswer)
    return FixPlan::withheld(
        "only the author knows how to go on from that answer");
  const bool IsDeleter =
      S.Source.function().getOverloadedOperator() == clang::OO_Call &&
      S.U.Callees.of(*llvm::cast<clang::Expr>(S.Found.Culprit))
          .is(Trait::Releases);
  std::optional<WrappedCall> Use =
      S.Source.isNoThrow() || IsDeleter ? findWrappedCall(S) : std::nullopt;
  if (!Use || Use->Call != S.Found.Culprit)
    return FixPlan::withheld("the check is not a statement of its own in the "
                             "function that may not throw");
  if (Use->Replacement.Check)
    Use->Replacement.Check->MustGoOn = true;
  return std::move(Use->Replacement);
}

} // namespace cudatidy
