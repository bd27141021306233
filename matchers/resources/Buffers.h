// What a value says of the memory that it points to.

#ifndef CUDA_TIDY_MATCHERS_RESOURCES_BUFFERS_H
#define CUDA_TIDY_MATCHERS_RESOURCES_BUFFERS_H

#include "matchers/resources/Values.h"

namespace cudatidy {

struct Allocation {
  Space In = Space::Unknown;
  /// The pointer to its start.
  ValueId Base = NoValue;
  /// Whether the pointer that was asked about is that one.
  bool IsAtStart = true;
  /// In bytes, if it is known.
  ValueId Size = NoValue;
  /// The function that allocates it, or `new`. Empty for a variable or a
  /// container.
  Symbol By;
  Location Loc;
  /// Set if nothing on the path tells, but all that is ever stored in a member
  /// or a global.
  const Origin *Presumed = nullptr;

  /// Whether only a caller can tell which memory it is.
  bool isUpToCaller(const Values &Table) const {
    return In == Space::Unknown && Table.hasInput(Base);
  }
  /// For a message: "device memory" and the like.
  llvm::StringRef describe() const;
  /// A note on where it comes from, or none.
  std::vector<Note> notes() const;
};

Allocation allocationOf(Values &Table, ValueId Pointer);

/// Whether Size is more than Capacity for all positive values of what they are
/// made of.
bool exceeds(const Values &Table, ValueId Size, ValueId Capacity);
bool isSameSize(const Values &Table, ValueId A, ValueId B);

/// Whether it is the legacy or the per-thread default stream.
bool isDefaultStream(const Values &Table, ValueId Stream);

/// What the host reads and writes at a node, by itself or in a function that it
/// calls there.
llvm::SmallVector<Access, 2> touchesAt(const Program &Whole, NodeRef At);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_RESOURCES_BUFFERS_H
