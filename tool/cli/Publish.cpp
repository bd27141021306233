#include "tool/cli/Publish.h"
#include "tool/cli/Omissions.h"
#include "tool/cli/Summary.h"
#include "tool/support/Console.h"
#include "tool/support/Escape.h"
#include "tool/whole/Unread.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cudatidy {

/// GitHub names a file that each step may add to.
static void addToJobSummary(const Report &Outcome) {
  const StringRef Path = std::getenv("GITHUB_STEP_SUMMARY");
  if (Path.empty())
    return;
  std::error_code Failure;
  raw_fd_ostream Out(Path, Failure, sys::fs::OF_Append);
  if (!Failure) {
    writeJobSummary(Outcome, Out);
    Out.close();
    Failure = Out.error();
    Out.clear_error();
  }
  if (Failure)
    printWarning("cannot write the job summary to '" + Path +
                 "': " + Failure.message());
}

static void writeReport(Format Output, const Report &Outcome) {
  switch (Output) {
  case Format::Text:
    return writeText(Outcome, outs());
  case Format::Concise:
    return writeConcise(Outcome, outs());
  case Format::Sarif:
    return writeSarif(Outcome, outs());
  case Format::GitHub:
    addToJobSummary(Outcome);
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

static void announceUnjudgedKernels(const KernelCoverage &Kernels) {
  const auto Count = [&](auto Is) {
    return count_if(make_second_range(Kernels),
                    [&](const KernelState &Each) { return Each.Is == Is; });
  };
  const size_t Unlaunched = Count(KernelState::NotLaunched);
  const size_t Unfollowed = Count(KernelState::NotFollowed);
  SmallVector<std::string, 2> Causes;
  if (Unlaunched != 0)
    Causes.push_back(
        formatv("{0} with no launch in the code that was read", Unlaunched));
  if (Unfollowed != 0)
    Causes.push_back(
        formatv("{0} whose launch or code could not be followed to the end",
                Unfollowed));
  if (!Causes.empty())
    printNote(formatv("{0} of {1} not judged: {2}", Unlaunched + Unfollowed,
                      counted(Kernels.size(), "kernel"),
                      join(Causes, ", and ")));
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
                     !Given.Diff && (Given.Output == Format::Text ||
                                     Given.Output == Format::Concise));
  announceUnread(Outcome.Unread);
  announcePassedOver(Finder);
  announceUnjudgedKernels(Known.Kernels);
  const size_t Undecided = announceUndecided(Known, Finder);
  const size_t Cached = count_if(Known.Units, [](const AnalysedUnit &Unit) {
    return Unit.IsReported && Unit.Analysis.FromCache && !Unit.isForBranches();
  });
  printSummary(Given, Outcome,
               {Cached, *Accepted, Known.BelowLevel.size(), Undecided});
  if (!Outcome.Incomplete.empty())
    return ExitStatus::Incomplete;
  if (hasMissedEverything(Known, Outcome))
    return createStringError("no CUDA code was analysed, and the notes above "
                             "name some that was left out");
  return Outcome.Findings.empty() ? ExitStatus::Clean : ExitStatus::Findings;
}

} // namespace cudatidy
