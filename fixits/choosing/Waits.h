// Plans the fixes that add a checked wait.

#ifndef CUDA_TIDY_FIXITS_CHOOSING_WAITS_H
#define CUDA_TIDY_FIXITS_CHOOSING_WAITS_H

#include "fixits/text/Spans.h"

namespace cudatidy {

/// Puts a wait for Work before or after Statement. It is for the stream that
/// Stream names or, if that is empty, for the device.
FixPlan planWait(const Site &S, PlannedCheck::Position How,
                 const clang::Stmt *Statement, const clang::CallExpr &Work,
                 llvm::StringRef Stream = "");

} // namespace cudatidy

#endif // CUDA_TIDY_FIXITS_CHOOSING_WAITS_H
