// cuda-divergent-barrier: a barrier that some threads skip while they go on.

#include "matchers/checks/Definition.h"
#include "matchers/kernel/running/BlockRun.h"
#include "llvm/Support/FormatVariadic.h"

namespace cudatidy::kernel {
namespace {

/// Threads may wait at different barriers, and none waits for those that have
/// ended. The fault is that threads work together again after they have waited
/// a different number of times.
class BarrierWatcher : public Watcher {
public:
  using Watcher::Watcher;

  void startBlock() override {
    Waits.assign(Launch.Block.volume(), 0);
    Skipped = {};
    IsCounting = true;
  }
  void accessed(const MemoryAccess &) override { compareWaits(); }
  void arrived(SiteRef Barrier) override;

private:
  void compareWaits();

  std::vector<unsigned> Waits;
  /// The last barrier that only some threads came to, and why.
  SiteRef Skipped;
  Dependencies On;
  bool IsCounting = true;
};

} // namespace

void BarrierWatcher::compareWaits() {
  if (!IsCounting || !Skipped.Site ||
      Block->guards().Assumed > Uncertainty::UniformData)
    return;
  const auto Lanes = llvm::to_vector(Block->active().set_bits());
  const auto Fewer = [&](unsigned A, unsigned B) {
    return Waits[A] < Waits[B];
  };
  const unsigned Least = *llvm::min_element(Lanes, Fewer);
  const unsigned Most = *llvm::max_element(Lanes, Fewer);
  if (Waits[Least] == Waits[Most])
    return;
  Sighting &Fault =
      report(Skipped, "", On,
             llvm::formatv("not all threads come to this barrier: {0}{1} waits "
                           "here, while {2} passes it by and goes on",
                           describeInputs(On), describeThreadOfGrid(Most),
                           describeThread(Least)));
  Fault.Found.Notes = {launchNote(),
                       {Skipped.Site->Loc,
                        "move the barrier out of the condition, or give all "
                        "threads the same number of rounds"}};
  IsCounting = false;
}

void BarrierWatcher::arrived(SiteRef Barrier) {
  const bool AreAllHere = Block->areAllRunning();
  if (!Barrier.Site || Block->guards().Assumed > Uncertainty::UniformData) {
    // It might make up for a barrier that was skipped, or be one.
    IsCounting &= AreAllHere && Block->guards().Assumed != Uncertainty::Data;
    return;
  }
  compareWaits();
  if (AreAllHere)
    return;
  Skipped = Barrier;
  On = Block->guards().On;
  for (const unsigned Lane : Block->active().set_bits())
    ++Waits[Lane];
}

} // namespace cudatidy::kernel

const cudatidy::CheckDefinition cudatidy::DivergentBarrierCheck = {
    .Name = "cuda-divergent-barrier",
    .Summary = "Some threads of a block skip a barrier and go on.",
    .Level = Severity::Error,
    .Watch = kernel::makeWatcher<kernel::BarrierWatcher>};
