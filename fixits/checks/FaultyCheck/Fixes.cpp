#include "fixits/checks/FaultyCheck/Fixes.h"
#include "fixits/text/Spans.h"
#include "matchers/ast/Matchers.h"
#include "matchers/checks/FaultyCheck/FaultyCheck.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace cudatidy {

static FixPlan planStoredTruth(const Site &S) {
  const auto *Comparison = cast<BinaryOperator>(S.Found.Culprit);
  const auto Zero = satisfies(
      [&](const Expr &E) { return constantOf(&E, S.U.Context) == 0; });
  // `code = call != 0`, which is as true as `(code = call) != 0`.
  const auto KeepsTruth = binaryOperator(hasRHS(ignoringParenImpCasts(
      binaryOperator(hasOperatorName("!="), hasRHS(Zero)))));
  const auto *Store = boundAt<Expr>("store", KeepsTruth.bind("store"),
                                    S.Found.Related, S.U.Context);
  const std::optional<Span> Text =
      Store ? writtenSpan(S.U, {Store->getBeginLoc(),
                                Comparison->getLHS()->getEndLoc()})
            : std::nullopt;
  if (!Text || S.Source.useOf(Store) != ValueUse::Used)
    return FixPlan::withheld(
        "moving the comparison would change what a successful call stores");
  return {.Title = "Assign before comparing",
          .Edits = {insert(S.U, Text->File, Text->Begin, "("),
                    insert(S.U, Text->File, Text->End, ")")}};
}

static FixPlan planKeptStatus(const Site &S) {
  const auto *Store = cast<BinaryOperator>(S.Found.Culprit);
  if (!S.Found.Lib || !S.Found.Lib->FailsIf.Member.empty() ||
      constantOf(Store->getRHS(), S.U.Context))
    return FixPlan::withheld(
        "only the author knows what the assignment is for");
  const auto [File, Begin] = S.U.Sources.getDecomposedLoc(S.Found.Loc);
  const StringRef Text = S.U.Sources.getBufferData(File);
  const std::string Name = S.Found.Variable->getName().str();
  // A name that the file does not use may be missing when it is built for HIP.
  const bool HasName = Text.contains(S.Found.Lib->Success);
  const std::string Succeeded =
      HasName ? Name + " == " + S.Found.Lib->Success.str() : "!" + Name;
  FixPlan Kept = {.Title = "Keep a failure that is already there"};
  if (isa_and_nonnull<CompoundStmt>(S.Source.user(Store))) {
    const bool HasOwnLine = startsLine(Text, Begin) &&
                            Store->getBeginLoc().isFileID() &&
                            Store->getEndLoc().isFileID();
    const std::string Gap =
        HasOwnLine ? (newlineAt(Text, Begin) + indentationAt(Text, Begin) +
                      S.U.outlineOf(File).Indent)
                         .str()
                   : " ";
    Kept.Edits = {insert(S.U, File, Begin, "if (" + Succeeded + ")" + Gap)};
    return Kept;
  }
  const unsigned Equals = S.U.Sources.getFileOffset(
      S.U.Sources.getSpellingLoc(Store->getOperatorLoc()));
  Kept.Edits = {
      insert(S.U, File, Equals + 1,
             " " + Name + (HasName ? " != " + S.Found.Lib->Success.str() : "") +
                 " ? " + Name + " :")};
  return Kept;
}

static FixPlan planRightStatus(const Site &S) {
  const auto *Wrong = cast<Expr>(S.Found.Culprit);
  const std::optional<Span> Text = writtenSpan(S.U, Wrong->getSourceRange());
  if (!Text || !S.Found.Variable ||
      S.Found.Variable->getLocation().isMacroID() ||
      S.U.Libraries.statusOf(Wrong->getType()) != S.Found.Lib)
    return FixPlan::withheld(
        "no variable of that type holds the status that has failed");
  return {.Reason =
              isa<ReturnStmt>(S.Found.Related)
                  ? "callers would get a failure where they get success today"
                  : "",
          .Title = ("Use '" + S.Found.Variable->getName() + "'").str(),
          .Edits = {replace(S.U, *Text, S.Found.Variable->getName().str())}};
}

FixPlan fixFaultyCheck(const Site &S) {
  switch (S.Found.Kind.as<FaultyKind>()) {
  case FaultyKind::EvaluatedTwice:
    return planSingleEvaluation(S);
  case FaultyKind::CapturedArgument:
    return planRenamedLocal(S);
  case FaultyKind::StolenElse:
    return planClosedMacro(S);
  case FaultyKind::InsideAssert:
    return planAssertedCall(S);
  case FaultyKind::StoredTruth:
    return planStoredTruth(S);
  case FaultyKind::OverwrittenStatus:
    return planKeptStatus(S);
  case FaultyKind::WrongStatus:
    return planRightStatus(S);
  case FaultyKind::InvertedTest:
    return FixPlan::withheld(
        "only the author knows whether the call is meant to fail");
  case FaultyKind::UnlistedFailures:
    return FixPlan::withheld(
        "only the author knows what the other failures should do");
  }
  llvm_unreachable("unknown fault");
}

} // namespace cudatidy
