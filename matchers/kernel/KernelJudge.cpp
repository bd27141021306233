#include "matchers/kernel/KernelJudge.h"
#include "matchers/checks/Registry.h"
#include "matchers/kernel/LaunchSearch.h"

namespace cudatidy::kernel {

bool isSameFault(const Sighting &A, const Sighting &B) {
  const auto Place = [](const Finding &Of) {
    return std::tuple(Of.Id, Of.Kind, Of.Loc.File, Of.Loc.Line, Of.Subject);
  };
  return Place(A.Found) == Place(B.Found);
}

static bool hasFault(const LaunchVerdict &Verdict, const Sighting &Fault) {
  return llvm::any_of(Verdict.Faults, [&](const Sighting &Known) {
    return isSameFault(Known, Fault);
  });
}

namespace {

struct Observed : LaunchVerdict {
  /// The checks that ask for far larger inputs.
  CheckSet WantLarge;
};

} // namespace

/// Runs the first block, the last, and the last that has work. Returns whether
/// the inputs have passed the kernel's assertions.
static bool runBlocks(const LinkedCode &Code, const KernelLaunch &Launch,
                      llvm::ArrayRef<std::unique_ptr<Watcher>> Watchers,
                      const Amendment *Added, LaunchVerdict &Result) {
  bool HasPassed = true;
  bool IsWorthMore = true;
  uint64_t Steps = 0;
  const auto Works = [&](int64_t Rank) {
    BlockRun Block(Code, Launch, Launch.Grid.indexOf(Rank), Watchers, Added);
    Block.runKernel();
    Result.IsJudged |= !Block.isHalted();
    Result.HasStoppedThreads |= Block.hasStoppedThreads();
    HasPassed &= !Block.hasFailedAssertion();
    IsWorthMore &= !Block.isHalted() && Block.hasReadBlockIdx();
    Steps += Block.now();
    return Block.hasWorked();
  };
  int64_t Working = 0;
  int64_t Idle = Launch.Grid.volume() - 1;
  const bool FirstWorks = Works(Working);
  if (!IsWorthMore || Idle == 0 || Works(Idle) || !FirstWorks ||
      Launch.Grid.volume() != Launch.Grid.Sizes[0])
    return HasPassed;
  // Mostly just one block is spare.
  for (int64_t Next = Idle - 1;
       IsWorthMore && Next > Working && Steps < limits::SearchSteps;
       Next = (Working + Idle) / 2)
    (Works(Next) ? Working : Idle) = Next;
  return HasPassed;
}

static Observed watch(const LinkedCode &Code, const KernelLaunch &Launch,
                      const CheckSet &Checks, const Amendment *Added) {
  llvm::SmallVector<Check, 8> Ids;
  llvm::SmallVector<std::unique_ptr<Watcher>, 8> Watchers;
  for (const Check Id : EveryCheck)
    if (Checks.contains(Id) && definitionOf(Id).Watch) {
      Ids.push_back(Id);
      Watchers.emplace_back(definitionOf(Id).Watch(Code, Launch))->launched();
    }
  Observed Result;
  const bool TrustsInputs =
      !Launch.canRun() || !Code[Launch.Kernel].hasBody() ||
      (Launch.Block.dependencies() & Launch.Refuted).any() ||
      runBlocks(Code, Launch, Watchers, Added, Result);
  for (const auto [Id, Each] : llvm::zip(Ids, Watchers)) {
    if (Each->WantsLargeInputs)
      Result.WantLarge.insert(Id);
    for (Sighting &Fault : Each->Seen) {
      Fault.Found.Id = Id;
      Fault.Found.Level = definitionOf(Id).Level;
      if ((Fault.MustBeTrusted & Launch.Distrusted).none() &&
          ((TrustsInputs && !Launch.HasSkippedTest) ||
           Fault.MustBeTrusted.none()) &&
          !hasFault(Result, Fault))
        Result.Faults.push_back(std::move(Fault));
    }
  }
  return Result;
}

CheckSet checksOf(const LinkedCode &Code, const Route &Way) {
  CheckSet Checks = Code.unit(Code.unitOf(Way.back().In)).Checks;
  Checks.unite(Code.unit(Code.unitOf(*Code.resolve(Way.back()))).Checks);
  return Checks;
}

LaunchVerdict judgeLaunch(const LinkedCode &Code, const Route &Way,
                          const Amendment *Added) {
  const CheckSet Checks = checksOf(Code, Way);
  LaunchSearch Search(Code, Way);
  const std::optional<KernelLaunch> First = Search.ragged();
  if (!First)
    return {.Followed = std::move(Search.Followed)};
  Observed Result = watch(Code, *First, Checks, Added);

  const auto RestsOnInputs = [](const Sighting &Fault) {
    return Fault.On.any();
  };
  if (llvm::any_of(Result.Faults, RestsOnInputs)) {
    const std::optional<KernelLaunch> Second = Search.round();
    const Observed Again =
        Second ? watch(Code, *Second, Checks, Added) : Observed();
    llvm::erase_if(Result.Faults, [&](const Sighting &Fault) {
      return RestsOnInputs(Fault) && !hasFault(Again, Fault);
    });
  }
  if (!Result.WantLarge.empty() && !First->LacksCallers)
    if (const std::optional<KernelLaunch> Third = Search.large())
      for (Sighting &Fault :
           watch(Code, *Third, Result.WantLarge, Added).Faults)
        if (!hasFault(Result, Fault))
          Result.Faults.push_back(std::move(Fault));
  Result.Followed = std::move(Search.Followed);
  return std::move(Result);
}

KernelVerdict chooseRoutes(const LinkedCode &Code,
                           llvm::ArrayRef<InstructionRef> Mentions) {
  KernelVerdict Verdict;
  // Units have copies of a header's launch, and a template has a form for each
  // type.
  using Form = std::pair<const Routine *, const Routine *>;
  std::map<Location, llvm::SmallDenseMap<Form, unsigned, 2>> Forms;
  for (const InstructionRef Mention : Mentions) {
    const Routine &Launcher = Code[Mention.In];
    const Routine &Kernel = Code[*Code.resolve(Mention)];
    const Location &Place = Launcher.Sites[Launcher[Mention.At].Site].Loc;
    if (Forms.size() == limits::LaunchesOfKernel && !Forms.contains(Place)) {
      Verdict.HasOtherLaunches = true;
      continue;
    }
    auto &Here = Forms[Place];
    const Form Key = {&Launcher, &Kernel};
    if (!Launcher[Mention.At].Site ||
        (!Here.contains(Key) && Here.size() == limits::KernelInstantiations)) {
      Verdict.HasOtherLaunches = true;
      continue;
    }
    for (Route &Way : Code.routesTo(Mention))
      if (unsigned &Count = Here[Key];
          Count < (Here.size() == 1 ? limits::RoutesOfLaunch : 1)) {
        ++Count;
        Verdict.Routes.push_back(std::move(Way));
      }
  }
  return Verdict;
}

} // namespace cudatidy::kernel
