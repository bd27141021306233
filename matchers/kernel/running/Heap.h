// The objects of a run, and what they hold.

#ifndef CUDA_TIDY_MATCHERS_KERNEL_RUNNING_HEAP_H
#define CUDA_TIDY_MATCHERS_KERNEL_RUNNING_HEAP_H

#include "matchers/kernel/Code.h"
#include "matchers/kernel/running/Lanes.h"
#include <deque>

namespace cudatidy::kernel {

struct Cell {
  int64_t Offset = 0;
  int64_t Size = 0;
  Lanes Value;

  int64_t end() const { return Offset + Size; }
};

struct MemoryObject {
  enum Space : uint8_t {
    /// Each thread has its own, which starts unset.
    Private,
    /// Holds data from the start.
    Common,
    Shared,
    DynamicShared,
  };
  Space In = Private;
  /// The same in every run.
  int64_t Key = 0;
  /// The step at which its life began, and how many threads were running.
  uint64_t Born = 0;
  unsigned Owners = 0;
  /// Sorted and disjoint.
  llvm::SmallVector<Cell, 1> Cells;

  /// The bytes of an allocation or a static array, if that is an integer.
  Lanes Size;
  Symbol Name;
  Location Allocated;

  bool isShared() const { return In >= Shared; }
  /// The cells that overlap the range.
  llvm::MutableArrayRef<Cell> within(int64_t Offset, int64_t Bytes);
  llvm::ArrayRef<Cell> within(int64_t Offset, int64_t Bytes) const {
    return const_cast<MemoryObject *>(this)->within(Offset, Bytes);
  }
  /// Unknown if the range is not all of one value, nor part of some data.
  Lanes read(int64_t Offset, int64_t Bytes) const;
  void write(Cell New);
  /// The range as cells that start at zero, with none missing.
  llvm::SmallVector<Cell, 1> copy(int64_t Offset, int64_t Bytes) const;
};

/// More than any object has.
inline constexpr int64_t AllBytes = int64_t{1} << 58;

/// A block's heap adds to that of its launch, which it cannot change.
class Heap {
public:
  explicit Heap(const Heap *Below = nullptr)
      : Below(Below), First(Below ? Below->First + Below->Objects.size() : 1) {}

  /// Never zero.
  unsigned add(MemoryObject New);
  void release(unsigned Id) { Free.push_back(Id); }
  bool owns(unsigned Id) const { return Id >= First; }

  const MemoryObject &operator[](unsigned Id) const {
    return owns(Id) ? Objects[Id - First] : (*Below)[Id];
  }
  MemoryObject &own(unsigned Id) { return Objects[Id - First]; }

private:
  const Heap *Below;
  unsigned First;
  std::deque<MemoryObject> Objects;
  std::vector<unsigned> Free;
};

} // namespace cudatidy::kernel

#endif // CUDA_TIDY_MATCHERS_KERNEL_RUNNING_HEAP_H
