// The fix that replaces a throwing check with one that reports and goes on.

#include "matchers/checks/FatalCheck.h"
#include "fixits/choosing/Wrapping.h"

using namespace clang;

namespace cudatidy {

FixPlan fixFatalCheck(const Site &S) {
  if (S.Found.Kind == FatalKind::FatalNotReady)
    return FixPlan::withheld(
        "only the author knows whether to wait or to go on");
  std::optional<WrappedCall> Use =
      S.Source.isNoThrow() ? findWrappedCall(S) : std::nullopt;
  if (!Use || Use->Call != S.Found.Culprit)
    return FixPlan::withheld("the check is not a statement of its own in the "
                             "function that may not throw");
  if (Use->Replacement.Check)
    Use->Replacement.Check->MustGoOn = true;
  return std::move(Use->Replacement);
}

} // namespace cudatidy
