#include "matchers/kernel/running/Heap.h"
#include "matchers/base/Limits.h"

namespace cudatidy::kernel {

llvm::MutableArrayRef<Cell> MemoryObject::within(int64_t Offset,
                                                 int64_t Bytes) {
  Cell *First = llvm::partition_point(
      Cells, [&](const Cell &Each) { return Each.end() <= Offset; });
  return {First, std::find_if(First, Cells.end(), [&](const Cell &Each) {
            return Each.Offset >= Offset + Bytes;
          })};
}

/// What is left of Whole from Offset on. The parts of data differ by their
/// offsets, so that a copy has the same parts.
static Lanes partOf(const Cell &Whole, int64_t Offset) {
  const Datum &Value = Whole.Value.any();
  if (Value.Is == Datum::Data && Whole.Value.isUniform())
    return Datum::data(static_cast<int64_t>(static_cast<uint64_t>(Value.Bits) +
                                            Offset - Whole.Offset));
  return Value.Is == Datum::Data || Whole.Value.is(Datum::Unset) ? Whole.Value
                                                                 : Lanes();
}

Lanes MemoryObject::read(int64_t Offset, int64_t Bytes) const {
  const llvm::ArrayRef<Cell> Found = within(Offset, Bytes);
  if (Found.empty())
    return In == Private ? Datum{Datum::Unset}
                         : partOf({0, 0, Datum::data(Key)}, Offset);
  const Cell &First = Found.front();
  if (First.Offset == Offset && First.Size == Bytes)
    return First.Value;
  return First.Offset <= Offset && First.end() >= Offset + Bytes
             ? partOf(First, Offset)
             : Lanes();
}

void MemoryObject::write(Cell New) {
  const llvm::MutableArrayRef<Cell> Old = within(New.Offset, New.Size);
  if (Old.size() == 1 && Old.front().Offset == New.Offset &&
      Old.front().Size == New.Size) {
    Old.front() = std::move(New);
    return;
  }
  if (Cells.size() > limits::ObjectCells) {
    Cells = {{-AllBytes, 2 * AllBytes, {}}};
    return;
  }
  llvm::SmallVector<Cell, 3> Parts;
  if (!Old.empty() && Old.front().Offset < New.Offset)
    Parts.push_back({Old.front().Offset, New.Offset - Old.front().Offset,
                     partOf(Old.front(), Old.front().Offset)});
  Parts.push_back(New);
  if (!Old.empty() && Old.back().end() > New.end())
    Parts.push_back({New.end(), Old.back().end() - New.end(),
                     partOf(Old.back(), New.end())});
  Cells.insert(Cells.erase(Old.begin(), Old.end()), Parts.begin(), Parts.end());
}

llvm::SmallVector<Cell, 1> MemoryObject::copy(int64_t Offset,
                                              int64_t Bytes) const {
  llvm::SmallVector<Cell, 1> Copied;
  int64_t Done = Offset;
  const auto CopyUpTo = [&](int64_t End) {
    if (End > Done)
      Copied.push_back({Done - Offset, End - Done, read(Done, End - Done)});
    Done = std::max(Done, End);
  };
  for (const Cell &Each : within(Offset, Bytes)) {
    CopyUpTo(Each.Offset);
    CopyUpTo(std::min(Each.end(), Offset + Bytes));
  }
  CopyUpTo(Offset + Bytes);
  return Copied;
}

unsigned Heap::add(MemoryObject New) {
  // An object that is older than every region must not inherit their changes.
  if (Free.empty() || New.Born == 0) {
    Objects.push_back(std::move(New));
    return First + Objects.size() - 1;
  }
  const unsigned Id = Free.back();
  Free.pop_back();
  own(Id) = std::move(New);
  return Id;
}

} // namespace cudatidy::kernel
