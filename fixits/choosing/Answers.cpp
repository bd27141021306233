#include "fixits/choosing/Answers.h"

using namespace clang;

namespace cudatidy {

/// Where the function last decides, by a status and with no checker, whether
/// there is a device.
static SourceLocation lastProbeForDevices(const Site &S) {
  for (const auto &[Call, Info] : llvm::reverse(S.U.statusCallsOf(S.Source)))
    if (Info.is(Trait::Answers) && Info.is(Trait::FailsForGood) &&
        Call->getRParenLoc().isFileID() &&
        !isa_and_nonnull<CallExpr>(S.Source.user(Call)) &&
        S.Source.useOf(Call) == ValueUse::Used)
      return Call->getBeginLoc();
  return {};
}

std::string whyFailureIsAnswer(const Site &S) {
  const auto *Call = cast<CallExpr>(S.Found.Culprit);
  const CallInfo Info = S.U.Callees.of(*Call);
  const auto Probes = [&](const CallExpr *Other) {
    return S.U.Callees.of(*Other).is(Trait::Answers);
  };
  // Without a device every call fails, and the program learns that further on.
  const auto [Probe, IsNew] = S.P.LastProbes.try_emplace(&S.Source);
  if (IsNew)
    Probe->second = lastProbeForDevices(S);
  const bool PrecedesProbe =
      Probe->second.isValid() &&
      S.U.Sources.isBeforeInTranslationUnit(Call->getBeginLoc(), Probe->second);
  if (Info.is(Trait::Answers) || PrecedesProbe ||
      (Info.is(Trait::PreparesProbe) &&
       llvm::any_of(S.Source.all<CallExpr>(), Probes)))
    return llvm::formatv(
        "a failure of '{0}' may be an answer that the program expects",
        Info.Name.str());
  for (const Expr *Argument : Call->arguments())
    if (const std::optional<Output> Written = outputOf(Argument, S.U.Context)) {
      if (!S.P.Tests || &S.P.Tests->body() != &S.Source)
        S.P.Tests.emplace(S.U, S.Source);
      const StringRef Name = S.U.Where.textOf(Written->Named->getSourceRange());
      const Verdict Tested = S.P.Tests->isTestedAfter(*Call, *Written);
      if (Tested == Verdict::Confirmed)
        return llvm::formatv("'{0}' is tested afterwards, which may be how the "
                             "program copes with a failure",
                             Name);
      if (Tested == Verdict::Undecided)
        return llvm::formatv(
            "the search for a test of '{0}' reached a limit of the analysis",
            Name);
    }
  return "";
}

} // namespace cudatidy
