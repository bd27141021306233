// What a would-be wrapper really does.

#ifndef CUDA_TIDY_MATCHERS_WRAPPERS_BEHAVIOUR_H
#define CUDA_TIDY_MATCHERS_WRAPPERS_BEHAVIOUR_H

#include "matchers/base/Config.h"
#include "matchers/failure/FailureSolver.h"

namespace cudatidy {

struct WrapperBehaviour {
  FailureAction Action = FailureAction::Exit;
  /// Whether the statement after it can run with a runtime failure still
  /// pending.
  bool LeavesPending = false;
  bool Prints = false;
};

/// Nothing unless it acts on any failure, and does nothing at all on success.
/// UseGraph is the graph of a use of it.
std::optional<WrapperBehaviour> behaviourOf(FailureSolver &Flow,
                                            FunctionId UseGraph);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_WRAPPERS_BEHAVIOUR_H
