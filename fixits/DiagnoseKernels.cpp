#include "fixits/DiagnoseKernels.h"
#include "fixits/KernelFixes.h"
#include "matchers/kernel/CleanKernels.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/thread.h"
#include <atomic>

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

/// A fault in a helper may take an edit in each kernel that calls it.
static void addFix(Diagnostic &Known, const Diagnostic &Other) {
  if (!Other.Remedy || Other.Remedy->Level != Safety::Safe)
    return;
  if (!Known.Remedy || Known.Remedy->Level != Safety::Safe) {
    Known = Other;
    return;
  }
  std::vector<Edit> &Edits = Known.Remedy->Edits;
  llvm::append_range(Edits, Other.Remedy->Edits);
  llvm::sort(Edits);
  Edits.erase(llvm::unique(Edits), Edits.end());
}

void KernelDiagnoser::collect(const KernelVerdict &Verdict,
                              std::map<FindingPlace, Diagnostic> &Found) const {
  std::set<FindingPlace> Seen;
  for (const LaunchVerdict &Launch : Verdict.Launches)
    for (const Sighting &Fault : Launch.Faults) {
      if (!Seen.insert(Fault.Found.place()).second ||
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
      if (const auto [Known, IsFirst] = Found.try_emplace(New.place(), New);
          !IsFirst)
        addFix(Known->second, New);
    }
}

/// The threads end here, since the process may go on to fork.
static void judgeAll(const LinkedCode &Code,
                     std::map<Location, KernelVerdict> &Verdicts,
                     unsigned Threads) {
  std::vector<std::pair<const Route *, LaunchVerdict *>> Work;
  for (KernelVerdict &Each : llvm::make_second_range(Verdicts)) {
    Each.Launches.resize(Each.Routes.size());
    for (const auto [Way, Launch] : llvm::zip(Each.Routes, Each.Launches))
      Work.emplace_back(&Way, &Launch);
  }
  std::atomic<size_t> Next = 0;
  const auto Drain = [&] {
    for (size_t Index = Next++; Index < Work.size(); Index = Next++)
      *Work[Index].second = judgeLaunch(Code, *Work[Index].first);
  };
  std::vector<llvm::thread> Others;
  while (Others.size() + 1 <
         std::min<size_t>(
             llvm::hardware_concurrency(Threads).compute_thread_count(),
             Work.size()))
    Others.emplace_back(Drain);
  Drain();
  for (llvm::thread &Each : Others)
    Each.join();
}

} // namespace kernel

std::vector<Diagnostic>
diagnoseKernels(llvm::ArrayRef<const kernel::UnitCode *> Units,
                llvm::ArrayRef<std::optional<unsigned>> Asked,
                const DiagnoseOptions &Options) {
  using namespace kernel;
  KernelCoverage Coverage;
  for (const auto [Unit, Index] : llvm::zip(Units, Asked))
    if (Index)
      for (const Location &Kernel : Unit->Kernels)
        Coverage[Kernel].Units.push_back(*Index);
  const auto Cover = [&](const Location &Kernel, bool IsJudged) {
    if (const auto Known = Coverage.find(Kernel); Known != Coverage.end())
      Known->second.Is =
          IsJudged ? KernelState::Judged : KernelState::NotFollowed;
  };

  const LinkedCode Code(Units, Options.WholeProject);
  const KernelDiagnoser Diagnoser(Code, Asked, Options);
  CleanKernels Clean(
      Code, Options.KernelMemo ? llvm::StringRef(*Options.KernelMemo) : "");
  std::map<Location, KernelVerdict> Verdicts;
  for (const auto &[Kernel, Mentions] : Code.mentions()) {
    if (!Diagnoser.isWanted(Kernel, Mentions))
      continue;
    KernelVerdict Planned = chooseRoutes(Code, Mentions);
    if (const std::optional<bool> IsJudged = Clean.recall(Planned))
      Cover(Kernel, *IsJudged);
    else
      Verdicts.emplace(Kernel, std::move(Planned));
  }
  judgeAll(Code, Verdicts, Options.Threads);

  std::map<FindingPlace, Diagnostic> Found;
  for (const auto &[Kernel, Verdict] : Verdicts) {
    Cover(Kernel, Verdict.isJudged());
    if (!Verdict.isClean())
      Diagnoser.collect(Verdict, Found);
    else if (Options.KernelMemo)
      Clean.remember(Verdict);
  }
  if (Options.KernelMemo)
    *Options.KernelMemo = Clean.save();
  if (Options.Kernels)
    *Options.Kernels = std::move(Coverage);
  std::vector<Diagnostic> Diagnostics;
  for (Diagnostic &Each : llvm::make_second_range(Found))
    Diagnostics.push_back(std::move(Each));
  return Diagnostics;
}

} // namespace cudatidy
