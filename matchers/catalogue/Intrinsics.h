// What the functions of the toolkit and the C++ library mean to the checks of
// kernels, which never read their bodies.

#ifndef CUDA_TIDY_MATCHERS_CATALOGUE_INTRINSICS_H
#define CUDA_TIDY_MATCHERS_CATALOGUE_INTRINSICS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace cudatidy {

/// The arguments that are named here count an object as the first.
enum class Intrinsic : uint8_t {
  /// Not the library's. Without a body it may do anything, such as wait.
  None,
  /// Writes at most what its arguments point to, and waits for no other warp.
  Harmless,
  /// The same, and writes nothing.
  Inspects,
  /// Needs the other threads of its warp.
  WarpCollective,
  MayWait,
  /// Waits for the whole block.
  Barrier,
  /// Writes the storage that its object keeps, waits for the block, and reads
  /// the storage.
  BlockCollective,
  /// Makes its object keep the storage that is its second argument.
  KeepsStorage,
  // These access what their first argument points to.
  Reads,
  Writes,
  Atomic,
  /// Returns its first argument.
  Identity,
  /// Its first argument is true.
  Assumes,
  Multiply,
  DivideUp,
  Minimum,
  Maximum,
  Absolute,
  Ceiling,
  Floor,
  SquareRoot,
  Power,
  Logarithm2,
  /// Makes a dim3 or the like of its arguments.
  Triple,
  // Of a group of cooperative_groups.
  GroupSync,
  GroupRank,
  GroupSize,
  TileRank,
  ThreadIndex,
  BlockIndex,
  BlockExtent,
  /// Stores through its first argument as many bytes as its second says.
  Allocates,
  // Of a container.
  Resizes,
  Size,
  Elements,
  /// `<<<...>>>`: the kernel, grid, block, shared bytes and arguments.
  Launch,
  /// The kernel, grid, block, an array of addresses and the shared bytes.
  LaunchWithArray,
  /// A cudaLaunchConfig_t, the kernel and references to its arguments.
  LaunchWithConfig,
};

struct IntrinsicRule {
  /// As in CallRule.
  llvm::StringRef Names;
  Intrinsic Is;
};

/// The first that matches counts. A function that matches none is Harmless.
llvm::ArrayRef<IntrinsicRule> intrinsicRules();

/// Globs for the classes of numbers whose operators read and write them.
llvm::StringRef numberClasses();

/// What every device that CUDA 12 supports has in common.
namespace hardware {
inline constexpr int64_t WarpThreads = 32;
inline constexpr int64_t BlockThreads = 1024;
inline constexpr int64_t BlockExtents[] = {1024, 1024, 64};
inline constexpr int64_t GridExtents[] = {0x7fffffff, 65535, 65535};
/// In bytes, for a kernel that has not opted in to more.
inline constexpr int64_t SharedBytes = 48 << 10;
/// About as much as the largest have.
inline constexpr int64_t MemoryBytes = int64_t{1} << 37;
} // namespace hardware

/// The value of a member of cudaDeviceProp on an H100, or zero if a run is to
/// choose it.
int64_t devicePropertyNamed(llvm::StringRef Member);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_CATALOGUE_INTRINSICS_H
