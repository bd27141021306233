#include "tool/config/Diagnose.h"

using namespace llvm;

namespace cudatidy {

void withholdFix(Diagnostic &Item, const Twine &Reason) {
  Item.Remedy.reset();
  Item.Notes.push_back({Item.Loc, ("not fixed: " + Reason).str()});
}

static Expected<bool> editsExcludedFile(const Fix &Remedy,
                                        SettingsFinder &Finder) {
  for (const Edit &Change : Remedy.Edits) {
    Expected<bool> IsExcluded = Finder.isExcluded(Change.File.str());
    if (!IsExcluded || *IsExcluded)
      return IsExcluded;
  }
  return false;
}

Error dropExcluded(std::vector<Diagnostic> &Diagnostics,
                   SettingsFinder &Finder) {
  std::vector<Diagnostic> Kept;
  for (Diagnostic &Item : Diagnostics) {
    bool IsExcluded = false;
    if (Error Failure =
            Finder.isExcluded(Item.Loc.File.str()).moveInto(IsExcluded))
      return Failure;
    if (IsExcluded)
      continue;
    if (Item.Remedy)
      if (Error Failure =
              editsExcludedFile(*Item.Remedy, Finder).moveInto(IsExcluded))
        return Failure;
    if (IsExcluded)
      withholdFix(Item, "the fix would edit an excluded file");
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
  std::vector<Diagnostic> Result = diagnose(Units, Options);
  if (Unlocated)
    return Unlocated;
  if (Error Failure = dropExcluded(Result, Finder))
    return Failure;
  return Result;
}

} // namespace cudatidy
