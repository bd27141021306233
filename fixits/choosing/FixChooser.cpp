#include "fixits/choosing/FixChooser.h"
#include "fixits/text/Edits.h"
#include "matchers/checks/StaleError.h"

namespace cudatidy {

/// A name is taken if any unit that holds the file takes it.
static void merge(HeaderAccess &All, const HeaderAccess &One) {
  All.OptsOut |= One.OptsOut;
  if (All.Copy.empty())
    All.Copy = One.Copy;
  for (const Symbol Name : One.Taken)
    if (!llvm::is_contained(All.Taken, Name))
      All.Taken.push_back(Name);
}

FixChooser::FixChooser(ProjectFlow &Project, llvm::ArrayRef<Instance> Plans,
                       Hazards::UsedWrappers Used,
                       const DiagnoseOptions &Options)
    : Project(Project), Used(std::move(Used)), Options(Options) {
  const Program &Whole = Project.program();
  for (const Instance &Each : Plans) {
    if (const Candidate &Proposed = Each.candidate();
        Proposed.Id == Check::StaleError &&
        Proposed.Kind == StaleKind::PendingFailure && Proposed.Node &&
        !Each.plan().Edits.empty() &&
        (!Options.MayEdit || Options.MayEdit(Each.plan().Edits.front().File)))
      AtHandlers[{Each.functionIn(Whole), *Proposed.Node}] = &Each.plan();
    const std::optional<PlannedCheck> &Check = Each.plan().Check;
    if (!Check)
      continue;
    merge(Headers
              .try_emplace({Check->Where.File, Check->Header.IsIncluded},
                           Check->Header)
              .first->second,
          Check->Header);
    Sharers[placeOf(*Check)].push_back(Each);
  }
  // An unused copy limits which wrappers are visible, but is not what runs.
  for (std::vector<Instance> &Group : llvm::make_second_range(Sharers))
    std::stable_partition(Group.begin(), Group.end(),
                          [&](const Instance &Each) {
                            return Whole.isActive(Each.functionIn(Whole));
                          });
}

std::optional<Fix> FixChooser::write(const Place &At) {
  const std::vector<Instance> &Group = Sharers[At];
  const PlannedCheck &Check = Group.front().check();
  const bool IsIncluded = llvm::all_of(Group, [](const Instance &Each) {
    return Each.check().Header.IsIncluded;
  });
  return writeCheck(Check, Choices[At], Headers[{Check.Where.File, IsIncluded}],
                    Options);
}

void FixChooser::commit(const Place &At) {
  // Only a missing header can keep a fix from being written.
  if (Committed.insert(At).second && Choices[At].Consumes &&
      (Options.CanCreateHeader || write(At)))
    commitCheck(Sharers[At], hazards());
}

const FixChooser::Outcome &FixChooser::outcomeAt(const PlannedCheck &Check) {
  const auto [Entry, IsNew] = Outcomes.try_emplace(placeOf(Check));
  Outcome &Made = Entry->second;
  if (!IsNew)
    return Made;
  const std::vector<Instance> &Group = Sharers[Entry->first];
  Choice &Chosen = Choices[Entry->first];
  chooseClear(Chosen, Group, hazards());
  Made.Reason = Chosen.Reason;
  if (Chosen.IsWithheld)
    return Made;
  Made.Remedy = write(Entry->first);
  if (!Made.Remedy)
    Made.Reason = "the fix needs cuda_check.h, which 'cuda-tidy init' or "
                  "'cuda-tidy --fix' writes";
  return Made;
}

/// One use of a macro may stand for several calls, each with its own edits.
FixChooser::Outcome FixChooser::outcomeOf(llvm::ArrayRef<Instance> Instances) {
  Outcome All = {Fix()};
  Fix &Joined = *All.Remedy;
  for (const Instance &Each : Instances) {
    const FixPlan &Planned = Each.plan();
    Outcome One = {.Reason = Planned.Reason};
    if (Planned.Check)
      One = outcomeAt(*Planned.Check);
    else if (!Planned.Edits.empty())
      One.Remedy = {.Title = Planned.Title, .Edits = normalise(Planned.Edits)};
    if (!One.Remedy)
      return One;
    if (All.Reason.empty())
      All.Reason = One.Reason;
    if (Joined.Title.empty())
      Joined.Title = One.Remedy->Title;
    if (Joined.Policy.empty())
      Joined.Policy = One.Remedy->Policy;
    if (Joined.NewHeader.empty())
      Joined.NewHeader = One.Remedy->NewHeader;
    llvm::append_range(Joined.Edits, One.Remedy->Edits);
  }
  llvm::sort(Joined.Edits);
  Joined.Edits.erase(llvm::unique(Joined.Edits), Joined.Edits.end());
  const auto Collide = [](const Edit &A, const Edit &B) {
    return A.File == B.File &&
           (A.Offset == B.Offset || A.Offset + A.Length > B.Offset);
  };
  if (std::ranges::adjacent_find(Joined.Edits, Collide) != Joined.Edits.end())
    return {.Reason = "the units or instantiations that share this place need "
                      "different fixes"};
  Joined.Level = All.Reason.empty() ? Safety::Safe : Safety::Unsafe;
  return All;
}

void FixChooser::attach(llvm::MutableArrayRef<Confirmed> Findings) {
  for (const auto &[Found, Instances] : Findings) {
    const bool IsApplied = Options.Fixing
                               ? Options.Fixing->contains(Found.place())
                               : !Found.Units.empty();
    for (const Instance &Each : Instances) {
      if (!Each.plan().Check)
        continue;
      const Place At = placeOf(Each.check());
      if (!Choices.contains(At))
        Choices[At] = chooseCheck(Sharers[At], hazards());
      if (IsApplied)
        commit(At);
    }
  }
  for (auto &[Found, Instances] : Findings) {
    if (Found.Units.empty())
      continue;
    Outcome Made = outcomeOf(Instances);
    if (!Made.Reason.empty())
      Found.Notes.push_back(
          {Found.Loc, (Made.Remedy ? "not fixed without --unsafe-fixes: "
                                   : "not fixed: ") +
                          Made.Reason});
    Found.Remedy = std::move(Made.Remedy);
  }
}

} // namespace cudatidy
