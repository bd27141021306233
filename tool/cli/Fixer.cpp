#include "tool/cli/Fixer.h"
#include "tool/apply/ExportFixes.h"
#include "tool/apply/FileWriter.h"
#include "tool/apply/UnifiedDiff.h"
#include "tool/cli/Console.h"
#include "tool/cli/Verifier.h"
#include "tool/config/HeaderLocator.h"
#include "tool/report/Escape.h"

using namespace llvm;

namespace cudatidy {

/// Returns whether there were any.
static bool markChangedUnits(Survey &Known) {
  std::map<Symbol, uint64_t> OnDisk;
  auto HasChanged = [&](const FileRead &Read) {
    const auto [Hash, IsNew] = OnDisk.try_emplace(Read.Path);
    if (IsNew)
      Hash->second = hashContents(readFile(Read.Path.str()).value_or(""));
    return Hash->second != Read.Hash;
  };
  bool Any = false;
  for (SurveyedUnit &Unit : Known.Units) {
    Outcome &Analysis = Unit.Analysis;
    const auto Changed = find_if(Analysis.Files, HasChanged);
    if (Analysis.Cause || Changed == Analysis.Files.end())
      continue;
    Analysis.Cause = {(relativeTo(Known.Root, Changed->Path.str()) +
                       " changed during the run")
                          .str()};
    Any = true;
  }
  return Any;
}

static FrozenFiles freezeUnwritable(const FixPlan &Plan) {
  FrozenFiles Frozen;
  for (const Symbol File : make_first_range(Plan.Files))
    if (!canSave(File.str()))
      Frozen[File] =
          (relativeTo(Plan.Fixed.Root, File.str()) + " is not writable").str();
  return Frozen;
}

/// Saves Plan, unless there are files that it should have left alone.
static Expected<FrozenFiles> trySaving(const FixPlan &Plan, bool Verify,
                                       Verifier &Compiler) {
  if (FrozenFiles Unwritable = freezeUnwritable(Plan); !Unwritable.empty())
    return Unwritable;
  if (Error Failure = saveFiles(Plan.Files))
    return Failure;
  return Verify ? Compiler.verify(Plan) : FrozenFiles();
}

/// A fix may rest on another, so each file that turns out to be off limits
/// means a new plan.
static Expected<FixPlan> settle(const Options &Given, FixPlanner &Planner,
                                Survey &Known) {
  Verifier Compiler(Given.Run.Jobs);
  FrozenFiles Frozen;
  while (true) {
    Expected<FixPlan> Plan = Planner.plan(Known, Frozen);
    if (Plan && markChangedUnits(Known))
      continue;
    if (!Plan || !Given.Fix)
      return Plan;
    Expected<FrozenFiles> Refused = trySaving(*Plan, Given.Verify, Compiler);
    if (!Refused)
      return Refused.takeError();
    if (Refused->empty())
      return Plan;
    Frozen.merge(*Refused);
  }
}

static void printDiff(const Draft &Files, StringRef Root) {
  std::vector<std::string> Paths;
  for (const Symbol File : make_first_range(Files))
    Paths.push_back(File.str().str());
  auto HoldsAll = [&](StringRef Folder) {
    return all_of(Paths, [&](StringRef Path) { return isBelow(Path, Folder); });
  };
  StringRef Folder = currentFolder();
  if (!HoldsAll(Folder)) {
    Folder = HoldsAll(Root) ? Root : commonFolder(Paths);
    printNote("the patch applies in " + Folder);
  }
  writeUnifiedDiff(Files, Folder, outs());
}

static Error exportPlan(const Options &Given, const FixPlan &Plan) {
  if (Error Failure =
          saveFile(Given.ExportFixes, exportFixes(Plan.Before, Plan.Files)))
    return Failure;
  if (Given.Fix || Given.Diff)
    return Error::success();
  // The exported fixes would not compile without these, and cannot hold them.
  Draft Headers = Plan.Files;
  std::erase_if(Headers, [](const auto &File) {
    return File.second.Original.has_value();
  });
  if (Error Failure = saveFiles(Headers))
    return Failure;
  for (const Symbol File : make_first_range(Headers))
    printNote("wrote " + displayPath(File.str()) + ", which the fixes include");
  return Error::success();
}

Expected<FixPlan> carryOutFixes(const Options &Given, Surveyor &Analyser,
                                SettingsFinder &Finder,
                                const Baseline &Accepted, Survey &Known) {
  FixPlanner Planner(Analyser, Finder, Accepted, Given.UnsafeFixes);
  if (!Analyser.project().isWhole()) {
    // Any other unit may include, or call into, what is about to change.
    SourceTexts Texts;
    auto Findings = Known.findings(Finder, Texts);
    if (!Findings)
      return Findings.takeError();
    if (any_of(*Findings, std::bind_front(&FixPlanner::wantsFixed, &Planner)))
      if (Error Failure = Analyser.widen(Known))
        return Failure;
  }

  Expected<FixPlan> Plan = settle(Given, Planner, Known);
  if (Plan && Given.Diff)
    printDiff(Plan->Files, Known.Root);
  if (Plan && !Given.ExportFixes.empty())
    if (Error Failure = exportPlan(Given, *Plan))
      return Failure;
  return Plan;
}

} // namespace cudatidy
