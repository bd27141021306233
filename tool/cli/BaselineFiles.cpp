#include "tool/cli/BaselineFiles.h"
#include "tool/apply/FileWriter.h"
#include "tool/support/Console.h"
#include "tool/support/Escape.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;

namespace cudatidy {

namespace {

/// Which entries a run can judge. One on a few files or a few checks, or one
/// that failed on a file, knows nothing of the others.
class Coverage {
public:
  Coverage(const AnalysedProject &Known, SettingsFinder &Finder);
  bool covers(const Identity &Entry) const;

private:
  const AnalysedProject &Known;
  SettingsFinder &Finder;
  /// By Identity::File.
  std::map<std::string, CheckSet> Checked;
  std::set<std::string> Unsure;
};

} // namespace

Coverage::Coverage(const AnalysedProject &Known, SettingsFinder &Finder)
    : Known(Known), Finder(Finder) {
  std::set<StringRef> Sources;
  for (const AnalysedUnit &Unit : Known.Units)
    if (Unit.IsReported)
      Sources.insert(Unit.source().File);
  const bool SawEverything = all_of(Known.AllSources, [&](StringRef Source) {
    return Sources.contains(Source) || Finder.isKnownExcluded(Source);
  });
  for (const AnalysedUnit &Unit : Known.Units)
    for (const FileRead &Read : Unit.Analysis.Files) {
      const std::string File =
          validUTF8(relativeTo(Known.Root, Read.Path.str()));
      // A header may have findings that only another unit brings out.
      const bool IsSeenWhole =
          SawEverything || Sources.contains(Read.Path.str());
      if (Unit.Analysis.Cause)
        Unsure.insert(File);
      else if (Unit.IsReported && Unit.source().OnlyFor.empty() && IsSeenWhole)
        Checked[File].unite(Unit.Job.Settings.Checks);
    }
}

bool Coverage::covers(const Identity &Entry) const {
  SmallString<256> Path(Entry.File);
  sys::path::make_absolute(Known.Root, Path);
  const auto Checks = Checked.find(Entry.File);
  if (Checks == Checked.end())
    return !sys::fs::exists(Path) || Finder.isKnownExcluded(Path);
  const std::optional<Check> Id = checkNamed(Entry.Check);
  return Id && Checks->second.contains(*Id) && !Unsure.contains(Entry.File);
}

static Expected<Baseline> readBaseline(StringRef Path) {
  const auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return createFileError(Path, Buffer.getError());
  Expected<Baseline> Parsed = Baseline::parse((*Buffer)->getBuffer());
  if (!Parsed)
    return createFileError(Path, Parsed.takeError());
  return Parsed;
}

Expected<BaselineFiles> BaselineFiles::read(const Options &Given) {
  BaselineFiles Files;
  Files.NewPath = Given.WriteBaseline;
  if (!Given.Baseline.empty())
    if (Error Failure = readBaseline(Given.Baseline).moveInto(Files.Accepted))
      return Failure;
  if (sys::fs::is_regular_file(Files.NewPath) && readFile(Files.NewPath) != "")
    if (Error Failure = readBaseline(Files.NewPath).moveInto(Files.Replaced))
      return createStringError(toString(std::move(Failure)) +
                               "; remove it to write a new baseline there");
  return Files;
}

static void warnOfStale(const Baseline &Unmatched, const Coverage &Run) {
  bool Any = false;
  for (const auto &[Key, Count] : Unmatched.Counts) {
    if (!Run.covers(Key))
      continue;
    Any = true;
    printWarning(formatv("stale baseline entry: {0}: {1}{2}{3} [{4}]{5}",
                         Key.File, Key.Code, Key.Function.empty() ? "" : " in ",
                         Key.Function, Key.Check,
                         Count > 1 ? formatv(", {0} times", Count).str() : ""));
  }
  if (Any)
    printNote("--write-baseline drops stale entries");
}

Expected<size_t>
BaselineFiles::apply(std::vector<IdentifiedDiagnostic> &Findings,
                     const AnalysedProject &Known,
                     SettingsFinder &Finder) const {
  const size_t Total = Findings.size();
  if (NewPath.empty()) {
    if (Accepted.Counts.empty())
      return 0;
    warnOfStale(Accepted.unmatchedBy(Findings).unmatchedBy(Known.BelowLevel),
                Coverage(Known, Finder));
    erase_if(Findings, std::bind_front(&Baseline::accepts, &Accepted));
    return Total - Findings.size();
  }

  Baseline Fresh = Replaced.unmatchedBy(Findings).unmatchedBy(Known.BelowLevel);
  const Coverage Run(Known, Finder);
  std::erase_if(Fresh.Counts,
                [&](const auto &Entry) { return Run.covers(Entry.first); });
  for (const IdentifiedDiagnostic &Item :
       concat<const IdentifiedDiagnostic>(Findings, Known.BelowLevel))
    ++Fresh.Counts[Item.Key];
  if (Error Failure = saveFile(NewPath, Fresh.serialize()))
    return Failure;
  printNote("wrote the baseline " + NewPath);
  Findings.clear();
  return Total;
}

} // namespace cudatidy
