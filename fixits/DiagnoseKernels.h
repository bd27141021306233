// The part of diagnose() that judges kernels.

#ifndef CUDA_TIDY_FIXITS_DIAGNOSEKERNELS_H
#define CUDA_TIDY_FIXITS_DIAGNOSEKERNELS_H

#include "fixits/Analysis.h"
#include "matchers/kernel/Code.h"

namespace cudatidy {

/// Asked has, for each unit whose findings are wanted, its index among those.
std::vector<Diagnostic>
diagnoseKernels(llvm::ArrayRef<const kernel::UnitCode *> Units,
                llvm::ArrayRef<std::optional<unsigned>> Asked,
                const DiagnoseOptions &Options);

} // namespace cudatidy

#endif // CUDA_TIDY_FIXITS_DIAGNOSEKERNELS_H
