// One launch, as a run of the host has made it.

#ifndef CUDA_TIDY_MATCHERS_KERNEL_LAUNCH_H
#define CUDA_TIDY_MATCHERS_KERNEL_LAUNCH_H

#include "matchers/kernel/running/Interpreter.h"

namespace cudatidy::kernel {

/// How a number of blocks was worked out.
struct Quotient {
  int64_t Count = 0;
  int64_t Divisor = 1;
  bool IsRoundedUp = false;
  /// Of the count.
  Dependencies On;
  /// False for `n / b + 1`, which has room for one more.
  bool IsTight = true;
};

using Extents = std::array<int64_t, 3>;

/// A grid or a block.
struct Shape {
  /// Zero where it is not known.
  Extents Sizes = {};
  std::array<Dependencies, 3> On;
  std::array<std::optional<Quotient>, 3> From;
  /// Whether a size is an input, just as it was given.
  bool IsGiven = false;

  Dependencies dependencies() const { return On[0] | On[1] | On[2]; }
  /// It saturates.
  int64_t volume() const;
  bool fits(llvm::ArrayRef<int64_t> Limits) const;
  /// As in "16 x 16".
  std::string describe() const;
  /// As in "3" or "(3, 1)".
  std::string describe(const Extents &Index) const;
  /// The index of the Rank-th element.
  Extents indexOf(int64_t Rank) const {
    return {Rank % Sizes[0], Rank / Sizes[0] % Sizes[1],
            Rank / Sizes[0] / Sizes[1]};
  }
};

/// A count of items that the grid rounds up, and that the kernel is given.
struct RoundedCount {
  /// Nothing if it is a member of one, or a product.
  std::optional<unsigned> Parameter;
  int64_t Items;
  int64_t ItemsInBlock;
};

struct KernelLaunch {
  RoutineId Kernel = 0;
  SiteRef At;
  Shape Grid;
  Shape Block;
  Lanes SharedBytes;
  std::vector<Lanes> Arguments;
  Heap Objects;
  /// The inputs and pointers that the host has read, by the identity of their
  /// data.
  llvm::DenseMap<int64_t, Lanes> Inputs;
  llvm::DenseMap<int64_t, Lanes> Pointers;

  /// The inputs whose values no real run may have, and those of them that have
  /// failed a test.
  Dependencies Distrusted;
  Dependencies Refuted;
  /// Those that something is divided by, which are seldom free to choose.
  Dependencies Divisors;
  /// The constants that the host has compared with something that is not one.
  std::vector<int64_t> Compared;
  /// Whether a test that failed had a further part, which any input may fail.
  bool HasSkippedTest = false;
  /// Whether it has callers whose part could not be run.
  bool LacksCallers = false;

  bool canRun() const;
  /// Whether a device's memory could hold a byte for each thread.
  bool isPlausible() const {
    return Grid.volume() <=
           hardware::MemoryBytes / std::max<int64_t>(Block.volume(), 1);
  }
  std::optional<RoundedCount> countAlong(unsigned Axis) const;
};

} // namespace cudatidy::kernel

#endif // CUDA_TIDY_MATCHERS_KERNEL_LAUNCH_H
