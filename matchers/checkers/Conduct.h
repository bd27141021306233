// What a would-be checker really does.

#ifndef CUDA_TIDY_MATCHERS_CHECKERS_CONDUCT_H
#define CUDA_TIDY_MATCHERS_CHECKERS_CONDUCT_H

#include "matchers/Config.h"
#include "matchers/flow/Failures.h"

namespace cudatidy {

struct Conduct {
  FailureAction Action = FailureAction::Exit;
  /// Whether the statement after it can run with a runtime failure still
  /// pending.
  bool LeavesPending = false;
  bool Prints = false;
};

/// Nothing unless it acts on any failure, and does nothing at all on success.
/// Trial is the graph of a use of it.
std::optional<Conduct> conductOf(Failures &Flow, FunctionId Trial);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_CHECKERS_CONDUCT_H
