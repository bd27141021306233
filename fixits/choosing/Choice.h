// Chooses the check for one place, for every unit and use that shares it.

#ifndef CUDA_TIDY_FIXITS_CHOOSING_CHOICE_H
#define CUDA_TIDY_FIXITS_CHOOSING_CHOICE_H

#include "fixits/Analysis.h"
#include "fixits/UnitData.h"
#include "fixits/choosing/Hazards.h"

namespace cudatidy {

/// A plan in its unit.
struct Instance {
  unsigned Unit;
  const PlannedCandidate *Is;

  const Candidate &candidate() const { return *Is->Proposed; }
  FunctionId functionIn(const Program &Whole) const {
    return Whole.idOf(Unit, Is->Graph);
  }
  const FixPlan &plan() const { return *Is->Planned; }
  /// For a plan that has one.
  const PlannedCheck &check() const { return *plan().Check; }
};

struct Choice {
  /// Why there is no check, or why it is unsafe.
  std::string Reason;
  bool IsWithheld = false;
  /// The project's wrapper, or null for cuda_check.h's.
  const Offer *Own = nullptr;
  /// The project's wrapper for a synchronise after a launch.
  const Offer *OwnForStatus = nullptr;
  /// The end of the name of cuda_check.h's macro, such as "_WARN".
  llvm::StringRef Form;
  /// Whether the check leaves no error pending, and is safe.
  bool Consumes = false;
  bool ClearsFirst = false;
  /// See Fix for both.
  Symbol Policy;
  Symbol Remark;
  /// Clears of tolerated failures, in their handlers.
  std::vector<Edit> Elsewhere;
};

/// Each of Sharers plans a check at the same place.
Choice chooseCheck(llvm::ArrayRef<Instance> Sharers, Hazards &Project);

/// Tells Project that a check which consumes the error will be applied.
void commitCheck(llvm::ArrayRef<Instance> Sharers, Hazards &Project);

/// Decides whether a launch needs the last error cleared before it. That
/// depends on every other fix, so they must all have been committed.
void chooseClear(Choice &Chosen, llvm::ArrayRef<Instance> Sharers,
                 Hazards &Project);

/// Whether it would need that if no other fix were applied.
bool needsClearAlone(llvm::ArrayRef<Instance> Sharers, Hazards &Project);

} // namespace cudatidy

#endif // CUDA_TIDY_FIXITS_CHOOSING_CHOICE_H
