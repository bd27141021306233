#include "fixits/choosing/Choice.h"
#include "fixits/text/Edits.h"

namespace cudatidy {
namespace {

/// What a check must do on failure to keep the program's ways of recovering.
struct Demands {
  /// Unset if any action that the place allows will do.
  std::optional<FailureAction> Action;
  bool OnDevice = false;
  bool MayThrow = true;
  bool MayReturnStatus = true;
  /// Whether an exit would take an interpreter with it.
  bool IsInModule = false;
  bool IsCalledFromC = false;
  bool OwesCleanUp = false;
  /// What cuda_check.h does if Action is unset.
  FailureAction Usual = FailureAction::Exit;
  llvm::StringRef Why;
  std::string Reason;

  void require(FailureAction Wanted) {
    // Reporting and going on is the one form that is harmless everywhere.
    Action = Action && *Action != Wanted ? FailureAction::Warn : Wanted;
  }
};

} // namespace

static std::optional<NodeRef> nodeOf(const Instance &Sharer,
                                     const Program &Whole) {
  const Candidate &Proposed = Sharer.candidate();
  if (!Proposed.Node)
    return std::nullopt;
  return NodeRef{Sharer.functionIn(Whole), *Proposed.Node};
}

static void addDemands(Demands &All, const Instance &Sharer, Hazards &Project) {
  const PlannedCheck &Check = Sharer.check();

  All.OnDevice |= Check.OnDevice;
  All.MayThrow &= Check.MayThrow;
  All.MayReturnStatus &= Check.MayReturnStatus;
  All.OwesCleanUp |= Check.OwesCleanUp;
  if (!Check.Configured) {
    const FunctionId Function = Sharer.functionIn(Project.program());
    All.IsInModule |= Check.IsInModule || Project.habits().isInModule(Function);
    All.IsCalledFromC |= Project.habits().isCalledFromC(Function);
  }
  if (All.Reason.empty())
    All.Reason = Sharer.plan().Reason;
  if (Check.Imitates) {
    const std::optional<WrapperBehaviour> Old =
        Project.behaviour(Project.program().idOf(Sharer.Unit, *Check.Imitates));
    return All.require(Old ? Old->Action : FailureAction::Warn);
  }
  const std::optional<NodeRef> At = nodeOf(Sharer, Project.program());
  if (!At) {
    const FlowGraph &Holder =
        Project.program().graph(Sharer.functionIn(Project.program()));
    if (Holder.Destroys || Holder.IsNoThrow)
      All.require(FailureAction::Warn);
    return;
  }
  if (Check.MustGoOn)
    return All.require(FailureAction::Warn);

  // The node's own failure is not what a new wait checks.
  if (Check.isWait()) {
    if (Project.isCleanUp(*At))
      All.require(FailureAction::Warn);
    return;
  }
  if (Check.How == PlannedCheck::Around && Project.returnsAnswer(*At))
    All.Reason = "the function hands on a failure that may be an answer which "
                 "the program expects";
  const Hazards::Later Later = Project.laterCheckOf(*At);
  if (Later == Hazards::Later::Recovers ||
      (Later == Hazards::Later::ReturnsIt && !Check.MayReturnStatus))
    All.Reason = "on some path a later last-error check recovers from this "
                 "failure, and a new check would take it away";
  if (Later == Hazards::Later::Unknown)
    All.Reason = "the search for a later check that recovers from this failure "
                 "reached a limit of the analysis";
  if (Project.isCleanUp(*At) || (Check.How == PlannedCheck::AfterStatement &&
                                 Project.recoversThroughVariable(*At)))
    All.require(FailureAction::Warn);
  else if (Later == Hazards::Later::ReturnsIt && Check.MayReturnStatus)
    All.require(FailureAction::Return);
  else if (Later == Hazards::Later::Throws && Check.MayThrow)
    All.require(FailureAction::Throw);
}

/// Sets Usual and Why.
static void chooseUsual(llvm::ArrayRef<Instance> Sharers, Demands &All,
                        Hazards &Project) {
  using enum FailureAction;
  const std::optional<FailureAction> Configured =
      Sharers.front().check().Configured;
  const bool CanThrow =
      All.MayThrow && llvm::all_of(Sharers, [](const Instance &Each) {
        return Each.check().HasExceptions;
      });
  auto Chosen = std::tie(All.Usual, All.Why);
  if (Configured)
    All.Usual = *Configured;
  else
    Chosen =
        Project.habits().usualIn(Sharers.front().functionIn(Project.program()));
  if (All.Usual == Exit && All.IsInModule)
    Chosen = std::pair(Throw, "an exit would end Python or MATLAB");
  if (All.Usual == Throw && !Configured && (!CanThrow || All.IsCalledFromC))
    Chosen = std::pair(
        Warn, "the code may be a library's, and nothing can be thrown there");
  if (All.MayReturnStatus && Configured != Throw && Configured != Warn)
    Chosen = std::pair(Return, "their functions return that status");
  else if (All.Usual == Return || (All.Usual == Throw && !CanThrow))
    All.Usual = Exit;
  if (All.OwesCleanUp && (All.Usual == Return || All.Usual == Throw))
    Chosen = std::pair(Warn, "leaving the function would skip its clean-up");
}

/// Whether a wrapper that does this on failure may stand at the place.
static bool isAllowed(const Offer &Own, FailureAction Does, const Demands &All,
                      std::optional<FailureAction> Configured) {
  switch (Does) {
  case FailureAction::Exit:
    return Own.IsNamed ||
           (!All.IsInModule &&
            (Configured.value_or(FailureAction::Exit) == FailureAction::Exit ||
             All.Usual == FailureAction::Exit));
  case FailureAction::Throw:
    return All.MayThrow && !All.OwesCleanUp &&
           (!All.IsCalledFromC || Own.IsAtHome);
  case FailureAction::Return:
    return !All.OwesCleanUp || Own.Jumps;
  case FailureAction::Warn:
    return true;
  }
  llvm_unreachable("unknown action");
}

static std::optional<WrapperBehaviour>
behaviourAt(const Instance &Sharer, const Offer &Own, Hazards &Project) {
  const FunctionId Use = Project.program().idOf(Sharer.Unit, Own.UseGraph);
  const std::optional<WrapperBehaviour> Does = Project.behaviour(Use);
  // The user's word is taken that it checks. It may throw, as far as is known.
  if (!Does && Own.IsNamed && Project.endsOutOfSight(Use))
    return WrapperBehaviour{Own.Success ? FailureAction::Return
                                        : FailureAction::Throw};
  return Does;
}

/// The best of the project's wrappers that every sharer can use.
static std::pair<const Offer *, WrapperBehaviour>
chooseOwn(llvm::ArrayRef<Instance> Sharers, const Demands &All,
          bool AllowLaunchChecks, Hazards &Project) {
  const Program &Whole = Project.program();
  const bool InMain = Whole.graph(Sharers.front().functionIn(Whole)).IsMain;
  for (const Offer &Own : Sharers.front().check().Offers) {
    const auto HasIt = [&](const Instance &Sharer) {
      return llvm::any_of(Sharer.check().Offers, [&](const Offer &Other) {
        return Other.Name == Own.Name && Other.Success == Own.Success;
      });
    };
    if ((Own.IsForLaunch && !AllowLaunchChecks) ||
        !llvm::all_of(Sharers, HasIt) ||
        (!Own.NeedsUseFor.empty() &&
         !Project.isUsed(Own.NeedsUseFor, Own.Name)))
      continue;
    const std::optional<WrapperBehaviour> Does =
        behaviourAt(Sharers.front(), Own, Project);
    if (!Does ||
        !isAllowed(Own, Does->Action, All, Sharers.front().check().Configured))
      continue;
    // Nothing makes a caller look at a result that is not a status.
    if (Does->Action == FailureAction::Return && !Does->Prints &&
        !Own.IsAtHome && !All.MayReturnStatus && !InMain)
      continue;
    // One that only reports is the project's way only where it is at home.
    if (All.Action ? Does->Action == *All.Action
                   : Does->Action != FailureAction::Warn || Own.IsAtHome ||
                         All.Usual == FailureAction::Warn)
      return {&Own, *Does};
  }
  return {};
}

static llvm::StringRef formOf(FailureAction Action) {
  switch (Action) {
  case FailureAction::Exit:
    return "";
  case FailureAction::Throw:
    return "_THROW";
  case FailureAction::Return:
    return "_RETURN";
  case FailureAction::Warn:
    return "_WARN";
  }
  llvm_unreachable("unknown action");
}

static void chooseForm(Choice &Chosen, llvm::ArrayRef<Instance> Sharers,
                       const Demands &All) {
  const PlannedCheck &First = Sharers.front().check();
  FailureAction Action = All.Action.value_or(All.Usual);
  if (Action == FailureAction::Return && !All.MayReturnStatus)
    Action = FailureAction::Exit;
  if (All.OwesCleanUp &&
      (Action == FailureAction::Return || Action == FailureAction::Throw))
    Action = FailureAction::Warn;
  if (All.Action && !Chosen.Own && Chosen.Reason.empty() &&
      (Action != *All.Action || Action == FailureAction::Throw))
    Chosen.Reason = "the program's own way of passing this failure on is not "
                    "available here";
  Chosen.Form = formOf(Action);
  if (First.How == PlannedCheck::InDefault)
    Chosen.Form = "_FAIL";
  else if (All.OnDevice)
    Chosen.Form = "_DEVICE";
  if (Chosen.Own)
    return;
  static constexpr llvm::StringRef Verbs[] = {
      "exit", "throw", "return the status", "report and go on"};
  if (!All.Action && !First.Configured && Chosen.Form == formOf(Action))
    Chosen.Policy =
        Symbol((Verbs[size_t(Action)] + ", because " + All.Why).str());
  for (const Instance &Sharer : Sharers)
    if (const std::string &Obstacle = Sharer.check().Header.Obstacle;
        !Obstacle.empty())
      Chosen = {Obstacle, true};
  if (All.OnDevice && !First.HasDeviceForm)
    Chosen = {"no check for this status can run on the device", true};
}

static llvm::StringRef whyNotNamed(const Instance &Sharer, Hazards &Project) {
  const PlannedCheck &Check = Sharer.check();
  const auto Named = llvm::find_if(Check.Offers, std::mem_fn(&Offer::IsNamed));
  if (Named == Check.Offers.end())
    return Check.WhyNotNamed.str();
  return behaviourAt(Sharer, *Named, Project)
             ? "what it does on failure does not suit the place"
             : "it lets some failure pass, or does something on success";
}

Choice chooseCheck(llvm::ArrayRef<Instance> Sharers, Hazards &Project) {
  const PlannedCheck &First = Sharers.front().check();
  Demands All;
  for (const Instance &Sharer : Sharers) {
    if (Sharer.check().MacroPrefix != First.MacroPrefix)
      return {"the call returns another library's status in another "
              "instantiation or use",
              true};
    if (Sharer.check().Guard != First.Guard && All.Reason.empty())
      All.Reason = "the launches that share this place are not empty under the "
                   "same condition";
    addDemands(All, Sharer, Project);
  }
  chooseUsual(Sharers, All, Project);
  Choice Chosen = {All.Reason};
  WrapperBehaviour Does;
  if (!All.OnDevice) {
    std::tie(Chosen.Own, Does) = chooseOwn(Sharers, All, true, Project);
    if (!First.Synchronise.empty())
      Chosen.OwnForStatus = chooseOwn(Sharers, All, false, Project).first;
  }
  chooseForm(Chosen, Sharers, All);
  if (!First.Named.empty() && !All.OnDevice &&
      !(Chosen.Own && Chosen.Own->IsNamed))
    Chosen.Remark =
        Symbol(("'" + First.Named.str() + "' from .cuda-tidy is not used: " +
                whyNotNamed(Sharers.front(), Project))
                   .str());
  Chosen.Consumes =
      !Chosen.IsWithheld && Chosen.Reason.empty() &&
      (!Does.LeavesPending || First.How == PlannedCheck::AfterLaunch);
  return Chosen;
}

void commitCheck(llvm::ArrayRef<Instance> Sharers, Hazards &Project) {
  for (const Instance &Sharer : Sharers)
    if (const std::optional<NodeRef> At = nodeOf(Sharer, Project.program());
        At && !Sharer.check().isWait() &&
        !(Sharer.check().How == PlannedCheck::AfterLaunch &&
          Project.isAwaitedAt(*At)))
      Project.markMended(*At);
}

void chooseClear(Choice &Chosen, llvm::ArrayRef<Instance> Sharers,
                 Hazards &Project) {
  if (Chosen.IsWithheld ||
      Sharers.front().check().How != PlannedCheck::AfterLaunch)
    return;
  bool IsAwaited = false;
  for (const Instance &Sharer : Sharers) {
    if (const std::optional<NodeRef> At = nodeOf(Sharer, Project.program())) {
      const Clears::Needs Needed = Project.clearsFor(*At);
      Chosen.ClearsFirst |= Needed.IsBeforeLaunch;
      for (const FixPlan *Plan : Needed.AtHandlers)
        llvm::append_range(Chosen.Elsewhere, normalise(Plan->Edits));
      if (Needed.HidesFailure)
        Chosen.Reason =
            "an unchecked failure may be pending here, and clearing it would "
            "hide it from the check that reports it today";
      IsAwaited |= Project.isAwaitedAt(*At);
    }
  }
  if (Chosen.ClearsFirst && IsAwaited)
    Chosen.Reason = "a tolerated failure may be pending here, and clearing it "
                    "would lose an earlier launch's error";
  if (Chosen.ClearsFirst && Sharers.front().check().Clear.empty())
    Chosen = {"a tolerated failure may be pending here, and the project has no "
              "name for clearing it that works for HIP too",
              true};
}

bool needsClearAlone(llvm::ArrayRef<Instance> Sharers, Hazards &Project) {
  if (Sharers.front().check().Clear.empty())
    return false;
  bool IsNeeded = false;
  for (const Instance &Sharer : Sharers)
    if (const std::optional<NodeRef> At = nodeOf(Sharer, Project.program())) {
      const Clears::Needs Needed = Project.clearsAloneFor(*At);
      // Such a failure is then reported by the new check, and is not lost.
      if (Needed.HidesFailure || Project.isAwaitedAt(*At))
        return false;
      IsNeeded |= Needed.IsBeforeLaunch;
    }
  return IsNeeded;
}

} // namespace cudatidy
