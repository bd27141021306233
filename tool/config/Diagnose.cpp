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

Expected<std::vector<Diagnostic>>
diagnoseProject(ArrayRef<UnitResult> Units, DiagnoseOptions Options,
                SettingsFinder &Finder, ArrayRef<std::string> Sources) {
  HeaderLocator Headers(Finder, Sources);
  // The header changes fixes and never findings, so the lists run in step.
  // Most trees are one project and need only one of them.
  StringMap<std::vector<Diagnostic>> ByHeader;
  auto DiagnoseFor =
      [&](StringRef File) -> Expected<const std::vector<Diagnostic> &> {
    if (Error Failure = Headers.locate(File, Options))
      return Failure;
    const auto [Entry, IsNew] = ByHeader.try_emplace(Options.HeaderPath);
    if (IsNew) {
      Entry->second = diagnose(Units, Options);
      if (Error Failure = dropExcluded(Entry->second, Finder))
        return Failure;
    }
    return Entry->second;
  };

  const auto *Start = find_if(Sources.drop_back(), [&](StringRef Source) {
    return !expectedToOptional(Finder.isExcluded(Source)).value_or(false);
  });
  Expected<const std::vector<Diagnostic> &> First = DiagnoseFor(*Start);
  if (!First)
    return First.takeError();
  std::vector<Diagnostic> Result;
  for (const auto &[Index, Item] : enumerate(*First)) {
    Expected<const std::vector<Diagnostic> &> Own =
        DiagnoseFor(Item.Loc.File.str());
    if (!Own)
      return Own.takeError();
    Result.push_back((*Own)[Index]);
  }
  return Result;
}

} // namespace cudatidy
