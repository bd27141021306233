// The values of a run: one for each thread of a block, or one for the host.

#ifndef CUDA_TIDY_MATCHERS_KERNEL_RUNNING_LANES_H
#define CUDA_TIDY_MATCHERS_KERNEL_RUNNING_LANES_H

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/bit.h"
#include <bitset>
#include <memory>

namespace cudatidy::kernel {

/// What a value was worked out from: a set of Dependency.
using Dependencies = std::bitset<256>;

enum Dependency : unsigned {
  /// One for each axis.
  OnBlockIdx,
  OnThreadIdx = 3,
  OnGridDim,
  /// An index was clamped, masked or divided on the way.
  OnFolding,
  /// Stands for all inputs that are too many to have a bit.
  OnFurtherInputs,
  /// An input is an integer that the code does not fix, so that a run chooses
  /// it.
  OnFirstInput,
};

inline Dependencies inputsIn(const Dependencies &On) {
  return On & ~Dependencies((1U << OnFurtherInputs) - 1);
}
inline bool isOnBlockIdx(const Dependencies &On) {
  return On[OnBlockIdx] || On[OnBlockIdx + 1] || On[OnBlockIdx + 2];
}
inline bool isSubset(const Dependencies &Part, const Dependencies &Whole) {
  return (Part & ~Whole).none();
}

/// Unlike llvm::hash_combine(), it is the same in every process.
inline int64_t mix(uint64_t A, uint64_t B) {
  const uint64_t Product =
      (llvm::rotl(A, 23) ^ B ^ 0x51ed270b) * 0x9e3779b97f4a7c15;
  return static_cast<int64_t>(Product ^ (Product >> 29));
}

struct Datum {
  enum Kind : uint8_t {
    /// Never written.
    Unset,
    /// Not understood.
    Unknown,
    /// Comes from memory, and so could be anything. Equal Bits are equal
    /// values.
    /// On the host, Object may be a value that it has in some run.
    Data,
    Integer,
    Real,
    /// To Object, at the offset Bits.
    Pointer,
    /// To somewhere in Object.
    Stray,
    /// Object is a RoutineId.
    Function,
    /// Object holds the members, and never changes.
    Record,
  };
  Kind Is = Unknown;
  unsigned Object = 0;
  int64_t Bits = 0;

  static Datum integer(int64_t Number) { return {Integer, 0, Number}; }
  static Datum real(double Number) {
    return {Real, 0, llvm::bit_cast<int64_t>(Number)};
  }
  static Datum data(int64_t Identity) { return {Data, 0, Identity}; }

  bool isNumber() const { return Is == Integer || Is == Real; }
  bool isValue() const { return Is == Data || isNumber(); }
  bool isAddress() const { return Is == Pointer || Is == Stray; }
  double toReal() const {
    return Is == Real ? llvm::bit_cast<double>(Bits)
                      : static_cast<double>(Bits);
  }
  int64_t identity() const { return mix(Bits, Object); }
  bool operator==(const Datum &) const = default;
};

/// A set of the threads of a block.
using Mask = llvm::BitVector;

/// Several times as fast as a loop over set_bits().
inline void forEachIn(const Mask &Threads, auto Visit) {
  for (auto [Index, Bits] : llvm::enumerate(Threads.getData()))
    for (auto Word = Bits; Word != 0; Word &= Word - 1)
      Visit(Index * sizeof Word * CHAR_BIT + llvm::countr_zero(Word));
}

/// Only the threads that ran its instruction have a meaningful value.
class Lanes {
public:
  Lanes(Datum Same = {}, const Dependencies &On = {}) : On(On), Same(Same) {}

  /// Of(Lane) for each of Active.
  static Lanes of(const Mask &Active, auto Of) {
    Lanes Made;
    bool IsFirst = true;
    forEachIn(Active, [&](unsigned Lane) {
      const Datum One = Of(Lane);
      if (std::exchange(IsFirst, false))
        Made.Same = One;
      else if (!Made.Each && One != Made.Same)
        Made.Each = std::make_shared<Datum[]>(Active.size(), Made.Same);
      if (Made.Each)
        Made.Each[Lane] = One;
    });
    return Made;
  }

  bool isUniform() const { return !Each; }
  /// The value of one of the threads that made it.
  const Datum &any() const { return Same; }
  const Datum &operator[](unsigned Lane) const {
    return Each ? Each[Lane] : Same;
  }
  bool is(Datum::Kind Kind) const { return isUniform() && Same.Is == Kind; }

  Dependencies On;
  /// On the host: how it was made, as an index of the run's derivations.
  unsigned Derivation = 0;

private:
  Datum Same;
  std::shared_ptr<Datum[]> Each;
};

} // namespace cudatidy::kernel

#endif // CUDA_TIDY_MATCHERS_KERNEL_RUNNING_LANES_H
