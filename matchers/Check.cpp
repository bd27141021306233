#include "matchers/Check.h"

namespace cudatidy {

static constexpr CheckInfo Checks[] = {
    {Check::UncheckedCall, "cuda-unchecked-call",
     "The status of a CUDA call is discarded."},
    {Check::UnreadStatus, "cuda-unread-status",
     "A stored status is overwritten or never read."},
    {Check::UncheckedLaunch, "cuda-unchecked-launch",
     "The error of a kernel launch is never examined."},
    {Check::SwitchDefault, "cuda-switch-default",
     "A switch on a status has no default."},
    {Check::StatusMismatch, "cuda-status-mismatch",
     "One library's status is used as another's."},
    {Check::FaultyCheck, "cuda-faulty-check",
     "A check does not do what it appears to do."},
    {Check::StaleError, "cuda-stale-error",
     "A read of the last error gets an old error, or none."},
    {Check::FatalCheck, "cuda-fatal-check",
     "A check ends a program that could go on."},
    {Check::ForbiddenCall, "cuda-forbidden-call",
     "A call is made in a host callback or a stream capture that forbids it."},
    {Check::HandleLifetime, "cuda-handle-lifetime",
     "A handle is used outside its lifetime or its device, or is leaked."},
    {Check::LibraryArgument, "cuda-library-argument",
     "An argument of a library call is certain to be wrong."},
};

llvm::ArrayRef<CheckInfo> allChecks() { return Checks; }

const CheckInfo &checkInfo(Check Id) {
  return Checks[static_cast<unsigned>(Id)];
}

std::optional<Check> checkNamed(llvm::StringRef Name) {
  for (const CheckInfo &Info : Checks)
    if (Info.Name == Name)
      return Info.Id;
  return std::nullopt;
}

} // namespace cudatidy
