// The engine's second step: from the data of many units to diagnostics.

#include "fixits/Analysis.h"
#include "fixits/DiagnoseKernels.h"
#include "fixits/choosing/FixChooser.h"
#include "matchers/checks/Registry.h"

namespace cudatidy {
namespace {

struct Member {
  const UnitData *Data;
  /// Its index among the units whose findings are wanted.
  std::optional<unsigned> Asked;
};

} // namespace

/// In an order that does not depend on which units were asked for.
static std::vector<Member> membersOf(llvm::ArrayRef<UnitResult> Units,
                                     llvm::ArrayRef<UnitResult> Others) {
  std::vector<Member> Members;
  for (const auto [Index, Unit] : llvm::enumerate(Units))
    if (Unit)
      Members.push_back({Unit.get(), Index});
  for (const UnitResult &Unit : Others)
    if (Unit)
      Members.push_back({Unit.get()});
  llvm::stable_sort(Members, [](const Member &A, const Member &B) {
    return A.Data->Flow.MainFile < B.Data->Flow.MainFile;
  });
  return Members;
}

static llvm::SmallVector<const UnitFlow *, 0>
flowsOf(llvm::ArrayRef<Member> Members) {
  return llvm::to_vector<0>(llvm::map_range(
      Members, [](const Member &Each) { return &Each.Data->Flow; }));
}

/// Each finding of the whole project once, in order.
static std::vector<FixChooser::Confirmed>
confirmAll(llvm::ArrayRef<Instance> Instances, llvm::ArrayRef<Member> Members,
           ProjectFlow &Project, std::vector<Finding> *Undecided) {
  Judges Panel(Project);
  for (const Instance &Each : Instances)
    Panel.expect(Each.candidate(), Each.functionIn(Project.program()));
  std::map<FindingPlace, Finding> Open;
  std::map<FindingPlace, FixChooser::Confirmed> ByPlace;
  // For those that stand, the replacement that they ask for.
  llvm::DenseMap<std::pair<const Candidate *, FunctionId>,
                 std::optional<Symbol>>
      Stands;
  for (const Instance &Each : Instances) {
    const Candidate &Proposed = Each.candidate();
    const FunctionId Function = Each.functionIn(Project.program());
    const auto [Known, IsNew] = Stands.try_emplace({&Proposed, Function});
    Finding Found;
    const Verdict Said =
        IsNew ? Panel.judge(Proposed, Function, Found) : Verdict::Dismissed;
    if (Said == Verdict::Confirmed) {
      Known->second = Found.Replacement;
      // Of a template's instantiations, the worst speaks for all.
      const auto [Entry, IsFirst] = ByPlace.try_emplace(Proposed.place());
      if (Diagnostic &Worst = Entry->second.first;
          IsFirst || Found.Level > Worst.Level)
        Worst = {std::move(Found)};
    } else if (Said == Verdict::Undecided && Members[Each.Unit].Asked) {
      Open.try_emplace(Proposed.place(), std::move(Found));
    }
    if (Known->second)
      ByPlace[Proposed.place()].second.push_back(Each);
  }

  for (const Instance &Each : Instances) {
    const std::optional<unsigned> Asked = Members[Each.Unit].Asked;
    const auto Found = ByPlace.find(Each.candidate().place());
    if (Found == ByPlace.end())
      continue;
    Diagnostic &Worst = Found->second.first;
    if (Asked)
      Worst.Units.push_back(*Asked);
    if (const FunctionId Function = Each.functionIn(Project.program());
        !Worst.Replacement.empty() && Project.program().isActive(Function) &&
        Stands.lookup({&Each.candidate(), Function}) != Worst.Replacement)
      Worst.WhyNoFix =
          "another instantiation or use of this code needs it as it is";
  }
  for (auto &[Place, Found] : Open)
    if (Undecided && !ByPlace.contains(Place))
      Undecided->push_back(std::move(Found));
  std::vector<FixChooser::Confirmed> Findings;
  for (FixChooser::Confirmed &Each : llvm::make_second_range(ByPlace)) {
    std::vector<unsigned> &Units = Each.first.Units;
    llvm::sort(Units);
    Units.erase(llvm::unique(Units), Units.end());
    Findings.push_back(std::move(Each));
  }
  return Findings;
}

std::vector<Diagnostic> diagnose(llvm::ArrayRef<UnitResult> Units,
                                 const DiagnoseOptions &Options) {
  const std::vector<Member> Members = membersOf(Units, Options.Others);
  std::vector<Instance> Instances;
  for (const auto [Index, Each] : llvm::enumerate(Members))
    for (const PlannedCandidate &Planned : Each.Data->Candidates)
      Instances.push_back({static_cast<unsigned>(Index), &Planned});
  const auto Flows = flowsOf(Members);
  ProjectFlow Project(Flows, Options.WholeProject);
  std::vector<FixChooser::Confirmed> Findings =
      confirmAll(Instances, Members, Project, Options.Undecided);
  for (Diagnostic &Found : llvm::make_first_range(Findings))
    Found.IsBelowLevel = Options.LowestLevel && !Found.Units.empty() &&
                         Found.Level < Options.LowestLevel(Found.Loc.File);

  Hazards::UsedWrappers Used;
  for (const Member &Each : Members)
    for (const WrapperUsage &Usage : Each.Data->Usage)
      if (Usage.Count != 0)
        Used.emplace(Usage.Key, Usage.Name);
  FixChooser Chooser(Project, Instances, std::move(Used), Options);
  for (const auto [Index, Each] : llvm::enumerate(Members))
    for (const ClearInChecker &Clear : Each.Data->Clears)
      Chooser.offerClear({Project.program().idOf(Index, Clear.Graph), 0},
                         *Clear.Planned);
  Chooser.attach(Findings);

  std::vector<const kernel::UnitCode *> Code;
  std::vector<std::optional<unsigned>> Asked;
  for (const Member &Each : Members) {
    Code.push_back(&Each.Data->Code);
    Asked.push_back(Each.Asked);
  }
  std::vector<Diagnostic> Diagnostics = diagnoseKernels(Code, Asked, Options);
  for (Diagnostic &Found : llvm::make_first_range(Findings))
    if (!Found.Units.empty())
      Diagnostics.push_back(std::move(Found));
  std::ranges::stable_sort(Diagnostics, {}, &Finding::place);
  return Diagnostics;
}

std::map<std::string, std::string>
favouriteCheckers(llvm::ArrayRef<UnitResult> Units) {
  const std::vector<Member> Members = membersOf(Units, {});
  const auto Flows = flowsOf(Members);
  ProjectFlow Project(Flows, /*IsWhole=*/true);
  std::map<Symbol, std::map<Symbol, unsigned>> Counts;
  for (const auto [Index, Each] : llvm::enumerate(Members))
    for (const WrapperUsage &Used : Each.Data->Usage)
      if (behaviourOf(Project.failures(),
                      Project.program().idOf(Index, Used.UseGraph)))
        Counts[Used.Key][Used.Name] += Used.Count;
  std::map<std::string, std::string> Favourites;
  for (const auto &[Key, Names] : Counts)
    Favourites[Key.str().str()] =
        llvm::max_element(Names, llvm::less_second())->first.str();
  return Favourites;
}

} // namespace cudatidy
