#include "matchers/kernel/Launch.h"
#include "llvm/ADT/StringExtras.h"

namespace cudatidy::kernel {

int64_t Shape::volume() const {
  uint64_t Product = 1;
  for (const int64_t Size : Sizes)
    Product = llvm::SaturatingMultiply<uint64_t>(Product, Size);
  return std::min<uint64_t>(Product, INT64_MAX);
}

bool Shape::fits(llvm::ArrayRef<int64_t> Limits) const {
  return llvm::equal(Sizes, Limits, [](int64_t Size, int64_t Limit) {
    return Size > 0 && Size <= Limit;
  });
}

/// The axes that Of uses.
static std::string join(const Shape &Of, const Extents &Numbers,
                        llvm::StringRef Separator) {
  const size_t Axes = Of.Sizes[2] != 1 ? 3 : Of.Sizes[1] != 1 ? 2 : 1;
  return llvm::join(
      llvm::map_range(llvm::ArrayRef(Numbers).take_front(Axes), llvm::itostr),
      Separator);
}

std::string Shape::describe() const { return join(*this, Sizes, " x "); }

std::string Shape::describe(const Extents &Index) const {
  const std::string Text = join(*this, Index, ", ");
  return volume() == Sizes[0] ? Text : "(" + Text + ")";
}

bool KernelLaunch::canRun() const {
  return Grid.fits(hardware::GridExtents) &&
         Block.fits(hardware::BlockExtents) &&
         Block.volume() <= hardware::BlockThreads;
}

std::optional<unsigned> KernelLaunch::countAlong(unsigned Axis) const {
  const std::optional<Quotient> &Blocks = Grid.From[Axis];
  if (!Blocks || !Blocks->IsRoundedUp || Blocks->Divisor != Block.Sizes[Axis])
    return std::nullopt;
  for (const auto [Index, Argument] : llvm::enumerate(Arguments))
    if (Argument.any() == Datum::integer(Blocks->Count) &&
        isSubset(Argument.On, Blocks->On) &&
        Argument.On.any() >= (Blocks->On & ~Block.On[Axis]).any())
      return Index;
  return std::nullopt;
}

} // namespace cudatidy::kernel
