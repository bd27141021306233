// Whether a pending error is examined before it is lost.

#ifndef CUDA_TIDY_MATCHERS_FAILURE_LASTERROR_H
#define CUDA_TIDY_MATCHERS_FAILURE_LASTERROR_H

#include "matchers/failure/FailureSolver.h"
#include "matchers/program/Search.h"

namespace cudatidy {

/// How soon the last error must be examined.
enum class Deadline : uint8_t {
  /// Before something clears it or its thread ends.
  Eventually,
  /// Before the next CUDA operation too, whose failure would replace it.
  BeforeNextOperation,
  /// And before the function returns.
  AtOnce,
};

class LastError {
public:
  LastError(FailureSolver &Flow, Deadline Due);

  /// Confirmed if the failure of Source reaches no check, or some path misses
  /// the deadline. One that throws or exits with a failure does not miss it.
  Verdict isLost(NodeRef Source) const;
  bool mayBeChecked(NodeRef Source) const {
    return Checks.mayReach(Flow.failureOf(Source));
  }
  /// The nearest check that may see the failure.
  std::optional<NodeRef> checkOf(NodeRef Source) const {
    const std::optional<Search::Path> Path =
        Checks.from(Flow.pendingAfter(Source));
    return Path ? std::optional(Flow.state(Path->Goal).At) : std::nullopt;
  }

  /// Notes that follow a path which misses it.
  std::vector<Note> tellLoss(NodeRef Source) const;

private:
  enum class Loss : uint8_t;
  std::optional<Loss> lossAt(StateId Id) const;
  bool isSometimesIgnored(NodeRef Read) const;
  Note describe(StateId Id, Loss How) const;

  FailureSolver &Flow;
  Deadline Due;
  mutable llvm::DenseMap<NodeRef, bool> Ignored;
  Search Losses;
  Search Checks;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_FAILURE_LASTERROR_H
