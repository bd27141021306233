// The engine's second step: from the data of many units to diagnostics.

#include "fixits/Analysis.h"
#include "fixits/choosing/Remedies.h"
#include "matchers/Registry.h"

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
static std::vector<Remedies::Confirmed>
confirmAll(llvm::ArrayRef<Instance> Instances, llvm::ArrayRef<Member> Members,
           ProjectFlow &Project) {
  std::map<std::tuple<Symbol, unsigned, Check>, std::vector<const Instance *>>
      ByPlace;
  for (const Instance &Each : Instances)
    ByPlace[{Each.candidate().Loc.File, Each.candidate().Loc.Offset,
             Each.candidate().Id}]
        .push_back(&Each);

  Judges Panel(Project);
  std::vector<Remedies::Confirmed> Findings;
  for (const std::vector<const Instance *> &Group :
       llvm::make_second_range(ByPlace)) {
    Diagnostic Found;
    std::vector<Instance> Confirming;
    for (const Instance *Each : Group) {
      if (const std::optional<unsigned> Asked = Members[Each->Unit].Asked)
        Found.Units.push_back(*Asked);
      std::optional<Finding> Verdict =
          Panel.confirm(Each->candidate(), Each->Unit);
      if (Verdict && Confirming.empty())
        static_cast<Finding &>(Found) = std::move(*Verdict);
      if (Verdict)
        Confirming.push_back(*Each);
    }
    llvm::sort(Found.Units);
    Found.Units.erase(llvm::unique(Found.Units), Found.Units.end());
    if (!Confirming.empty())
      Findings.emplace_back(std::move(Found), std::move(Confirming));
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
  std::vector<Remedies::Confirmed> Findings =
      confirmAll(Instances, Members, Project);
  Remedies(Project, Instances, Options).attach(Findings);

  std::vector<Diagnostic> Diagnostics;
  for (Diagnostic &Found : llvm::make_first_range(Findings))
    if (!Found.Units.empty())
      Diagnostics.push_back(std::move(Found));
  return Diagnostics;
}

std::map<std::string, std::string>
favouriteCheckers(llvm::ArrayRef<UnitResult> Units) {
  const std::vector<Member> Members = membersOf(Units, {});
  const auto Flows = flowsOf(Members);
  ProjectFlow Project(Flows, /*IsWhole=*/true);
  std::map<Symbol, std::map<Symbol, unsigned>> Counts;
  for (const auto [Index, Each] : llvm::enumerate(Members))
    for (const CheckerUsage &Used : Each.Data->Usage)
      if (conductOf(Project.failures(),
                    Project.program().idOf(Index, Used.Trial)))
        Counts[Used.Key][Used.Name] += Used.Count;
  std::map<std::string, std::string> Favourites;
  for (const auto &[Key, Names] : Counts)
    Favourites[Key.str().str()] =
        llvm::max_element(Names, llvm::less_second())->first.str();
  return Favourites;
}

} // namespace cudatidy
