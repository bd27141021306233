#include "tool/fix/FixRounds.h"
#include "matchers/base/Limits.h"
#include "tool/config/Diagnose.h"
#include "tool/fix/Formatting.h"
#include "tool/support/Escape.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudatidy {

static bool reads(const AnalysedUnit &Unit, Symbol File) {
  return any_of(Unit.Analysis.Files,
                [&](const FileRead &Read) { return Read.Path == File; });
}

static bool isEdited(const AnalysedUnit &Unit, const EditSet &Edits) {
  return any_of(Unit.Analysis.Files, [&](const FileRead &Read) {
    return Edits.files().contains(Read.Path);
  });
}

/// An incomplete unit may read a header that gets a clear.
static bool hasNewError(const AnalysedUnit &Edited,
                        const AnalysedUnit &Before) {
  const std::optional<IncompleteCause> &Old = Before.Analysis.Cause;
  return Edited.Analysis.Cause && (!Old || !Edited.Analysis.Result ||
                                   Edited.Analysis.Cause->Errors > Old->Errors);
}

static void withholdBroken(Diagnostic &Item, const FixedProject &Result,
                           const AnalysedUnit &Reader,
                           const IncompleteCause &Cause) {
  withholdFix(Item, relativeTo(Result.Fixed.Root, Reader.source().File) +
                        " would not compile with the fix: " + Cause.Message);
}

bool FixRounds::wantsFixed(const IdentifiedDiagnostic &Item) const {
  return Item.Remedy && (UnsafeFixes || Item.Remedy->Level == Safety::Safe) &&
         !Accepted.accepts(Item);
}

std::vector<AnalysedUnit>
FixRounds::tryEdits(FixedProject &Result, const EditSet &Edits,
                    std::vector<AnalysedUnit> Readers) {
  Overlay Unsaved;
  for (auto &[Path, File] : revise(Result.Files, Edits, Result.Texts))
    Unsaved[Path.str().str()] = std::move(File.Text);
  // An edit of a header must not cost a source its entry, and a reader whose
  // texts are as in the last trial is not parsed again.
  for (AnalysedUnit &Reader : Readers) {
    std::string Texts;
    for (const FileRead &Read : Reader.Analysis.Files)
      if (const auto Edited = Unsaved.find(Read.Path.str().str());
          Edited != Unsaved.end() && Edited->first != Reader.source().File)
        Texts += utohexstr(hashContents(Edited->second));
    Reader.Job.Variant = Texts;
  }
  Analyser.analyse(Readers, "Parsing the fixes", Unsaved);
  Unrepeatable += count_if(Readers, [](const AnalysedUnit &Each) {
    return Each.Analysis.Basis == 0;
  });
  return Readers;
}

void FixRounds::bisect(FixedProject &Result, const AnalysedUnit &Reader,
                       ArrayRef<IdentifiedDiagnostic *> Suspects,
                       Bisection &SoFar) {
  EditSet Trial = SoFar.Sound;
  Findings Tried;
  for (IdentifiedDiagnostic *Item : Suspects) {
    if (SoFar.Failures.lookup(Item->Remedy->Title) ==
        limits::AlikeBrokenFixes) {
      withholdFix(*Item, relativeTo(Result.Fixed.Root, Reader.source().File) +
                             " would not compile with other fixes like it");
      continue;
    }
    Trial.add(*Item->Remedy);
    Tried.push_back(Item);
  }
  if (Tried.empty())
    return;
  const AnalysedUnit Edited = tryEdits(Result, Trial, {Reader}).front();
  const std::optional<IncompleteCause> &Cause = Edited.Analysis.Cause;
  if (!Cause || !hasNewError(Edited, Reader)) {
    SoFar.Sound = std::move(Trial);
  } else if (Tried.size() == 1) {
    ++SoFar.Failures[Tried.front()->Remedy->Title];
    withholdBroken(*Tried.front(), Result, Reader, *Cause);
  } else {
    bisect(Result, Reader, ArrayRef(Tried).take_front(Tried.size() / 2), SoFar);
    bisect(Result, Reader, ArrayRef(Tried).drop_front(Tried.size() / 2), SoFar);
  }
}

