// What each function may do to resources, with all that it calls. That is
// enough for most functions, which need not be explored.

#ifndef CUDA_TIDY_MATCHERS_RESOURCES_FOOTPRINTS_H
#define CUDA_TIDY_MATCHERS_RESOURCES_FOOTPRINTS_H

#include "matchers/program/Program.h"

namespace cudatidy {

struct Footprints {
  explicit Footprints(const Program &Whole);

  /// Whether the host may wait for the device there.
  bool mayWait(NodeRef At) const;

  const Program &Whole;

  // By function.
  llvm::BitVector WritesMemory;
  llvm::BitVector ChangesDevice;
  llvm::BitVector EndsCapture;
  llvm::BitVector Creates;
  llvm::BitVector MayWait;
  llvm::BitVector Launches;
  llvm::BitVector ReadsLastError;
  llvm::BitVector RegistersMemory;
  /// It begins a capture or is returned to while one lasts, or such a function
  /// calls it.
  llvm::BitVector MayBeCaptured;
  /// It follows values, destroys a handle, begins a capture or never returns.
  llvm::BitVector IsWorthExploring;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_RESOURCES_FOOTPRINTS_H
