// The copies of cuda_check.h that a project's fixes use.

#ifndef CUDA_TIDY_FIXITS_CHOOSING_HEADERCOPIES_H
#define CUDA_TIDY_FIXITS_CHOOSING_HEADERCOPIES_H

#include "fixits/choosing/Choice.h"
#include "fixits/text/CheckHeader.h"

namespace cudatidy {

/// Fixes that are applied together ask the same of a copy, so that their edits
/// of it are equal and are made once.
class HeaderCopies {
public:
  explicit HeaderCopies(const DiagnoseOptions &Options) : Options(Options) {}

  /// One check's use of a copy.
  struct Use {
    Symbol Path;
    HeaderNeeds Needs;
  };
  Use useBy(const PlannedCheck &Check, const HeaderAccess &Header,
            bool OnDevice) const;
  /// Why the copy cannot be had, or empty.
  llvm::StringRef obstacleTo(const Use &Wanted);

  /// All uses must be announced before any is supplied.
  void announce(const Use &Wanted, Safety Level);
  /// Adds to Remedy the writing of the copy, or of what that lacks.
  void supply(const Use &Wanted, Safety Level, Fix &Remedy);

private:
  /// Nothing if the copy cannot grow.
  const std::optional<Fix> &supplyOf(Symbol Path, const HeaderNeeds &Needs);

  const DiagnoseOptions &Options;
  /// The unsafe fixes' needs include the safe ones'.
  std::map<std::pair<Symbol, Safety>, HeaderNeeds> Announced;
  std::map<std::pair<Symbol, HeaderNeeds>, std::optional<Fix>> Supplies;
};

} // namespace cudatidy

#endif // CUDA_TIDY_FIXITS_CHOOSING_HEADERCOPIES_H
