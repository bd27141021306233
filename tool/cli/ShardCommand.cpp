#include "matchers/base/Archive.h"
#include "tool/cli/Commands.h"
#include "tool/cli/Omissions.h"
#include "tool/cli/ShardFile.h"
#include "tool/support/Console.h"
#include "tool/whole/ProjectAnalyser.h"

using namespace llvm;

namespace cudatidy {

static std::vector<Symbol> toSymbols(ArrayRef<std::string> Paths) {
  return {Paths.begin(), Paths.end()};
}

static std::string digestOfRun(const AnalysedProject &Whole) {
  ArchiveWriter Writer;
  for (const AnalysedUnit &Unit : Whole.Units)
    Writer(Symbol(Unit.source().File), Unit.IsReported, Unit.Job.Settings);
  return digest(Writer.finish(Whole.Root));
}

static ShardUnit pack(const AnalysedUnit &Unit, unsigned Index,
                      StringRef Root) {
  const Outcome &Analysis = Unit.Analysis;
  return {.Index = Index,
          .File = Symbol(Unit.source().File),
          .OnlyFor = toSymbols(Unit.source().OnlyFor),
          .Problem = Unit.source().Problem,
          .IsReported = Unit.IsReported,
          .Checks = Unit.Job.Settings.Checks,
          .Result = Analysis.Result
                        ? std::optional(saveUnit(Analysis.Result, Root))
                        : std::nullopt,
          .Cause = Analysis.Cause,
          .Files = Analysis.Files,
          .Skipped = Analysis.Skipped,
          .Branches = Unit.source().Branches};
}

Expected<ExitStatus> runShard(const Options &Given) {
  SettingsFinder Finder(Given.Checks);
  std::unique_ptr<ProjectAnalyser> Analyser;
  if (Error Failure = ProjectAnalyser::create(Given.Input, Given.Run, Finder)
                          .moveInto(Analyser))
    return Failure;
  Expected<AnalysedProject> Whole = Analyser->select();
  if (!Whole)
    return Whole.takeError();
  if (Given.Output != Format::Text || !Given.Baseline.empty())
    printNote("--format and --baseline take effect in 'cuda-tidy merge'");

  // Dealt out in turn, since neighbours tend to cost alike.
  const ShardId Id = *Given.Shard;
  auto IndexOf = [&](size_t Turn) { return Turn * Id.Count + Id.Index - 1; };
  AnalysedProject Own{Whole->Root};
  while (IndexOf(Own.Units.size()) < Whole->Units.size())
    Own.Units.push_back(Whole->Units[IndexOf(Own.Units.size())]);
  Analyser->analyse(Own.Units, "Analysing");
  Analyser->addBranches(Own.Units);

  Shard Part = {Id,
                digestOfRun(*Whole),
                Whole->Root,
                Given.Checks,
                Given.Level,
                Analyser->project().isWhole(),
                toSymbols(Whole->AllSources),
                toSymbols(Whole->Named),
                Whole->Build};
  for (const auto [Turn, Unit] : enumerate(Own.Units))
    Part.Units.push_back(pack(Unit, IndexOf(Turn), Part.Root));
  writeShard(Part, outs());

  const std::vector<IncompleteFile> Incomplete = Own.incompleteFiles();
  announceIncomplete(Incomplete);
  errs() << "Shard " << Id.Index << '/' << Id.Count << ": "
         << counted(Own.reportedSources().size(), "file")
         << "; 'cuda-tidy merge' gives the findings.\n";
  return Incomplete.empty() ? ExitStatus::Clean : ExitStatus::Incomplete;
}

} // namespace cudatidy
