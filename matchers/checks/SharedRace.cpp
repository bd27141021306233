// cuda-shared-race: two warps touch one shared element with no barrier between.

#include "matchers/checks/Definition.h"
#include "matchers/kernel/running/BlockRun.h"
#include "llvm/Support/FormatVariadic.h"

namespace cudatidy::kernel {
namespace {

class RaceWatcher : public Watcher {
public:
  using Watcher::Watcher;

  void startBlock() override { forget(); }
  void arrived(SiteRef) override { forget(); }
  void accessed(const MemoryAccess &Made) override;

private:
  /// An instruction that has touched shared memory since the last barrier.
  struct Event {
    MemoryAccess::Kind Does;
    SiteRef At;
    Guards Around;
    uint64_t Step;
    Dependencies On;
  };
  /// What threads have done to one element in one way.
  struct Touches {
    uint32_t Warps = 0;
    /// The latest, and the latest by another warp.
    struct {
      unsigned Lane = 0;
      unsigned Event = 0;
    } By[2];

    void add(unsigned Lane, unsigned Event);
  };
  struct Element {
    Touches Of[3];
    Datum Written;
  };

  void forget() {
    Events.clear();
    Elements.clear();
  }
  bool canBothHappen(const Event &Earlier, const Event &Later) const;
  bool reportIfRace(const MemoryAccess &Made, unsigned Lane,
                    const Element &Known, MemoryAccess::Kind Before);
  bool hasBarrier();

