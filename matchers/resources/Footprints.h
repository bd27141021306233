// What each function may do to resources, with all that it calls. That is
// enough for most functions, which need not be explored.

#ifndef CUDA_TIDY_MATCHERS_RESOURCES_FOOTPRINTS_H
#define CUDA_TIDY_MATCHERS_RESOURCES_FOOTPRINTS_H

#include "matchers/program/Program.h"

namespace cudatidy {

struct Footprints {
  explicit Footprints(const Program &Whole);

  // By function.
  llvm::BitVector WritesMemory;
  llvm::BitVector ChangesDevice;
  llvm::BitVector EndsCapture;
  llvm::BitVector Creates;
  /// It follows values, destroys a handle, begins a capture or never returns.
  llvm::BitVector IsWorthExploring;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_RESOURCES_FOOTPRINTS_H
