// cuda-out-of-bounds: a thread that indexes past an allocation or a shared
// array.

#include "matchers/checks/Definition.h"
#include "matchers/kernel/running/BlockRun.h"
#include "llvm/Support/FormatVariadic.h"

namespace cudatidy::kernel {
namespace {

class BoundsWatcher : public Watcher {
public:
  using Watcher::Watcher;

  void startBlock() override {
    IsTested = IsTestedWithCount = {};
    Guarded.clear();
  }
  void accessed(const MemoryAccess &Made) override;
  void calculated(const Instruction &Made, const Lanes &Left,
                  const Lanes &Right, SiteRef) override;

private:
  bool judgeBySize(const MemoryAccess &Made, const MemoryObject &Object,
                   unsigned Id);
  void judgeByCount(const MemoryAccess &Made, unsigned Id, unsigned Axis);
  std::optional<unsigned> findSurplusThread(const MemoryAccess &Made,
                                            unsigned Axis, int64_t Count);
  std::optional<unsigned> findSurplusItem(const MemoryAccess &Made,
                                          unsigned Axis,
                                          const RoundedCount &Count) const;
  Sighting &reportAccess(const MemoryAccess &Made, unsigned Lane,
                         const Dependencies &On, const std::string &What);
  void addSurplus(Sighting &Fault, unsigned Axis, unsigned Count) const;
  bool isSurplus(unsigned Lane) const;
  int64_t startOf(const MemoryAccess &Made) const;

