// cuda-invalid-launch: a launch that the device rejects, or that lacks the
// shared memory which its kernel uses.

#include "matchers/checks/Definition.h"
#include "matchers/kernel/running/BlockRun.h"
#include "llvm/Support/FormatVariadic.h"

namespace cudatidy::kernel {
namespace {

enum class LaunchFault : uint8_t {
  Block,
  Grid,
  Swapped,
  TooMuchShared,
  NoShared
};

class LaunchWatcher : public Watcher {
public:
  using Watcher::Watcher;

  void launched() override;
  void accessed(const MemoryAccess &Made) override;

private:
  /// Whether it is a constant past the limit, which the host has not compared
  /// with what the device can do.
  bool exceeds(int64_t Size, const Dependencies &On, int64_t Limit) const {
    return Size > Limit && On.none() &&
           !llvm::is_contained(Launch.Compared, Size);
  }
  void judgeExtents(const Shape &Given, llvm::ArrayRef<int64_t> Limits,
                    LaunchFault Kind);
  void judgeShared();
  Sighting *reject(LaunchFault Kind, const std::string &Why);

  /// The static arrays that threads have used, and their size.
  llvm::SmallDenseSet<const void *> Arrays;
  int64_t StaticBytes = 0;
};

} // namespace

Sighting *LaunchWatcher::reject(LaunchFault Kind, const std::string &Why) {
  if (!Launch.At.Site || Launch.LacksCallers || !Seen.empty())
    return nullptr;
  Sighting &Fault = report(Launch.At, kernel().Name.str(), {},
                           llvm::formatv("this launch of '{0}' fails: {1}",
                                         kernel().Name.str(), Why));
  Fault.Found.Kind = Kind;
  return &Fault;
}

void LaunchWatcher::judgeExtents(const Shape &Given,
                                 llvm::ArrayRef<int64_t> Limits,
                                 LaunchFault Kind) {
  for (unsigned Axis = 0; Axis != 3; ++Axis)
    if (exceeds(Given.Sizes[Axis], Given.On[Axis], Limits[Axis]))
      reject(Kind,
             llvm::formatv("its {0} is {1} along {2}, and the limit is {3}",
                           Kind == LaunchFault::Grid ? "grid" : "block",
                           Given.Sizes[Axis], "xyz"[Axis], Limits[Axis]));
}

void LaunchWatcher::judgeShared() {
  const int64_t Bytes = Launch.SharedBytes.any().Bits;
  if (Launch.SharedBytes.is(Datum::Integer) && Bytes > 0 &&
      exceeds(Bytes, Launch.SharedBytes.On,
              hardware::SharedBytes - StaticBytes) &&
      !Code.mayBeAddressed(Launch.Kernel))
    reject(LaunchFault::TooMuchShared,
           llvm::formatv("it needs {0} bytes of shared memory, and the limit "
                         "is {1} until cudaFuncSetAttribute raises it",
                         Bytes + StaticBytes, hardware::SharedBytes));
}

void LaunchWatcher::launched() {
  const Shape &Threads = Launch.Block;
  if (const std::optional<Quotient> &Blocks = Threads.From[0];
      Blocks && Blocks->IsRoundedUp &&
      Blocks->Divisor == Launch.Grid.Sizes[0] && Launch.Grid.On[0].none() &&
      Launch.Grid.volume() >= hardware::WarpThreads &&
      Launch.Grid.volume() <= hardware::BlockThreads &&
      Launch.Grid.volume() % hardware::WarpThreads == 0) {
    WantsLargeInputs = Threads.On[0].any();
    if (Threads.volume() > hardware::BlockThreads &&
        (Threads.dependencies() & Launch.Distrusted).none())
      reject(LaunchFault::Swapped,
             llvm::formatv(
                 "its grid and block are swapped, so that for a count of {0} "
                 "it asks for blocks of {1} threads, and the limit is {2}",
                 Blocks->Count, Threads.describe(), hardware::BlockThreads));
  }
  const int64_t Most =
      kernel().MaxThreads != 0
          ? std::min<int64_t>(kernel().MaxThreads, hardware::BlockThreads)
          : hardware::BlockThreads;
  if (exceeds(Threads.volume(), Threads.dependencies(), Most))
    if (Sighting *Fault = reject(
            LaunchFault::Block,
            llvm::formatv(
                "its block has {0} threads, and {1} {2}", Threads.describe(),
                Most == hardware::BlockThreads ? "the limit is"
                                               : "__launch_bounds__ allows",
                Most));
        Fault && Most != hardware::BlockThreads)
      Fault->Found.Notes.push_back(
          {kernel().Loc, "the kernel is defined here"});
  judgeExtents(Threads, hardware::BlockExtents, LaunchFault::Block);
  judgeExtents(Launch.Grid, hardware::GridExtents, LaunchFault::Grid);
  judgeShared();
}

void LaunchWatcher::accessed(const MemoryAccess &Made) {
  const Datum To = Made.Address[Made.Threads.find_first()];
  if (!To.isAddress() || Block->guards().Assumed != Uncertainty::None)
    return;
  const MemoryObject &Object = Block->heap()[To.Object];
  if (Object.In == MemoryObject::Shared &&
      Arrays.insert(Object.Name.identity()).second) {
    StaticBytes += Object.Size.any().Bits;
    judgeShared();
  }
  if (Object.In == MemoryObject::DynamicShared &&
      Object.Size.any() == Datum::integer(0) && Object.Size.On.none() &&
      inputsIn(Block->guards().InEveryBlock & ~Launch.Block.dependencies())
          .none())
    if (Sighting *Fault =
            reject(LaunchFault::NoShared,
                   llvm::formatv("it gives no size for 'extern __shared__ "
                                 "{0}'; pass the bytes as the third argument",
                                 Object.Name.str())))
      Fault->Found.Notes.push_back(
          {Made.At.Site->Loc,
           describeThread(Made.Threads.find_first()) + " uses the array here",
           Note::StepAfter});
}

} // namespace cudatidy::kernel

const cudatidy::CheckDefinition cudatidy::InvalidLaunchCheck = {
    .Name = "cuda-invalid-launch",
    .Summary =
        "A launch is past the device's limits, or lacks its shared memory.",
    .Level = Severity::Error,
    .Watch = kernel::makeWatcher<kernel::LaunchWatcher>};
