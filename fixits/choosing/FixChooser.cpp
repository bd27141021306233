#include "fixits/choosing/FixChooser.h"
#include "fixits/text/Edits.h"
#include "matchers/checks/FaultyCheck/FaultyCheck.h"
#include "matchers/checks/StaleError.h"

namespace cudatidy {

/// A name is taken if any unit that holds the file takes it.
static void merge(HeaderAccess &All, const HeaderAccess &One) {
  All.OptsOut |= One.OptsOut;
  All.IsPorted |= One.IsPorted;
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
        Proposed.Kind == StaleKind::PendingFailure && Proposed.Node)
      offerClear({Each.functionIn(Whole), *Proposed.Node}, Each.plan());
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

const HeaderAccess &FixChooser::accessAt(const Place &At) {
  const bool IsIncluded = llvm::all_of(Sharers[At], [](const Instance &Each) {
    return Each.check().Header.IsIncluded;
  });
  return Headers[{std::get<Symbol>(At), IsIncluded}];
}

std::optional<HeaderCopies::Use> FixChooser::headerUseAt(const Place &At) {
  const PlannedCheck &Check = Sharers[At].front().check();
  const Choice &Chosen = Choices[At];
  if (Chosen.IsWithheld || !usesHeader(Check, Chosen))
    return std::nullopt;
  return Copies.useBy(Check, accessAt(At), Chosen.Form == "_DEVICE");
}

static Safety levelOf(const Choice &Chosen) {
  return Chosen.Reason.empty() ? Safety::Safe : Safety::Unsafe;
}

void FixChooser::choose(const Place &At) {
  Choice &Chosen = Choices[At] = chooseCheck(Sharers[At], hazards());
  const std::optional<HeaderCopies::Use> Wanted = headerUseAt(At);
  if (!Wanted)
    return;
  if (const llvm::StringRef Obstacle = Copies.obstacleTo(*Wanted);
      !Obstacle.empty())
    Chosen = {Obstacle.str(), true};
  else
    Copies.announce(*Wanted, levelOf(Chosen));
}

Fix FixChooser::write(const Place &At, const Choice &Chosen) {
  const PlannedCheck &Check = Sharers[At].front().check();
  const HeaderAccess &Header = accessAt(At);
  Fix Written = writeCheck(Check, Chosen, Header);
  if (const std::optional<HeaderCopies::Use> Wanted = headerUseAt(At)) {
    if (!Header.IsIncluded)
      Written.Edits.push_back(
          includeOf(Check.Where.File, Header, Wanted->Path.str().str()));
    Copies.supply(*Wanted, levelOf(Chosen), Written);
  }
  return Written;
}

void FixChooser::commit(const Place &At) {
  if (Committed.insert(At).second && Choices[At].Consumes)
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
  Fix &Remedy = Made.Remedy.emplace(write(Entry->first, Chosen));
  if (Options.OffersSingleFixes && !Chosen.ClearsFirst &&
      needsClearAlone(Group, hazards())) {
    Choice Alone = Chosen;
    Alone.ClearsFirst = true;
    Alone.Elsewhere.clear();
    Remedy.EditsAlone = write(Entry->first, Alone).Edits;
  }
  return Made;
}

/// Sorts them, and keeps equal ones once. False if any two collide.
static bool merge(std::vector<Edit> &Edits) {
  llvm::sort(Edits);
  Edits.erase(llvm::unique(Edits), Edits.end());
  const auto Collide = [](const Edit &A, const Edit &B) {
    return A.File == B.File &&
           (A.Offset == B.Offset || A.Offset + A.Length > B.Offset);
  };
  return std::ranges::adjacent_find(Edits, Collide) == Edits.end();
}

static Fix withName(const FixPlan &Planned, Symbol Name) {
  std::vector<Edit> Edits = Planned.Edits;
  Edits.front().Text.insert(0, Name.str());
  return {.Title = "Use " + Name.str().str(),
          .Edits = normalise(std::move(Edits))};
}

/// One use of a macro may stand for several calls, each with its own edits.
FixChooser::Outcome FixChooser::outcomeOf(const Finding &Found,
                                          llvm::ArrayRef<Instance> Instances) {
  if (!Found.WhyNoFix.empty())
    return {.Reason = Found.WhyNoFix};
  Outcome All = {Fix()};
  Fix &Joined = *All.Remedy;
  for (const Instance &Each : Instances) {
    const FixPlan &Planned = Each.plan();
    Outcome One = {.Reason = Planned.Reason};
    if (Planned.Check)
      One = outcomeAt(*Planned.Check);
    else if (!Planned.Names.empty() &&
             !llvm::is_contained(Planned.Names, Found.Replacement))
      One.Reason = ("'" + Found.Replacement.str() +
                    "' cannot be written there in every build")
                       .str();
    else if (!Planned.Names.empty())
      One.Remedy = withName(Planned, Found.Replacement);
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
    if (Joined.Remark.empty())
      Joined.Remark = One.Remedy->Remark;
    if (Joined.NewHeader.empty()) {
      Joined.NewHeader = One.Remedy->NewHeader;
      Joined.NewHeaderText = One.Remedy->NewHeaderText;
    }
    llvm::append_range(Joined.Edits, One.Remedy->Edits);
    if (Options.OffersSingleFixes)
      llvm::append_range(Joined.EditsAlone, One.Remedy->alone().Edits);
  }
  if (!merge(Joined.Edits) || !merge(Joined.EditsAlone))
    return {.Reason = "the units or instantiations that share this place need "
                      "different fixes"};
  Joined.Level = All.Reason.empty() ? Safety::Safe : Safety::Unsafe;
  return All;
}

/// A checker that begins to see failures must not see those that the program
/// has lived with: answers, and launches on empty input, which get a guard.
void FixChooser::allowForMendedChecker(llvm::ArrayRef<Instance> Instances,
                                       Outcome &Made) {
  const Program &Whole = Project.program();
  FailureSolver &Flow = Project.failures();
  NodeSet Stores(Whole);
  for (const Instance &Each : Instances)
    Stores.insert({Each.functionIn(Whole), Each.candidate().Node.value_or(0)});
  const auto Arrives = [&](StateId Id) {
    return Stores.contains(Flow.state(Id).At) &&
           factOf(Flow.factsOf(Id), Flow.node(Id).Target);
  };
  const Search Seen(Flow, Arrives, [](StateId) { return false; });
  for (const auto &[Source, Failed] : Flow.sources())
    if (const Node &N = Whole.node(Source);
        N.is(Trait::Answers) && !N.is(Trait::FailsForGood | Trait::IsMinor) &&
        Seen.mayReach(Failed))
      Made.Reason =
          ("the checker would then see a failure of '" + N.Name.str() +
           "', which may be an answer that the program expects")
              .str();

  Fix &Remedy = *Made.Remedy;
  for (const auto &[At, Group] : Sharers) {
    const auto IsSeen = [&](const Instance &Each) {
      return Each.candidate().Node &&
             Seen.mayReach(Flow.failureOf(
                 {Each.functionIn(Whole), *Each.candidate().Node}));
    };
    const PlannedCheck &Check = Group.front().check();
    if (Check.How != PlannedCheck::AfterLaunch || Committed.contains(At) ||
        llvm::none_of(Group, IsSeen))
      continue;
    if (Check.GuardsOnlyCheck || llvm::any_of(Group, [&](const Instance &Each) {
          return !Each.plan().Reason.empty() ||
                 Each.check().Guard != Check.Guard;
        }))
      Made.Reason = "the checker would then report a launch whose grid may be "
                    "empty, and that cannot be guarded";
    else if (!Check.Guard.empty())
      llvm::append_range(Remedy.Edits, writeGuard(Check));
  }
  Remedy.EditsAlone.clear();
  Remedy.Level = Made.Reason.empty() ? Safety::Safe : Safety::Unsafe;
  if (!merge(Remedy.Edits))
    Made = {.Reason = "the guards that its launches need overlap"};
}

void FixChooser::attach(llvm::MutableArrayRef<Confirmed> Findings) {
  for (const auto &[Found, Instances] : Findings) {
    if (Found.IsBelowLevel || !Found.WhyNoFix.empty())
      continue;
    const bool IsApplied = Options.Fixing
                               ? Options.Fixing->contains(Found.place())
                               : !Found.Units.empty();
    for (const Instance &Each : Instances) {
      if (!Each.plan().Check)
        continue;
      const Place At = placeOf(Each.check());
      if (!Choices.contains(At))
        choose(At);
      if (IsApplied)
        commit(At);
    }
  }
  for (auto &[Found, Instances] : Findings) {
    if (Found.Units.empty() || Found.IsBelowLevel)
      continue;
    Outcome Made = outcomeOf(Found, Instances);
    if (Made.Remedy && Found.Id == Check::FaultyCheck &&
        Found.Kind == FaultyKind::OverwrittenStatus)
      allowForMendedChecker(Instances, Made);
    if (Made.Remedy && !Made.Remedy->Remark.empty())
      Found.Notes.push_back({Found.Loc, Made.Remedy->Remark.str().str()});
    Found.offer(std::move(Made.Remedy), Made.Reason);
  }
}

} // namespace cudatidy
