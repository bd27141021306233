#include "fixits/choosing/Answers.h"

using namespace clang;

namespace cudatidy {

std::string whyFailureIsAnswer(const Site &S) {
  const auto *Call = cast<CallExpr>(S.Found.Culprit);
  const CallInfo Info = S.U.Callees.of(*Call);
  const auto Probes = [&](const CallExpr *Other) {
    return S.U.Callees.of(*Other).is(Trait::Answers);
  };
  // Without a device every call fails, and the program learns that further on.
  const auto AsksForDevices = [&](const StatusCall &Other) {
    return Other.Info.is(Trait::Answers) &&
           Other.Info.is(Trait::FailsForGood) &&
           Other.Call->getRParenLoc().isFileID() &&
           !isa_and_nonnull<CallExpr>(S.Source.user(Other.Call)) &&
           S.Source.useOf(Other.Call) == ValueUse::Used &&
           S.U.Sources.isBeforeInTranslationUnit(Call->getBeginLoc(),
                                                 Other.Call->getBeginLoc());
  };
  if (Info.is(Trait::Answers) ||
      llvm::any_of(S.U.statusCallsOf(S.Source), AsksForDevices) ||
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