  std::vector<Event> Events;
  llvm::DenseMap<std::pair<unsigned, int64_t>, Element> Elements;
  std::optional<bool> HasBarrier;
};

} // namespace

static uint32_t warpBitOf(unsigned Lane) {
  return uint32_t{1} << (Lane / hardware::WarpThreads);
}

void RaceWatcher::Touches::add(unsigned Lane, unsigned Event) {
  if (Warps != 0 && warpBitOf(By[0].Lane) != warpBitOf(Lane))
    By[1] = By[0];
  By[0] = {Lane, Event};
  Warps |= warpBitOf(Lane);
}

/// Two conditions on data may exclude each other, and one may pick a single
/// thread.
bool RaceWatcher::canBothHappen(const Event &Earlier,
                                const Event &Later) const {
  const auto [Less, More] =
      std::minmax(Earlier.Around.Assumed, Later.Around.Assumed);
  return Less == Uncertainty::None ||
         (Less == Uncertainty::UniformData &&
          ((Earlier.Around.Assumed == Less &&
            Block->stillAssumes(Earlier.Around.Since)) ||
           (Later.Around.Assumed == Less &&
            Later.Around.Since < Earlier.Step)));
}

bool RaceWatcher::hasBarrier() {
  if (!HasBarrier)
    HasBarrier = Code.anyBelow(Launch.Kernel, [&](InstructionRef Each) {
      const Instruction &Call = Code[Each.In][Each.At];
      return Call.Does == Opcode::Call &&
             Call.detail<Intrinsic>() == Intrinsic::Barrier;
    });
  return *HasBarrier;
}

bool RaceWatcher::reportIfRace(const MemoryAccess &Made, unsigned Lane,
                               const Element &Known,
                               MemoryAccess::Kind Before) {
  const Touches &Others = Known.Of[Before];
  if (!(Others.Warps & ~warpBitOf(Lane)) ||
      (Before == Made.Does && Before != MemoryAccess::Write))
    return false;
  // A plain read before an atomic update is a poll, or a first try.
  if (Known.Of[MemoryAccess::Read].Warps != 0 &&
      (Before == MemoryAccess::Atomic || Made.Does == MemoryAccess::Atomic) &&
      Before != MemoryAccess::Write && Made.Does != MemoryAccess::Write)
    return false;
  const auto [OtherLane, Index] =
      Others.By[warpBitOf(Others.By[0].Lane) == warpBitOf(Lane)];
  const Event &Earlier = Events[Index];
  const Event &Later = Events.back();
  const bool AreWrites =
      Before == MemoryAccess::Write && Made.Does == MemoryAccess::Write;

  // No harm is known if all write one value, or read what they wrote
  // themselves.
  if (const uint32_t Writers = Known.Of[MemoryAccess::Write].Warps;
      Made.Does == MemoryAccess::Write
          ? Writers != 0 && (Known.Written == Made.Value[Lane] ||
                             (AreWrites && (!Known.Written.isValue() ||
                                            !Made.Value[Lane].isValue())))
          : Before == MemoryAccess::Write && Made.Does == MemoryAccess::Read &&
                (Writers & warpBitOf(Lane)))
    return false;
  // If the host has not chosen the block, a kernel with no barrier may be meant
  // for one warp.
  const bool IsOpen = Launch.Block.IsGiven ||
                      (Launch.Block.dependencies().any() &&
                       Launch.Block.volume() % hardware::WarpThreads != 0);
  if (!canBothHappen(Earlier, Later) ||
      (IsOpen &&
       (!hasBarrier() || (AreWrites && Earlier.At.Site == Made.At.Site))))
    return false;

  static constexpr llvm::StringRef Does[] = {"reads", "writes", "updates"};
  const MemoryObject &Object = Block->heap()[Made.Address[Lane].Object];
  const llvm::StringRef Name =
      (Made.At.Site->Text.empty() ? Object.Name : Made.At.Site->Text).str();
  const bool IsWhole = Object.Size.any().Bits == Made.Bytes || Made.Bytes == 1;
  const std::string What =
      IsWhole ? "it"
              : llvm::formatv("element {0}",
                              Made.Address[Lane].Bits / Made.ElementBytes)
                    .str();
  const Dependencies On =
      Earlier.On | Earlier.Around.On | Later.On | Later.Around.On;
  Sighting &Fault = report(
      Made.At, Name, On,
      llvm::formatv("two warps race on '{0}': {1}{2} {3} {4} and {5} {6} it, "
                    "with no barrier between",
                    Name, describeInputs(On), describeThread(OtherLane),
                    Does[Before], What, describeThread(Lane), Does[Made.Does]));
  // How often a loop runs is no part of the fault.
  Fault.MustBeTrusted = inputsIn(Earlier.On | Later.On);
  Fault.Found.Notes = {
      launchNote(),
      {Earlier.At.Site->Loc,
       llvm::formatv("{0} {1} {2} here", describeThread(OtherLane),
                     Does[Before], What),
       Note::StepBefore}};
  return true;
}

void RaceWatcher::accessed(const MemoryAccess &Made) {
  const Datum First = Made.Address[Made.Threads.find_first()];
  // An index that rests on other inputs may never be what it is here.
  if (!First.isAddress() || !Block->heap()[First.Object].isShared() ||
      !isSubset(inputsIn(Made.Address.On), Launch.Block.dependencies() |
                                               Launch.Grid.dependencies() |
                                               Launch.SharedBytes.On))
    return;
  // A loop that strides over the grid may need them for a second round.
  if (const Dependencies &Around = Block->guards().On;
      isOnBlockIdx(Around) &&
      !isSubset(inputsIn(Around), Launch.Grid.dependencies()))
    WantsLargeInputs = true;
  const Lanes &Size = Block->heap()[First.Object].Size;
  const Event Now = {Made.Does, Made.At, Block->guards(), Block->now(),
                     Made.Address.On};
  Events.push_back(Now);
  Datum Previous;
  for (const unsigned Lane : Made.Threads.set_bits()) {
    const Datum To = Made.Address[Lane];
    if (To.Is != Datum::Pointer || To.Bits < 0 ||
        (Size.is(Datum::Integer) && To.Bits >= Size.any().Bits) ||
        (std::exchange(Previous, To) == To &&
         Lane % hardware::WarpThreads != 0 && Made.Does != MemoryAccess::Write))
      continue;
    Element &Known = Elements[{To.Object, To.Bits}];
    for (const MemoryAccess::Kind Before :
         {MemoryAccess::Write, MemoryAccess::Read, MemoryAccess::Atomic})
      if (reportIfRace(Made, Lane, Known, Before))
        // The barrier that is missing here would mend the rest.
        return forget();
    Known.Of[Made.Does].add(Lane, Events.size() - 1);
    if (Made.Does == MemoryAccess::Write)
      Known.Written = Made.Value[Lane];
  }
}

} // namespace cudatidy::kernel

const cudatidy::CheckDefinition cudatidy::SharedRaceCheck = {
    .Name = "cuda-shared-race",
    .Summary = "Two warps touch one shared element with no barrier between.",
    .Level = Severity::Error,
    .Watch = kernel::makeWatcher<kernel::RaceWatcher>};
