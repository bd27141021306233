#include "matchers/kernel/LaunchSearch.h"

namespace cudatidy::kernel {

/// Lower is better.
static auto flawsOf(const KernelLaunch &Found) {
  Dependencies Used = Found.Grid.dependencies() | Found.Block.dependencies() |
                      Found.SharedBytes.On;
  const size_t InShape = (Used & Found.Refuted).count();
  for (const Lanes &Each : Found.Arguments)
    Used |= Each.On;
  return std::tuple(!Found.canRun(), InShape,
                    (Used & Found.Refuted).count() + Found.HasSkippedTest);
}

std::optional<KernelLaunch>
LaunchSearch::find(Scenario Values, llvm::ArrayRef<int64_t> Smaller) {
  Values.Constructs = Constructs;
  std::optional<KernelLaunch> Best;
  llvm::DenseMap<int64_t, unsigned> Failures;
  unsigned Stalls = 0;
  for (unsigned Attempt = 0; Attempt != limits::InputAttempts; ++Attempt) {
    HostRun Host(Code, Way, Values);
    std::optional<KernelLaunch> Found = Host.reachLaunch();
    Followed.insert_range(Host.followed());
    const InputAdvice &Advice = Host.advice();

    // A block that large inputs make too large may be a grid.
    const bool IsTooLarge =
        Found &&
        (Values.Usual > hardware::BlockThreads + 1
             ? !Found->Grid.fits(hardware::GridExtents) || !Found->isPlausible()
             : !Found->canRun()) &&
        (Found->Grid.dependencies() | Found->Block.dependencies()).any();
    const bool IsFlawless = Found && !(IsTooLarge && !Smaller.empty()) &&
                            flawsOf(*Found) == std::tuple(false, 0, 0) &&
                            (Advice.Better.empty() || Attempt != 0);
    const bool IsBetter = Found && (!Best || flawsOf(*Found) < flawsOf(*Best));
    if (IsBetter || (Found && flawsOf(*Found) == flawsOf(*Best))) {
      Best = std::move(Found);
      Best->LacksCallers =
          Way.size() != Length || Code.isStored(Way.front().In);
      RoundedUp = Advice.RoundedUp;
      Usual = Values.Usual;
    }
    Stalls = IsBetter ? 0 : Stalls + 1;
    if (IsFlawless || Stalls == limits::StalledAttempts)
      break;
    const auto Before = Values.Chosen;
    for (const auto &[Identity, Number] : Advice.Better)
      Values.Chosen[Identity] = Number;
    if (Values.Chosen != Before)
      continue;
    if ((IsTooLarge || Advice.HasOverflow) && !Smaller.empty()) {
      Values.Usual = Values.UsualWide = Smaller.consume_front();
      continue;
    }
    // Tests mostly ask for a multiple, or for something small.
    static constexpr int64_t Likely[] = {1056, 1024, 32, 1};
    for (const int64_t Identity :
         llvm::DenseSet<int64_t>(llvm::from_range, Advice.Failed))
      if (const unsigned Next = Failures[Identity]++ + (Values.Usual % 2 == 0);
          Next < std::size(Likely))
        Values.Chosen[Identity] = Likely[Next];
    if (Values.Chosen == Before)
      break;
  }
  // What happens within a block can be judged without the grid.
  if (Best && llvm::is_contained(Best->Grid.Sizes, 0)) {
    Best->Grid = {{1, 1, 1}};
    Best->Grid.On.fill(Dependencies().set(OnFurtherInputs));
  }
  return Best;
}

std::optional<KernelLaunch> LaunchSearch::ragged() {
  const auto Find = [&] { return find({1025, 1025, 256}, {129, 33, 9}); };
  const auto HasNull = [&](const KernelLaunch &Found) {
    return llvm::any_of(llvm::zip(Found.Arguments, Code[Found.Kernel].Locals),
                        [](const auto &Pair) {
                          return std::get<0>(Pair).any() == Datum::integer(0) &&
                                 std::get<1>(Pair).Type.Is ==
                                     ValueType::Pointer;
                        });
  };
  for (;; Way = Way.drop_front()) {
    Constructs = true;
    std::optional<KernelLaunch> Found = Find();
    // Other methods may have to run between the constructor and this one.
    if (Code.entry(Way.front().In).Constructor &&
        (!Found || !Found->canRun() || Found->Grid.On[0][OnFurtherInputs] ||
         HasNull(*Found))) {
      Constructs = false;
      Found = Find();
    }
    if (Found || Way.size() == 1)
      return Found;
  }
}

std::optional<KernelLaunch> LaunchSearch::round() {
  Scenario Values = {Usual - 1, Usual - 1, 128};
  for (const auto &[Identity, Number] : RoundedUp)
    if (Number % hardware::WarpThreads != 0 && Way.size() == Length &&
        !Code.isStored(Way.front().In))
      Values.Chosen[Identity] = Number;
  return find(Values, {});
}

std::optional<KernelLaunch> LaunchSearch::large() {
  constexpr int64_t Side = int64_t{1} << 17;
  // For one dimension, for two and for three.
  std::optional<KernelLaunch> Found =
      find({4 * Side, Side << 16, 256}, {Side, Side >> 6});
  return Found && Found->isPlausible() ? std::move(Found) : std::nullopt;
}

} // namespace cudatidy::kernel
