// The code that runs in host callbacks.

#ifndef CUDA_TIDY_MATCHERS_CHECKS_FORBIDDENCALL_CALLBACKS_H
#define CUDA_TIDY_MATCHERS_CHECKS_FORBIDDENCALL_CALLBACKS_H

#include "matchers/failure/FailureSolver.h"

namespace cudatidy {

/// Each CUDA operation that runs there, with notes that tell how it is reached.
/// In a function that other code calls too, that is only what it always does:
/// the rest may be for those callers.
std::map<NodeRef, std::vector<Note>> findCallbackCode(FailureSolver &Flow);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_CHECKS_FORBIDDENCALL_CALLBACKS_H
