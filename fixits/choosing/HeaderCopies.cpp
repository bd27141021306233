#include "fixits/choosing/HeaderCopies.h"

namespace cudatidy {

HeaderCopies::Use HeaderCopies::useBy(const PlannedCheck &Check,
                                      const HeaderAccess &Header,
                                      bool OnDevice) const {
  Use Wanted = {Header.Copy,
                {.Libraries = {Check.MacroPrefix}, .OnDevice = OnDevice}};
  if (Header.IsPorted)
    Wanted.Needs.Ported = Wanted.Needs.Libraries;
  if (Header.IsIncluded)
    return Wanted;
  const HeaderPlace Place = Options.LocateHeader(Check.Where.File);
  if (Header.Copy.empty() ||
      !Header.Copy.str().starts_with(Place.MustBeBelow + "/"))
    Wanted.Path = Symbol(Place.Path);
  return Wanted;
}

const std::optional<Fix> &HeaderCopies::supplyOf(Symbol Path,
                                                 const HeaderNeeds &Needs) {
  const auto [Entry, IsNew] = Supplies.try_emplace({Path, Needs});
  if (!IsNew)
    return Entry->second;
  if (const llvm::StringRef Text = Options.ReadHeader(Path); Text.empty())
    Entry->second = {.NewHeader = Path,
                     .NewHeaderText = Symbol(checkHeaderText(Needs))};
  else if (auto Growth = growCheckHeader(Path, Text, Needs))
    Entry->second = {.Edits = std::move(*Growth)};
  return Entry->second;
}

llvm::StringRef HeaderCopies::obstacleTo(const Use &Wanted) {
  const std::optional<Fix> &Supply = supplyOf(Wanted.Path, Wanted.Needs);
  if (!Supply)
    return "cuda_check.h lacks this check, and has lost the lines that show "
           "where to add it";
  if (!Options.CanCreateHeader && !Supply->NewHeader.empty())
    return "the fix needs cuda_check.h, which 'cuda-tidy init' or 'cuda-tidy "
           "--fix' writes";
  if (!Options.CanCreateHeader && !Supply->Edits.empty())
    return "the fix needs a part of cuda_check.h that 'cuda-tidy --fix' adds";
  return "";
}

void HeaderCopies::announce(const Use &Wanted, Safety Level) {
  Announced[{Wanted.Path, Safety::Unsafe}].merge(Wanted.Needs);
  Announced[{Wanted.Path, Level}].merge(Wanted.Needs);
}

void HeaderCopies::supply(const Use &Wanted, Safety Level, Fix &Remedy) {
  const std::optional<Fix> &Own = supplyOf(Wanted.Path, Wanted.Needs);
  const std::optional<Fix> &Joint =
      supplyOf(Wanted.Path, Announced[{Wanted.Path, Level}]);
  if (!Own || !Joint || (Own->Edits.empty() && Own->NewHeader.empty()))
    return;
  Remedy.NewHeader = Joint->NewHeader;
  Remedy.NewHeaderText = Joint->NewHeaderText;
  llvm::append_range(Remedy.Edits, Joint->Edits);
}

} // namespace cudatidy
