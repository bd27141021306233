#include "tool/cli/Summary.h"
#include "tool/report/Groups.h"
#include "tool/support/Console.h"
#include "tool/support/Escape.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cudatidy {

/// How many files or errors are named.
static constexpr size_t MaxListed = 5;
/// More findings than this have scrolled the first ones away.
static constexpr size_t FewFindings = 10;

static void printCounts(const Tally &Counts) {
  for (const auto &[Id, Count] : Counts.ByCheck)
    errs() << formatv("{0,6}  {1}\n", Count, checkInfo(Id).Name);
  for (const auto &[File, Count] :
       ArrayRef(Counts.ByFile).take_front(MaxListed))
    errs() << formatv("{0,6}  in {1}\n", Count, displayPath(File.str()));
  if (Counts.ByFile.size() > MaxListed)
    errs() << formatv(
        "{0,6}  in {1}\n",
        sum_of(make_second_range(drop_begin(Counts.ByFile, MaxListed))),
        counted(Counts.ByFile.size() - MaxListed, "other file"));
  if (!Counts.ByCheck.empty())
    errs() << Counts.levels() << ".\n";
}

static size_t countFixes(const Report &Outcome, Safety Wanted) {
  return count_if(Outcome.Findings, [&](const Diagnostic &Item) {
    return Item.Remedy && Item.Remedy->Level == Wanted;
  });
}

static void printTotals(const Report &Outcome, const RunCounts &More) {
  errs() << counted(Outcome.Findings.size(), "finding") << " in "
         << counted(Outcome.Sources.size(), "file");
  if (More.CachedFiles != 0)
    errs() << " (" << More.CachedFiles << " from the cache)";
  auto Mention = [](size_t Count, StringRef What) {
    if (Count != 0)
      errs() << "; " << Count << ' ' << What;
  };
  Mention(countFixes(Outcome, Safety::Safe), "fixable with --fix");
  Mention(countFixes(Outcome, Safety::Unsafe),
          "fixable with --fix --unsafe-fixes");
  Mention(More.InBaseline, "more in the baseline");
  Mention(More.BelowLevel, "more below the level");
  Mention(More.Undecided, "undecided at a limit of the analysis");
  if (!Outcome.Incomplete.empty())
    errs() << "; " << counted(Outcome.Incomplete.size(), "file")
           << " not fully analysed";
  errs() << ".\n";
}

static void printErrors(const Report &Outcome) {
  std::vector<Group> Errors = groupByCause(Outcome.Findings);
  erase_if(Errors, [](const Group &Alike) {
    return Alike.first().Level != Severity::Error;
  });
  if (Errors.empty())
    return;
  errs() << "\nStart with " << (Errors.size() == 1 ? "this" : "these") << ":\n";
  // Not as diagnostics, or whatever reads both streams would count them twice.
  for (const Group &Alike : ArrayRef(Errors).take_front(MaxListed))
    errs() << formatv("  {0}:{1}  {2}\n",
                      displayPath(Alike.first().Loc.File.str()),
                      Alike.first().Loc.Line, printable(Alike.message()));
  if (Errors.size() > MaxListed)
    errs() << "  and " << Errors.size() - MaxListed << " more\n";
}

/// The command that was given, with Option in place of what it was asked to do.
static std::string commandWith(const Options &Given, StringRef Option) {
  std::vector<std::string> Words = {"cuda-tidy"};
  const auto Keep = [&](StringRef Name, StringRef Value) {
    if (!Value.empty())
      Words.push_back((Name + "=" + Value).str());
  };
  if (Given.Action == Command::Merge)
    Words.emplace_back("merge");
  Words.push_back(Option.str());
  Keep("-p", Given.Input.Database);
  Keep("--checks", Given.Checks);
  Keep("--cuda-path", Given.Input.CudaPath);
  if (!Option.starts_with("--write-baseline"))
    Keep("--baseline", Given.Baseline);
  if (Given.Level && !Option.starts_with("--level"))
    Keep("--level", nameOf(*Given.Level));
  if (Given.Input.AllBranches)
    Words.emplace_back("--all-branches");
  if (Given.Input.WithinProject)
    Words.emplace_back("--within-project");
  append_range(Words, Given.Input.Paths);
  if (Given.Input.Flags) {
    Words.emplace_back("--");
    append_range(Words, *Given.Input.Flags);
  }
  return join(map_range(Words, shellWord), " ");
}

static void printNextStep(const Options &Given, const Report &Outcome,
                          const Tally &Counts) {
  const auto Suggest = [&](StringRef Purpose, StringRef Option) {
    errs() << "\nTo " << Purpose << ": " << commandWith(Given, Option) << '\n';
  };
  if (const size_t Errors = Counts.at(Severity::Error);
      Errors != 0 && Errors != Outcome.Findings.size())
    Suggest("see those alone", "--level=error");
  else if (countFixes(Outcome, Safety::Safe) != 0 &&
           Given.Action == Command::Check)
    Suggest(Given.Diff ? "apply the fixes" : "see the fixes",
            Given.Diff ? "--fix" : "--diff");
  else
    Suggest("accept these for now",
            "--write-baseline=" + (Given.Baseline.empty()
                                       ? "cuda-tidy-baseline.json"
                                       : Given.Baseline));
}

void printSummary(const Options &Given, const Report &Outcome,
                  const RunCounts &More) {
  const Tally Counts(Outcome.Findings);
  printCounts(Counts);
  printTotals(Outcome, More);
  if (Outcome.Findings.size() <= FewFindings)
    return;
  printErrors(Outcome);
  printNextStep(Given, Outcome, Counts);
}

} // namespace cudatidy
