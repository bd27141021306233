// What calls do with the memory that they are given.

#ifndef CUDA_TIDY_MATCHERS_CATALOGUE_MEMORYRULES_H
#define CUDA_TIDY_MATCHERS_CATALOGUE_MEMORYRULES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <vector>

namespace cudatidy {

/// Where memory is.
enum class Space : uint8_t {
  Unknown,
  /// The host's own: variables, `malloc` and `new`.
  Pageable,
  Pinned,
  Device,
  Managed,
  /// The host's stand-in for a `__device__` or `__constant__` variable.
  Shadow,
  /// A tensor's data, on either side.
  Tensor,
};

/// Which elements are meant, as far as the index shows.
enum class Extent : uint8_t {
  /// The first is among them.
  Start,
  Anywhere,
  /// Those of a loop that starts further on.
  Tail
};

enum class MemoryRole : uint8_t {
  Other,
  /// The address of the pointer that receives an allocation.
  NewBuffer,
  OldBuffer,
  Target,
  Source,
  Bytes,
  /// A value of which only the lowest byte counts.
  Filler,
  Direction,
  Stream,
};

struct MemoryRule {
  /// As in CallRule.
  llvm::StringRef Calls;
  /// By position. A call may take fewer arguments, or more.
  std::vector<MemoryRole> Roles;
  /// Where the buffer or the Target has to be, and the Source, unless a
  /// Direction says so. Pageable stands for the host's side of a copy.
  Space TargetIn = Space::Unknown;
  Space SourceIn = Space::Unknown;
  /// Where the memory is that it returns.
  Space Returns = Space::Unknown;
};

llvm::ArrayRef<MemoryRule> memoryRules();

struct CopyDirection {
  llvm::StringRef Name;
  Space From;
  Space To;
};
/// By the enumerator's value.
llvm::ArrayRef<CopyDirection> copyDirections();

/// The function that releases memory in that space, or nothing.
llvm::StringRef releaserOf(Space In);
llvm::ArrayRef<llvm::StringRef> releasers();

/// The parameters of a call that describes a matrix with compressed rows or
/// columns.
struct SparseRule {
  /// As in CallRule.
  llvm::StringRef Calls;
  llvm::StringRef Offsets;
  llvm::StringRef Indices;
  /// The size that the offsets follow, and the one that bounds the indices.
  llvm::StringRef Major;
  llvm::StringRef Minor;
  llvm::StringRef NonZeros = "nnz";
  llvm::StringRef Base = "idxBase";
};
llvm::ArrayRef<SparseRule> sparseRules();

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_CATALOGUE_MEMORYRULES_H