  const std::optional<RoundedCount> Counts[3] = {
      Launch.countAlong(0), Launch.countAlong(1), Launch.countAlong(2)};
  /// Whether the thread's index along each axis has been compared with a bound.
  std::array<bool, 3> IsTested = {};
  /// And whether that was the count itself.
  std::array<bool, 3> IsTestedWithCount = {};
  /// The objects that only the threads below the count of an axis have
  /// accessed.
  llvm::SmallDenseSet<std::pair<unsigned, unsigned>> Guarded;
  /// By their keys, the objects that are overrun.
  llvm::SmallDenseSet<int64_t> Overrun;
  bool HasOverrunAllocation = false;
  bool SurplusDoesWork = false;
};

} // namespace

void BoundsWatcher::calculated(const Instruction &Made, const Lanes &Left,
                               const Lanes &Right, SiteRef) {
  const auto IsZero = [](const Lanes &Value) {
    return Value.isUniform() && Value.any() == Datum::integer(0) &&
           Value.On.none();
  };
  const auto Op = Made.detail<Operator>();
  if (Op >= Operator::Minimum && !IsZero(Left) && !IsZero(Right))
    for (unsigned Axis = 0; Axis != 3; ++Axis) {
      if (!(Left.On | Right.On)[OnBlockIdx + Axis])
        continue;
      const Lanes &Bound = Left.On[OnBlockIdx + Axis] ? Right : Left;
      IsTested[Axis] = true;
      IsTestedWithCount[Axis] |=
          Counts[Axis] && Bound.isUniform() &&
          Bound.any() == Datum::integer(Counts[Axis]->Items) &&
          isSubset(Launch.Grid.From[Axis]->On,
                   Bound.On | Launch.Block.On[Axis]);
    }
}

bool BoundsWatcher::isSurplus(unsigned Lane) const {
  return llvm::any_of(llvm::seq(3U), [&](unsigned Axis) {
    const std::optional<Quotient> &Blocks = Launch.Grid.From[Axis];
    return Blocks && Block->positionOf(Lane, Axis) >= Blocks->Count;
  });
}

void BoundsWatcher::addSurplus(Sighting &Fault, unsigned Axis,
                               unsigned Count) const {
  SurplusAxis &New = Fault.Surplus.emplace_back(SurplusAxis{Axis, Count});
  for (unsigned Local = kernel().Parameters;
       Local != kernel().Locals.size() && !New.Index; ++Local)
    if (const Lanes Value = Block->kernelLocal(Local);
        !kernel().Locals[Local].Name.empty() && Value.On[OnBlockIdx + Axis] &&
        !Value.On[OnFolding] &&
        llvm::all_of(Block->active().set_bits(), [&](unsigned Lane) {
          return Value[Lane] == Datum::integer(Block->positionOf(Lane, Axis));
        }))
      New.Index = Local;
}

Sighting &BoundsWatcher::reportAccess(const MemoryAccess &Made, unsigned Lane,
                                      const Dependencies &On,
                                      const std::string &What) {
  const MemoryObject &Object = Block->heap()[Made.Address[Lane].Object];
  const llvm::StringRef Name =
      (Made.At.Site->Text.empty() ? Object.Name : Made.At.Site->Text).str();
  Overrun.insert(Object.Key);
  Sighting &Fault =
      report(Made.At, Name, On,
             llvm::formatv("{0} is accessed out of bounds: {1}{2} {3} {4}",
                           Name.empty() ? "an array" : "'" + Name.str() + "'",
                           describeInputs(On), describeThreadOfGrid(Lane),
                           Made.Does == MemoryAccess::Read ? "reads" : "writes",
                           What));
  if (Object.Allocated.isValid())
    Fault.Found.Notes.push_back(
        {Object.Allocated,
         llvm::formatv("{0} bytes are allocated here", Object.Size.any().Bits),
         Note::StepBefore});
  Fault.Found.Notes.push_back(launchNote());
  Fault.SurplusDoesWork = SurplusDoesWork;
  for (unsigned Axis = 0; Axis != 3 && !Object.isShared(); ++Axis)
    if (const std::optional<RoundedCount> &Count = Counts[Axis];
        Count && Count->Parameter &&
        Count->ItemsInBlock == Launch.Block.Sizes[Axis] && !IsTested[Axis])
      addSurplus(Fault, Axis, *Count->Parameter);
  return Fault;
}

/// Returns whether the size settles the matter.
bool BoundsWatcher::judgeBySize(const MemoryAccess &Made,
                                const MemoryObject &Object, unsigned Id) {
  const int64_t Size = Object.Size.any().Bits;
  // To pass no size is a fault of the launch.
  if (!Object.Size.is(Datum::Integer) || Size <= 0)
    return false;
  const auto Lanes = Made.Threads.set_bits();
  const auto Outside = llvm::find_if(Lanes, [&](unsigned Lane) {
    const Datum To = Made.Address[Lane];
    return To.Is == Datum::Pointer && To.Object == Id &&
           (To.Bits < 0 || To.Bits + Made.Bytes > Size);
  });
  if (Outside == Lanes.end()) {
    if (Made.Does != MemoryAccess::Read && !Object.isShared() &&
        isOnBlockIdx(Made.Address.On) &&
        llvm::any_of(Lanes, [&](unsigned Lane) { return isSurplus(Lane); })) {
      SurplusDoesWork = true;
      for (Sighting &Each : Seen)
        Each.SurplusDoesWork = true;
    }
    // A size that has nothing to do with the index is enough only by chance.
    return Object.Size.On.none() || (Object.Size.On & Made.Address.On).any();
  }
  // An input that the size does not follow from may be bound to it in ways that
  // the code does not show.
  const Guards &Around = Block->guards();
  if ((Object.isShared() && (Object.Size.On & Launch.Divisors).any()) ||
      !isSubset(inputsIn(Made.Address.On | Around.InEveryBlock),
                Object.Size.On) ||
      !isSubset(inputsIn(Around.On),
                Object.Size.On | Launch.Grid.dependencies()))
    return false;
  const int64_t Elements = Size / Made.ElementBytes;
  const int64_t Offset = Made.Address[*Outside].Bits;
  Sighting &Fault = reportAccess(
      Made, *Outside, Made.Address.On | Object.Size.On,
      Offset < 0 || Offset / Made.ElementBytes >= Elements
          ? llvm::formatv("element {0} of {1}",
                          llvm::divideFloorSigned(Offset, Made.ElementBytes),
                          Elements)
                .str()
          : llvm::formatv("{0} bytes at offset {1} of {2}", Made.Bytes, Offset,
                          Size)
                .str());
  if (Fault.Surplus.empty() && !IsTested[0] && !Object.isShared() &&
      Offset / Made.ElementBytes == Block->positionOf(*Outside, 0))
    for (const auto [Index, Argument] : llvm::enumerate(Launch.Arguments))
      if (Fault.Surplus.empty() && Argument.any() == Datum::integer(Elements) &&
          Argument.On == Object.Size.On)
        addSurplus(Fault, 0, Index);
  return true;
}

/// Where each thread has one item: a thread beyond the count that goes further
/// into the array than all those below it.
std::optional<unsigned>
BoundsWatcher::findSurplusThread(const MemoryAccess &Made, unsigned Axis,
                                 int64_t Count) {
  const unsigned Object = Made.Address[Made.Threads.find_first()].Object;
  int64_t Furthest = INT64_MIN;
  int64_t LastPosition = 0;
  for (const unsigned Lane : Made.Threads.set_bits()) {
    LastPosition = std::max(LastPosition, Block->positionOf(Lane, Axis));
    if (Block->positionOf(Lane, Axis) < Count)
      Furthest = std::max(Furthest, Made.Address[Lane].Bits);
  }
  if (LastPosition < Count)
    Guarded.insert({Object, Axis});
  // A kernel that tests its index knows of the surplus, and may be filling a
  // pad.
  const bool IsOffByOne =
      LastPosition == Count && IsTestedWithCount[Axis] &&
      Launch.Grid.From[Axis]->IsTight &&
      Launch.Grid.Sizes[Axis] * Launch.Block.Sizes[Axis] > Count + 1 &&
      isSubset(inputsIn(Block->guards().On), Launch.Grid.dependencies());
  if (IsTested[Axis] && (Furthest == INT64_MIN ||
                         (!IsOffByOne && !Guarded.contains({Object, Axis}))))
    return std::nullopt;
  for (const unsigned Lane : Made.Threads.set_bits())
    if (const int64_t Offset = Made.Address[Lane].Bits;
        Block->positionOf(Lane, Axis) >= Count && Offset > Furthest &&
        (!Made.Address.On[OnFolding] ||
         Offset == Block->positionOf(Lane, Axis) * Made.ElementBytes))
      return Lane;
  return std::nullopt;
}

/// Otherwise the array must be one of items, of which the block has its slice.
std::optional<unsigned>
BoundsWatcher::findSurplusItem(const MemoryAccess &Made, unsigned Axis,
                               const RoundedCount &Count) const {
  const int64_t First = Block->index()[Axis] * Count.ItemsInBlock;
  const int64_t Start = startOf(Made);
  std::optional<unsigned> Found;
  for (const unsigned Lane : Made.Threads.set_bits()) {
    const int64_t Item = (Made.Address[Lane].Bits - Start) / Made.ElementBytes;
    if (IsTested[Axis] || First == 0 || Item < First ||
        Item >= First + Count.ItemsInBlock)
      return std::nullopt;
    if (!Found && Item >= Count.Items)
      Found = Lane;
  }
  return Found;
}

/// The offset of the kernel's parameter through which the access is made, or
/// zero.
int64_t BoundsWatcher::startOf(const MemoryAccess &Made) const {
  for (const auto [Parameter, Argument] :
       llvm::zip(kernel().Locals, Launch.Arguments))
    if (Parameter.Name == Made.At.Site->Text && Argument.is(Datum::Pointer) &&
        Argument.any().Object == Made.Address[Made.Threads.find_first()].Object)
      return Argument.any().Bits;
  return 0;
}

/// The size of the array is not known, but the grid rounds up a count that the
/// kernel is given.
void BoundsWatcher::judgeByCount(const MemoryAccess &Made, unsigned Id,
                                 unsigned Axis) {
  if (!Made.Address.On[OnBlockIdx + Axis] || !Made.Address.On[OnThreadIdx] ||
      Launch.LacksCallers ||
      Block->index()[Axis] + 1 != Launch.Grid.Sizes[Axis])
    return;
  const std::optional<RoundedCount> &Count = Counts[Axis];
  if (!Count || !llvm::all_of(Made.Threads.set_bits(), [&](unsigned Lane) {
        return Made.Address[Lane].Is == Datum::Pointer &&
               Made.Address[Lane].Object == Id;
      }))
    return;
  const llvm::StringRef Name =
      Count->Parameter ? kernel().Locals[*Count->Parameter].Name.str() : "";
  if (const std::optional<unsigned> Lane =
          Count->ItemsInBlock == Launch.Block.Sizes[Axis]
              ? findSurplusThread(Made, Axis, Count->Items)
              : findSurplusItem(Made, Axis, *Count))
    reportAccess(
        Made, *Lane, Launch.Grid.On[Axis],
        llvm::formatv("element {0}, because the grid rounds {1} up and lets "
                      "the surplus threads through",
                      (Made.Address[*Lane].Bits - startOf(Made)) /
                          Made.ElementBytes,
                      Name.empty() ? "the count" : "'" + Name.str() + "'"));
}

void BoundsWatcher::accessed(const MemoryAccess &Made) {
  const Datum First = Made.Address[Made.Threads.find_first()];
  if (Block->guards().Assumed != Uncertainty::None ||
      First.Is != Datum::Pointer)
    return;
  const MemoryObject &Object = Block->heap()[First.Object];
  if (Overrun.contains(Object.Key))
    return;
  const size_t Before = Seen.size();
  if (!judgeBySize(Made, Object, First.Object) && !Object.isShared())
    for (unsigned Axis = 0; Axis != 3 && Seen.size() == Before; ++Axis)
      judgeByCount(Made, First.Object, Axis);
  // One missing guard overruns every array that follows.
  if (Seen.size() != Before && !Object.isShared() &&
      std::exchange(HasOverrunAllocation, true))
    Seen.pop_back();
}

} // namespace cudatidy::kernel

const cudatidy::CheckDefinition cudatidy::OutOfBoundsCheck = {
    .Name = "cuda-out-of-bounds",
    .Summary = "A thread indexes past an allocation or a shared array.",
    .Level = Severity::Error,
    .Watch = kernel::makeWatcher<kernel::BoundsWatcher>};
