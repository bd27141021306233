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

/// The integers among the arguments and their members, each with its parameter
/// if it is all of one.
static auto integersGivenBy(const KernelLaunch &Launch) {
  llvm::SmallVector<std::pair<Lanes, std::optional<unsigned>>, 8> Given;
  for (const auto [Index, Argument] : llvm::enumerate(Launch.Arguments)) {
    if (Argument.is(Datum::Integer))
      Given.emplace_back(Argument, Index);
    const Cell Whole = {0, limits::ObjectCells, Argument};
    for (const Cell &Member :
         Argument.is(Datum::Record)
             ? llvm::ArrayRef(Launch.Objects[Argument.any().Object].Cells)
             : llvm::ArrayRef(Whole)) {
      if (Member.Value.is(Datum::Integer) && &Member != &Whole)
        Given.emplace_back(Member.Value, std::nullopt);
      for (uint64_t Offset = 0;
           Member.Value.is(Datum::Data) &&
           Offset < std::min<uint64_t>(Member.Size, limits::ObjectCells);
           Offset += 4)
        if (const auto Read =
                Launch.Inputs.find(Member.Value.any().Bits + Offset);
            Read != Launch.Inputs.end())
          Given.emplace_back(Read->second, std::nullopt);
    }
  }
  return Given;
}

std::optional<RoundedCount> KernelLaunch::countAlong(unsigned Axis) const {
  const std::optional<Quotient> &Blocks = Grid.From[Axis];
  if (!Blocks || !Blocks->IsRoundedUp)
    return std::nullopt;
  const auto Match = [&](int64_t Items, const Dependencies &On) {
    // An item may take several threads, as with a warp for each row.
    return Items > 0 && Blocks->Count >= Items && Blocks->Count % Items == 0 &&
           isSubset(Blocks->On, On | Block.On[Axis]) &&
           Blocks->Divisor % (Blocks->Count / Items) == 0 &&
           (Blocks->Count == Items || On.any());
  };
  const auto Count = [&](std::optional<unsigned> Parameter, int64_t Items) {
    return RoundedCount{Parameter, Items,
                        Blocks->Divisor / (Blocks->Count / Items)};
  };
  uint64_t Product = 1;
  Dependencies Factors;
  for (const auto &[Value, Parameter] : integersGivenBy(*this)) {
    if (!isSubset(Value.On, Blocks->On))
      continue;
    if (Match(Value.any().Bits, Value.On))
      return Count(Parameter, Value.any().Bits);
    if (!isSubset(Value.On, Factors))
      Product = llvm::SaturatingMultiply<uint64_t>(Product, Value.any().Bits);
    Factors |= Value.On;
  }
  return Factors.any() && Match(Product, Factors)
             ? std::optional(Count(std::nullopt, Product))
             : std::nullopt;
}

} // namespace cudatidy::kernel
