// Where in a kernel all threads of a block come, whatever the inputs.

#ifndef CUDA_TIDY_MATCHERS_KERNEL_UNIFORMITY_H
#define CUDA_TIDY_MATCHERS_KERNEL_UNIFORMITY_H

#include "matchers/kernel/Code.h"
#include "llvm/ADT/BitVector.h"

namespace cudatidy::kernel {

/// The instructions that every thread of a block runs equally often.
llvm::BitVector findUniformInstructions(const Routine &Kernel);

} // namespace cudatidy::kernel

#endif // CUDA_TIDY_MATCHERS_KERNEL_UNIFORMITY_H
