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
  if (Error Failure = Headers.locate(*Start, Options))
    return Failure;
  std::vector<Diagnostic> Result = diagnose(Units, Options);

  // Most trees are one project. The diagnostics of any other are made again
  // with its header, which changes their fixes but not their order.
  std::map<std::pair<std::string, bool>, std::vector<size_t>> Elsewhere;
  for (const auto &[Index, Item] : enumerate(Result)) {
    const StringRef File = Item.Loc.File.str();
    if (Finder.isKnownExcluded(File))
      continue;
    DiagnoseOptions Own;
    if (Error Failure = Headers.locate(File, Own))
      return Failure;
    if (Own.HeaderPath != Options.HeaderPath)
      Elsewhere[{Own.HeaderPath, Own.HeaderExists}].push_back(Index);
  }
  for (const auto &[Header, Indices] : Elsewhere) {
    std::tie(Options.HeaderPath, Options.HeaderExists) = Header;
    std::vector<Diagnostic> Again = diagnose(Units, Options);
    for (const size_t Index : Indices)
      Result[Index] = std::move(Again[Index]);
  }
  if (Error Failure = dropExcluded(Result, Finder))
    return Failure;
  return Result;
}

} // namespace cudatidy
