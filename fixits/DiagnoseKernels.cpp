#include "fixits/DiagnoseKernels.h"
#include "fixits/KernelFixes.h"
#include "llvm/Support/Parallel.h"

namespace cudatidy {
namespace kernel {
namespace {

class KernelDiagnoser {
public:
  KernelDiagnoser(const LinkedCode &Code,
                  llvm::ArrayRef<std::optional<unsigned>> Asked,
                  const DiagnoseOptions &Options)
      : Code(Code), Asked(Asked), Options(Options) {}

  bool isWanted(const Location &Kernel,
                llvm::ArrayRef<InstructionRef> Mentions) const;
  /// Adds what the verdict has to Found, unless that has it.
  void collect(const KernelVerdict &Verdict,
               std::map<FindingPlace, Diagnostic> &Found) const;

private:
  const LinkedCode &Code;
  llvm::ArrayRef<std::optional<unsigned>> Asked;
  const DiagnoseOptions &Options;
};

} // namespace

bool KernelDiagnoser::isWanted(const Location &Kernel,
                               llvm::ArrayRef<InstructionRef> Mentions) const {
  const auto IsAsked = [&](unsigned Unit) { return Asked[Unit].has_value(); };
  return llvm::any_of(Code.unitsHolding(Kernel), IsAsked) ||
         llvm::any_of(Mentions,
                      [&](InstructionRef Each) {
                        return IsAsked(Code.unitOf(Each.In));
                      }) ||
         Code.anyBelow(*Code.resolve(Mentions.front()),
                       [&](InstructionRef Each) {
                         return IsAsked(Code.unitOf(Each.In));
                       });
}

void KernelDiagnoser::collect(const KernelVerdict &Verdict,
                              std::map<FindingPlace, Diagnostic> &Found) const {
  for (const LaunchVerdict &Launch : Verdict.Launches)
    for (const Sighting &Fault : Launch.Faults) {
      if (Found.contains(Fault.Found.place()) ||
          llvm::is_contained(Fault.At.Site->Silenced, Fault.Found.Id))
        continue;
      Diagnostic New = {Fault.Found};
      for (const unsigned Unit : Code.unitsHolding(Code[Fault.At.In].Loc))
        if (Asked[Unit] && Code.unit(Unit).Checks.contains(New.Id))
          New.Units.push_back(*Asked[Unit]);
      if (New.Units.empty())
        continue;
      llvm::sort(New.Units);
      New.Units.erase(llvm::unique(New.Units), New.Units.end());
      New.IsBelowLevel =
          Options.LowestLevel && New.Level < Options.LowestLevel(New.Loc.File);
      if (!New.IsBelowLevel)
        attachFix({Code, Verdict, Fault}, New);
      Found.emplace(New.place(), std::move(New));
    }
}

} // namespace kernel

std::vector<Diagnostic>
diagnoseKernels(llvm::ArrayRef<const kernel::UnitCode *> Units,
                llvm::ArrayRef<std::optional<unsigned>> Asked,
                const DiagnoseOptions &Options) {
  using namespace kernel;
  const LinkedCode Code(Units, Options.WholeProject);
  const KernelDiagnoser Diagnoser(Code, Asked, Options);
  std::vector<Location> Wanted;
  for (const auto &[Kernel, Mentions] : Code.mentions())
    if (Diagnoser.isWanted(Kernel, Mentions))
      Wanted.push_back(Kernel);
  std::vector<KernelVerdict> Verdicts(Wanted.size());
  for (size_t Index = 0; Index != Wanted.size(); ++Index)
    Verdicts[Index] = judgeKernel(Code, Code.mentions().at(Wanted[Index]));

  std::map<FindingPlace, Diagnostic> Found;
  for (const KernelVerdict &Each : Verdicts)
    Diagnoser.collect(Each, Found);
  if (KernelCoverage *Kernels = Options.Kernels) {
    for (const auto [Unit, Index] : llvm::zip(Units, Asked))
      for (const Location &Kernel :
           Index ? llvm::ArrayRef(Unit->Kernels) : llvm::ArrayRef<Location>())
        (*Kernels)[Kernel].Units.push_back(*Index);
    for (const auto [Kernel, Verdict] : llvm::zip(Wanted, Verdicts))
      if (const auto Known = Kernels->find(Kernel); Known != Kernels->end())
        Known->second.Is = llvm::any_of(Verdict.Launches,
                                        [](const LaunchVerdict &Each) {
                                          return Each.IsJudged;
                                        })
                               ? KernelState::Judged
                               : KernelState::NotFollowed;
  }
  std::vector<Diagnostic> Diagnostics;
  for (Diagnostic &Each : llvm::make_second_range(Found))
    Diagnostics.push_back(std::move(Each));
  return Diagnostics;
}

} // namespace cudatidy
