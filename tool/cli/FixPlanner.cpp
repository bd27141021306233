#include "tool/cli/FixPlanner.h"
#include "tool/config/Diagnose.h"
#include "tool/report/Escape.h"

using namespace llvm;

namespace cudatidy {

/// Fixes that overlap take a round each. More than this is a fix that never
/// removes its finding.
static constexpr unsigned MaxRounds = 16;

/// Each fix that does not compile costs several parses to find. Once so many
/// with one checker have broken a source, the rest are not tried.
static constexpr unsigned MaxAlikeFailures = 3;

static bool reads(const SurveyedUnit &Unit, Symbol File) {
  return any_of(Unit.Analysis.Files,
                [&](const FileRead &Read) { return Read.Path == File; });
}

static bool isEdited(const SurveyedUnit &Unit, const EditSet &Edits) {
  return any_of(Unit.Analysis.Files, [&](const FileRead &Read) {
    return Edits.files().contains(Read.Path);
  });
}

static void withholdBroken(Diagnostic &Item, const FixPlan &Plan,
                           const SurveyedUnit &Reader, const Failure &Cause) {
  withholdFix(Item, relativeTo(Plan.Fixed.Root, Reader.source().File) +
                        " would not compile with the fix: " + Cause.Message);
}

bool FixPlanner::wantsFixed(const IdentifiedDiagnostic &Item) const {
  return Item.Remedy && (UnsafeFixes || Item.Remedy->Level == Safety::Safe) &&
         !Accepted.accepts(Item);
}

std::vector<SurveyedUnit>
FixPlanner::tryEdits(FixPlan &Plan, const EditSet &Edits,
                     std::vector<SurveyedUnit> Readers) {
  Overlay Unsaved;
  for (auto &[Path, File] : revise(Plan.Files, Edits, Plan.Texts))
    Unsaved[Path.str().str()] = std::move(File.Text);
  Analyser.analyse(Readers, "Parsing the fixes", Unsaved);
  return Readers;
}

void FixPlanner::bisect(FixPlan &Plan, const SurveyedUnit &Reader,
                        ArrayRef<IdentifiedDiagnostic *> Suspects,
                        Bisection &SoFar) {
  EditSet Trial = SoFar.Sound;
  Findings Tried;
  for (IdentifiedDiagnostic *Item : Suspects) {
    if (SoFar.Failures.lookup(Item->Remedy->Title) == MaxAlikeFailures) {
      withholdFix(*Item, relativeTo(Plan.Fixed.Root, Reader.source().File) +
                             " would not compile with other fixes like it");
      continue;
    }
    Trial.add(*Item->Remedy);
    Tried.push_back(Item);
  }
  if (Tried.empty())
    return;
  const std::optional<Failure> Cause =
      tryEdits(Plan, Trial, {Reader}).front().Analysis.Cause;
  if (!Cause) {
    SoFar.Sound = std::move(Trial);
  } else if (Tried.size() == 1) {
    ++SoFar.Failures[Tried.front()->Remedy->Title];
    withholdBroken(*Tried.front(), Plan, Reader, *Cause);
  } else {
    bisect(Plan, Reader, ArrayRef(Tried).take_front(Tried.size() / 2), SoFar);
    bisect(Plan, Reader, ArrayRef(Tried).drop_front(Tried.size() / 2), SoFar);
  }
}

void FixPlanner::tryIncludes(FixPlan &Plan, const SurveyedUnit &Reader,
                             Findings &Suspects) {
  std::map<Edit, Findings> Holders;
  for (IdentifiedDiagnostic *Item : Suspects)
    for (const Edit &Change : Item->Remedy->Edits)
      if (StringRef(Change.Text).trim().starts_with("#include"))
        Holders[Change].push_back(Item);
  for (const auto &[Include, Items] : Holders) {
    if (Items.size() < 2 || !Items.front()->Remedy)
      continue;
    EditSet Alone;
    Alone.add(
        {.Edits = {Include}, .NewHeader = Items.front()->Remedy->NewHeader});
    if (const std::optional<Failure> Cause =
            tryEdits(Plan, Alone, {Reader}).front().Analysis.Cause)
      for (Diagnostic *Item : Items)
        if (Item->Remedy)
          withholdBroken(*Item, Plan, Reader, *Cause);
  }
  erase_if(Suspects, [](const Diagnostic *Item) { return !Item->Remedy; });
}

void FixPlanner::withholdCulprits(FixPlan &Plan, const SurveyedUnit &Reader,
                                  const Findings &Applied) {
  Findings Suspects;
  copy_if(Applied, std::back_inserter(Suspects), [&](const Diagnostic *Item) {
    return Item->Remedy && any_of(Item->Remedy->Edits, [&](const Edit &Change) {
             return reads(Reader, Change.File);
           });
  });
  tryIncludes(Plan, Reader, Suspects);
  Bisection SoFar;
  bisect(Plan, Reader, Suspects, SoFar);
}

Error FixPlanner::refit(FixPlan &Plan) {
  std::set<FindingPlace> Fixing;
  bool HasLaunch = false;
  for (const IdentifiedDiagnostic &Item : Plan.After)
    if (wantsFixed(Item)) {
      Fixing.insert(Item.place());
      HasLaunch |= Item.Id == Check::UncheckedLaunch;
    }
  if (!HasLaunch)
    return Error::success();
  auto Again = Plan.Fixed.findings(Finder, Plan.Texts, &Fixing);
  if (!Again)
    return Again.takeError();
  for (auto [Item, Refitted] : zip_equal(Plan.After, *Again))
    if (Fixing.contains(Item.place()))
      Item = std::move(Refitted);
  return Error::success();
}

Expected<EditSet> FixPlanner::playRound(FixPlan &Plan,
                                        const FrozenFiles &Frozen) {
  if (Error Failure =
          Plan.Fixed.findings(Finder, Plan.Texts).moveInto(Plan.After))
    return Failure;
  for (IdentifiedDiagnostic &Item : Plan.After)
    if (wantsFixed(Item))
      withholdIfFrozen(Item, Frozen);

  while (true) {
    if (Error Failure = refit(Plan))
      return Failure;
    EditSet Edits;
    Findings Applied;
    for (IdentifiedDiagnostic &Item : Plan.After)
      if (wantsFixed(Item) && Edits.add(*Item.Remedy))
        Applied.push_back(&Item);
    if (Edits.empty())
      return Edits;

    std::vector<SurveyedUnit *> Readers;
    for (SurveyedUnit &Unit : Plan.Fixed.Units)
      if (isEdited(Unit, Edits))
        Readers.push_back(&Unit);
    auto Current = make_pointee_range(Readers);
    std::vector<SurveyedUnit> Tried =
        tryEdits(Plan, Edits, {Current.begin(), Current.end()});

    bool Compiles = true;
    for (const auto [Reader, Result] : zip_equal(Current, Tried))
      if (Result.Analysis.Cause) {
        Compiles = false;
        withholdCulprits(Plan, Reader, Applied);
      }
    if (Compiles) {
      for (auto [Reader, Result] : zip_equal(Current, Tried))
        Reader = std::move(Result);
      Plan.Files = revise(std::move(Plan.Files), Edits, Plan.Texts);
      for (const auto &[Path, File] : Plan.Files)
        Plan.Texts.replace(Path, File.Text);
      return Edits;
    }
    // Such as a time-out that did not happen again.
    if (all_of(Applied,
               [](const Diagnostic *Item) { return Item->Remedy.has_value(); }))
      for (Diagnostic *Item : Applied)
        withholdFix(*Item, "the fixed text could not be parsed");
  }
}

Expected<FixPlan> FixPlanner::plan(const Survey &Original, FrozenFiles Frozen) {
  FixPlan Plan{.Fixed = Original};
  for (unsigned Round = 1;; ++Round) {
    Expected<EditSet> Edits = playRound(Plan, Frozen);
    if (!Edits)
      return Edits.takeError();
    if (Round == 1)
      Plan.Before = Plan.After;
    if (Edits->empty())
      return Plan;
    if (Round == MaxRounds) {
      for (const Symbol File : make_first_range(Edits->files()))
        Frozen[File] = "a fix in this file does not remove its finding";
      return plan(Original, std::move(Frozen));
    }
  }
}

} // namespace cudatidy
