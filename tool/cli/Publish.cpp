#include "tool/cli/Publish.h"
#include "tool/cli/Omissions.h"
#include "tool/support/Console.h"
#include "tool/support/Escape.h"
#include "tool/whole/Unread.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cudatidy {

static void writeReport(Format Output, const Report &Outcome) {
  switch (Output) {
  case Format::Text:
    return writeText(Outcome, outs());
  case Format::Sarif:
    return writeSarif(Outcome, outs());
  case Format::GitHub:
    return writeGitHub(Outcome, outs());
  case Format::GitLab:
    return writeGitLab(Outcome, outs());
  case Format::JUnit:
    return writeJUnit(Outcome, outs());
  }
}

/// The patch has stdout, and shows the rest.
static void writeUnfixed(const Report &Outcome) {
  Report Unfixed{.Texts = Outcome.Texts};
  copy_if(Outcome.Findings, std::back_inserter(Unfixed.Findings),
          [&](const Diagnostic &Item) { return !Outcome.offeredFix(Item); });
  outs().flush();
  writeText(Unfixed, errs());
}

static void printSummary(const Report &Outcome, size_t Accepted, size_t Cached,
                         size_t Undecided) {
  std::map<Check, size_t> ByCheck;
  std::map<Safety, size_t> Fixable;
  for (const Diagnostic &Item : Outcome.Findings) {
    ++ByCheck[Item.Id];
    if (Item.Remedy)
      ++Fixable[Item.Remedy->Level];
  }
  for (const auto &[Id, Count] : ByCheck)
    errs() << formatv("{0,6}  {1}\n", Count, checkInfo(Id).Name);

  errs() << counted(Outcome.Findings.size(), "finding") << " in "
         << counted(Outcome.Sources.size(), "file");
  if (Cached != 0)
    errs() << " (" << Cached << " from the cache)";
  auto Mention = [](size_t Count, StringRef What) {
    if (Count != 0)
      errs() << "; " << Count << ' ' << What;
  };
  Mention(Fixable[Safety::Safe], "fixable with --fix");
  Mention(Fixable[Safety::Unsafe], "fixable with --fix --unsafe-fixes");
  Mention(Accepted, "more in the baseline");
  Mention(Undecided, "undecided at a limit of the analysis");
  if (!Outcome.Incomplete.empty())
    errs() << "; " << counted(Outcome.Incomplete.size(), "file")
           << " not fully analysed";
  errs() << ".\n";
}

/// Returns how many there are in the files that are reported.
static size_t announceUndecided(const AnalysedProject &Known,
                                SettingsFinder &Finder) {
  constexpr size_t Shown = 10;
  size_t Count = 0;
  for (const Finding &Item : Known.Undecided)
    if (!Finder.isKnownExcluded(Item.Loc.File.str()) && ++Count <= Shown)
      printNote(
          formatv("{0}:{1}:{2}: {3} is undecided here: its search "
                  "reached a limit of the analysis, or code that has errors",
                  displayPath(Item.Loc.File.str()), Item.Loc.Line,
                  Item.Loc.Column, checkInfo(Item.Id).Name));
  return Count;
}

static void announcePassedOver(const SettingsFinder &Finder) {
  for (const auto &[Path, What] : Finder.passedOver())
    printNote("passed over " + displayPath(Path) + ", which is " + What);
}

/// Whether a run on the whole project has read none of the CUDA code in it.
static bool hasMissedEverything(const AnalysedProject &Known,
                                const Report &Outcome) {
  const auto IsCuda = [](const UnreadCode &Item) {
    return Item.Why != UnreadCode::OtherLanguage || Item.Detail == "HIP" ||
           StringRef(Item.Detail).starts_with("CUDA");
  };
  return Known.Named.empty() && Outcome.Findings.empty() &&
         any_of(Outcome.Unread, IsCuda) &&
         none_of(Known.Units, [](const AnalysedUnit &Unit) {
           return Unit.IsReported && hasCudaCode(Unit.Analysis.Result);
         });
}

Expected<ExitStatus> publish(const Options &Given, const AnalysedProject &Known,
                             SourceTexts &Texts,
                             std::vector<IdentifiedDiagnostic> Findings,
                             const BaselineFiles &Baselines,
                             SettingsFinder &Finder) {
  Expected<size_t> Accepted = Baselines.apply(Findings, Known, Finder);
  if (!Accepted)
    return Accepted.takeError();
  const Report Outcome = {Texts,
                          Known.Root,
                          Known.reportedSources(),
                          Known.incompleteFiles(),
                          std::move(Findings),
                          Given.UnsafeFixes,
                          findUnreadCode(Known, Finder)};
  if (Given.Diff)
    writeUnfixed(Outcome);
  else
    writeReport(Given.Output, Outcome);
  outs().flush();

  announceMissingDatabase(Known.Build);
  announceIncomplete(Outcome.Incomplete,
                     !Given.Diff && Given.Output == Format::Text);
  announceUnread(Outcome.Unread);
  announcePassedOver(Finder);
  const size_t Undecided = announceUndecided(Known, Finder);
  printSummary(Outcome, *Accepted,
               count_if(Known.Units,
                        [](const AnalysedUnit &Unit) {
                          return Unit.IsReported && Unit.Analysis.FromCache &&
                                 !Unit.isForBranches();
                        }),
               Undecided);
  if (!Outcome.Incomplete.empty())
    return ExitStatus::Incomplete;
  if (hasMissedEverything(Known, Outcome))
    return createStringError("no CUDA code was analysed, and the notes above "
                             "name some that was left out");
  return Outcome.Findings.empty() ? ExitStatus::Clean : ExitStatus::Findings;
}

} // namespace cudatidy
