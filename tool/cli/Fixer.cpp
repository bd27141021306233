#include "tool/cli/Fixer.h"
#include "tool/apply/ExportFixes.h"
#include "tool/apply/FileWriter.h"
#include "tool/apply/UnifiedDiff.h"
#include "tool/config/HeaderLocator.h"
#include "tool/fix/Verifier.h"
#include "tool/support/Console.h"
#include "tool/support/Escape.h"

using namespace llvm;

namespace cudatidy {

/// Returns whether there were any.
static bool markChangedUnits(AnalysedProject &Known) {
  std::map<Symbol, uint64_t> OnDisk;
  auto HasChanged = [&](const FileRead &Read) {
    const auto [Hash, IsNew] = OnDisk.try_emplace(Read.Path);
    if (IsNew)
      Hash->second = hashContents(readFile(Read.Path.str()).value_or(""));
    return Hash->second != Read.Hash;
  };
  bool Any = false;
  for (AnalysedUnit &Unit : Known.Units) {
    Outcome &Analysis = Unit.Analysis;
    const auto Changed = find_if(Analysis.Files, HasChanged);
    if (Analysis.Cause || Changed == Analysis.Files.end())
      continue;
    Analysis.Cause = {(relativeTo(Known.Root, Changed->Path.str()) +
                       " changed during the run")
                          .str()};
    Analysis.Basis = 0;
    Any = true;
  }
  return Any;
}

static FrozenFiles freezeUnwritable(const FixedProject &Result) {
  FrozenFiles Frozen;
  for (const Symbol File : make_first_range(Result.Files))
    if (!canSave(File.str()))
      Frozen[File] =
          (relativeTo(Result.Fixed.Root, File.str()) + " is not writable")
              .str();
  return Frozen;
}

/// Saves Result, unless there are files that it should have left alone.
static Expected<FrozenFiles> trySaving(const FixedProject &Result, bool Verify,
                                       Verifier &Compiler) {
  if (FrozenFiles Unwritable = freezeUnwritable(Result); !Unwritable.empty())
    return Unwritable;
  if (Verify)
    return Compiler.saveAndVerify(Result);
  if (Error Failure = saveFiles(Result.Files))
    return Failure;
  return FrozenFiles();
}

/// A fix may rest on another, so each file that turns out to be off limits
/// means a new run.
static Expected<FixedProject> settle(const Options &Given, FixRounds &Rounds,
                                     AnalysedProject &Known) {
  Verifier Compiler(Given.Run.Jobs);
  FrozenFiles Frozen;
  while (true) {
    Expected<FixedProject> Result =
        Given.Fix ? Rounds.run(Known, Frozen) : Rounds.preview(Known);
    if (Result && markChangedUnits(Known))
      continue;
    if (!Result || !Given.Fix)
      return Result;
    Expected<FrozenFiles> Refused = trySaving(*Result, Given.Verify, Compiler);
    if (!Refused)
      return Refused.takeError();
    if (Refused->empty())
      return Result;
    Frozen.merge(*Refused);
  }
}

static void printDiff(const EditedFiles &Files, StringRef Root) {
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

static void announcePolicies(const FixedProject &Result,
                             const FixRounds &Rounds) {
  std::map<Symbol, size_t> Counts;
  std::map<Symbol, size_t> Remarks;
  for (const IdentifiedDiagnostic &Item : Result.Before)
    if (Rounds.wantsFixed(Item)) {
      ++Counts[Item.Remedy->Policy];
      ++Remarks[Item.Remedy->Remark];
    }
  Counts.erase(Symbol());
  Remarks.erase(Symbol());
  for (const auto &[Remark, Count] : Remarks)
    printNote(Remark.str() + " (" + counted(Count, "finding") + ")");
  for (const auto &[Policy, Count] : Counts)
    printNote("on failure, new checks " + Policy.str() + " (" +
              counted(Count, "finding") + "); see OnFailure");
}

static Error exportPlan(const Options &Given, const FixedProject &Result) {
  if (Error Failure =
          saveFile(Given.ExportFixes, exportFixes(Result.Before, Result.Files)))
    return Failure;
  if (Given.Fix || Given.Diff)
    return Error::success();
  // The exported fixes would not compile without these, and cannot hold them.
  EditedFiles Headers = Result.Files;
  std::erase_if(Headers, [](const auto &File) {
    return File.second.Original.has_value();
  });
  if (Error Failure = saveFiles(Headers))
    return Failure;
  for (const Symbol File : make_first_range(Headers))
    printNote("wrote " + displayPath(File.str()) + ", which the fixes include");
  return Error::success();
}

Expected<FixedProject> carryOutFixes(const Options &Given,
                                     ProjectAnalyser &Analyser,
                                     SettingsFinder &Finder,
                                     const Baseline &Accepted,
                                     AnalysedProject &Known) {
  // Nothing could show that a fix leaves such a unit as it was.
  std::erase_if(Known.Units, [](const AnalysedUnit &Unit) {
    return Unit.isForBranches() && Unit.Analysis.Cause;
  });
  FixRounds Rounds(Analyser, Finder, Accepted, Given.UnsafeFixes);
  if (!Analyser.project().isWhole()) {
    // Any other unit may include, or call into, what is about to change.
    SourceTexts Texts;
    auto Findings = Known.findings(Finder, Texts);
    if (!Findings)
      return Findings.takeError();
    if (any_of(*Findings, std::bind_front(&FixRounds::wantsFixed, &Rounds)))
      if (Error Failure = Analyser.widen(Known))
        return Failure;
  }

  Expected<FixedProject> Result = settle(Given, Rounds, Known);
  if (Result)
    announcePolicies(*Result, Rounds);
  if (Result && Given.Diff)
    printDiff(Result->Files, Known.Root);
  if (Result && !Given.ExportFixes.empty())
    if (Error Failure = exportPlan(Given, *Result))
      return Failure;
  return Result;
}

} // namespace cudatidy
