#include "fixits/choosing/Choice.h"

namespace cudatidy {
namespace {

/// What a check must do on failure to keep the program's ways of recovering.
struct Demands {
  /// Unset if any action that the place allows will do.
  std::optional<FailureAction> Action;
  bool OnDevice = false;
  bool MayThrow = true;
  bool MayReturnStatus = true;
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

/// The best of the project's wrappers that every sharer can use.
static std::pair<const Offer *, WrapperBehaviour>
chooseOwn(llvm::ArrayRef<Instance> Sharers, const Demands &All,
          bool AllowLaunchChecks, Hazards &Project) {
  const Program &Whole = Project.program();
  const bool InMain = Whole.graph(Sharers.front().functionIn(Whole)).IsMain;
  for (const Offer &Own : Sharers.front().check().Offers) {
    const auto HasIt = [&](const Instance &Sharer) {
      return llvm::any_of(Sharer.check().Offers, [&](const Offer &Other) {
        return Other.Name == Own.Name;
      });
    };
    const std::optional<WrapperBehaviour> Does =
        Project.behaviour(Whole.idOf(Sharers.front().Unit, Own.UseGraph));
    if (!Does || (Own.IsForLaunch && !AllowLaunchChecks) ||
        !llvm::all_of(Sharers, HasIt) ||
        (Does->Action == FailureAction::Throw && !All.MayThrow))
      continue;
    // Nothing makes a caller look at a result that is not a status.
    if (Does->Action == FailureAction::Return && !Does->Prints &&
        !Own.IsAtHome && !All.MayReturnStatus && !InMain)
      continue;
    // One that only reports is the project's way only where it is at home.
    if (All.Action ? Does->Action == *All.Action
                   : Does->Action != FailureAction::Warn || Own.IsAtHome)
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
  FailureAction Action = All.Action.value_or(First.Usual);
  if (Action == FailureAction::Return && !All.MayReturnStatus)
    Action = FailureAction::Exit;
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
  for (const Instance &Sharer : Sharers)
    if (const std::string &Obstacle = Sharer.check().Header.Obstacle;
        !Obstacle.empty())
      Chosen = {Obstacle, true};
  if (All.OnDevice && !First.HasDeviceForm)
    Chosen = {"no check for this status can run on the device", true};
}

Choice chooseCheck(llvm::ArrayRef<Instance> Sharers, Hazards &Project) {
  const PlannedCheck &First = Sharers.front().check();
  Demands All;
  for (const Instance &Sharer : Sharers) {
    if (Sharer.check().MacroPrefix != First.MacroPrefix)
      return {"the call returns another library's status in another "
              "instantiation or use",
              true};
    addDemands(All, Sharer, Project);
  }
  Choice Chosen = {All.Reason};
  WrapperBehaviour Does;
  if (!All.OnDevice) {
    std::tie(Chosen.Own, Does) = chooseOwn(Sharers, All, true, Project);
    if (First.Synchronises)
      Chosen.OwnForStatus = chooseOwn(Sharers, All, false, Project).first;
  }
  chooseForm(Chosen, Sharers, All);
  Chosen.Consumes =
      !Chosen.IsWithheld && Chosen.Reason.empty() &&
      (!Does.LeavesPending || First.How == PlannedCheck::AfterLaunch);
  return Chosen;
}

void commitCheck(llvm::ArrayRef<Instance> Sharers, Hazards &Project) {
  for (const Instance &Sharer : Sharers)
    if (const std::optional<NodeRef> At = nodeOf(Sharer, Project.program());
        At && !(Sharer.check().How == PlannedCheck::AfterLaunch &&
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
      Chosen.ClearsFirst |= Project.isStaleAt(*At);
      IsAwaited |= Project.isAwaitedAt(*At);
    }
  }
  if (Chosen.ClearsFirst && IsAwaited)
    Chosen.Reason = "a tolerated failure may be pending here, and clearing it "
                    "would lose an earlier launch's error";
}

} // namespace cudatidy