void FixRounds::tryIncludes(FixedProject &Result, const AnalysedUnit &Reader,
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
    Fix OnlyInclude = *Items.front()->Remedy;
    OnlyInclude.Edits = {Include};
    Alone.add(OnlyInclude);
    if (const std::optional<IncompleteCause> Cause =
            tryEdits(Result, Alone, {Reader}).front().Analysis.Cause)
      for (Diagnostic *Item : Items)
        if (Item->Remedy)
          withholdBroken(*Item, Result, Reader, *Cause);
  }
  erase_if(Suspects, [](const Diagnostic *Item) { return !Item->Remedy; });
}

void FixRounds::withholdCulprits(FixedProject &Result,
                                 const AnalysedUnit &Reader,
                                 const Findings &Applied) {
  Findings Suspects;
  copy_if(Applied, std::back_inserter(Suspects), [&](const Diagnostic *Item) {
    return Item->Remedy && any_of(Item->Remedy->Edits, [&](const Edit &Change) {
             return reads(Reader, Change.File);
           });
  });
  tryIncludes(Result, Reader, Suspects);
  Bisection SoFar;
  bisect(Result, Reader, Suspects, SoFar);
}

Error FixRounds::refit(FixedProject &Result) {
  std::set<FindingPlace> Fixing;
  bool HasLaunch = false;
  for (const IdentifiedDiagnostic &Item : Result.After)
    if (wantsFixed(Item)) {
      Fixing.insert(Item.place());
      HasLaunch |= Item.Id == Check::UncheckedLaunch;
    }
  if (!HasLaunch)
    return Error::success();
  auto Again = Result.Fixed.findings(Finder, Result.Texts, &Fixing);
  if (!Again)
    return Again.takeError();
  for (auto [Item, Refitted] : zip_equal(Result.After, *Again))
    if (Fixing.contains(Item.place()))
      Item = std::move(Refitted);
  return Error::success();
}

Expected<EditSet> FixRounds::playRound(FixedProject &Result,
                                       const FrozenFiles &Frozen) {
  if (Error Failure =
          Result.Fixed.findings(Finder, Result.Texts).moveInto(Result.After))
    return Failure;
  for (IdentifiedDiagnostic &Item : Result.After)
    if (wantsFixed(Item))
      withholdIfFrozen(Item, Frozen);

  while (true) {
    if (Error Failure = refit(Result))
      return Failure;
    EditSet Edits;
    Findings Applied;
    for (IdentifiedDiagnostic &Item : Result.After)
      if (wantsFixed(Item) && Edits.add(*Item.Remedy))
        Applied.push_back(&Item);
    if (Edits.empty())
      return Edits;
    Edits = formatted(Edits, Result.Texts);

    std::vector<AnalysedUnit *> Readers;
    for (AnalysedUnit &Unit : Result.Fixed.Units)
      if (isEdited(Unit, Edits))
        Readers.push_back(&Unit);
    auto Current = make_pointee_range(Readers);
    std::vector<AnalysedUnit> Tried =
        tryEdits(Result, Edits, {Current.begin(), Current.end()});

    bool Compiles = true;
    for (const auto [Reader, Edited] : zip_equal(Current, Tried))
      if (hasNewError(Edited, Reader)) {
        Compiles = false;
        withholdCulprits(Result, Reader, Applied);
      }
    if (Compiles) {
      for (auto [Reader, Result] : zip_equal(Current, Tried))
        Reader = std::move(Result);
      Result.Files = revise(std::move(Result.Files), Edits, Result.Texts);
      for (const auto &[Path, File] : Result.Files)
        Result.Texts.replace(Path, File.Text);
      return Edits;
    }
    // Such as a time-out that did not happen again.
    if (all_of(Applied,
               [](const Diagnostic *Item) { return Item->Remedy.has_value(); }))
      for (Diagnostic *Item : Applied)
        withholdFix(*Item, "the fixed text could not be parsed");
  }
}

Expected<FixedProject> FixRounds::run(const AnalysedProject &Original,
                                      FrozenFiles Frozen) {
  FixedProject Result{.Fixed = Original};
  Result.Fixed.Refused = Frozen;
  for (unsigned Round = 1;; ++Round) {
    Expected<EditSet> Edits = playRound(Result, Frozen);
    if (!Edits)
      return Edits.takeError();
    if (Round == 1)
      Result.Before = Result.After;
    if (Edits->empty())
      return Result;
    if (Round == limits::FixRounds) {
      for (const Symbol File : make_first_range(Edits->files()))
        Frozen[File] = "a fix in this file does not remove its finding";
      return run(Original, std::move(Frozen));
    }
  }
}

} // namespace cudatidy
