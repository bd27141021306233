#include "tool/config/Diagnose.h"

using namespace llvm;

namespace cudatidy {

void withholdFix(Diagnostic &Item, const Twine &Reason) {
  Item.Remedy.reset();
  Item.Notes.push_back({Item.Loc, ("not fixed: " + Reason).str()});
}

/// Empty if the fix may be made.
static Expected<std::string> whyOffLimits(const Fix &Remedy,
                                          SettingsFinder &Finder) {
  for (const Edit &Change : Remedy.Edits) {
    if (const auto Place = Finder.foreignPlaceOf(Change.File.str()))
      return ("the fix would edit code that is " + Place->describe() +
              "; if it is yours, list it under Include in .cuda-tidy")
          .str();
    Expected<bool> IsExcluded = Finder.isExcluded(Change.File.str());
    if (!IsExcluded)
      return IsExcluded.takeError();
    if (*IsExcluded)
      return "the fix would edit an excluded file";
  }
  return "";
}

static std::vector<StringRef> filesOf(ArrayRef<Diagnostic> Diagnostics) {
  std::set<StringRef> Files;
  for (const Diagnostic &Item : Diagnostics) {
    Files.insert(Item.Loc.File.str());
    for (const Edit &Change :
         Item.Remedy ? ArrayRef(Item.Remedy->Edits) : ArrayRef<Edit>())
      Files.insert(Change.File.str());
  }
  return {Files.begin(), Files.end()};
}

Error dropExcluded(std::vector<Diagnostic> &Diagnostics,
                   SettingsFinder &Finder) {
  Finder.askGit(filesOf(Diagnostics));
  std::vector<Diagnostic> Kept;
  for (Diagnostic &Item : Diagnostics) {
    // A finding at the cause of many stands for them all, and must not vanish
    // with someone else's header.
    if (Item.Cause == Item.Loc && !Item.Notes.empty() &&
        Item.Notes.front().Is == Note::StepBefore &&
        Finder.isKnownExcluded(Item.Loc.File.str())) {
      std::swap(Item.Loc, Item.Notes.front().Loc);
      Item.Notes.front() = {Item.Cause, "the fault is here"};
    }
    bool IsExcluded = false;
    if (Error Failure =
            Finder.isExcluded(Item.Loc.File.str()).moveInto(IsExcluded))
      return Failure;
    if (IsExcluded)
      continue;
    std::string Obstacle;
    if (Item.Remedy)
      if (Error Failure = whyOffLimits(*Item.Remedy, Finder).moveInto(Obstacle))
        return Failure;
    if (!Obstacle.empty())
      withholdFix(Item, Obstacle);
    Kept.push_back(std::move(Item));
  }
  Diagnostics = std::move(Kept);
  return Error::success();
}

Expected<std::vector<Diagnostic>> diagnoseProject(ArrayRef<UnitResult> Units,
                                                  DiagnoseOptions Options,
                                                  SettingsFinder &Finder,
                                                  ArrayRef<std::string> Sources,
                                                  bool IsNameTaken) {
  HeaderLocator Headers(Finder, Sources, IsNameTaken);
  const auto *Start = find_if(Sources.drop_back(), [&](StringRef Source) {
    return !Finder.isKnownExcluded(Source);
  });
  Expected<HeaderPlace> Usual = Headers.locate(*Start);
  if (!Usual)
    return Usual.takeError();
  Error Unlocated = Error::success();
  const auto Locate = [&](Symbol File) {
    HeaderPlace Place = *Usual;
    if (!Unlocated && !Finder.isKnownExcluded(File.str()))
      Unlocated = Headers.locate(File.str()).moveInto(Place);
    return Place;
  };
  Options.LocateHeader = Locate;
  std::map<Symbol, bool> Editable;
  const auto MayEdit = [&, AlsoMay = Options.MayEdit](Symbol File) {
    const auto [Entry, IsNew] = Editable.try_emplace(File);
    if (IsNew)
      Entry->second = (!AlsoMay || AlsoMay(File)) &&
                      !Finder.isKnownExcluded(File.str()) &&
                      !Finder.foreignPlaceOf(File.str());
    return Entry->second;
  };
  Options.MayEdit = MayEdit;
  const auto LowestLevel = [&](Symbol File) {
    return Finder.lowestLevelFor(File.str());
  };
  Options.LowestLevel = LowestLevel;
  std::vector<Diagnostic> Result = diagnose(Units, Options);
  if (Unlocated)
    return Unlocated;
  if (Error Failure = dropExcluded(Result, Finder))
    return Failure;
  return Result;
}

} // namespace cudatidy
