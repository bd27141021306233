// What a program does about a failure that it has seen.

#ifndef CUDA_TIDY_MATCHERS_FAILURE_REACTIONS_H
#define CUDA_TIDY_MATCHERS_FAILURE_REACTIONS_H

#include "matchers/failure/FailureSolver.h"
#include "matchers/program/Search.h"

namespace cudatidy {

enum class Reaction : uint8_t {
  /// The program ends.
  Stops,
  Throws,
  /// It prints a message and goes on as if nothing had failed.
  Reports,
  /// It takes another way, tells a caller, or goes on in silence.
  Recovers,
};

class Reactions {
public:
  explicit Reactions(FailureSolver &Flow) : Flow(Flow) {}

  /// Start holds a failure's status in a slot. What is not shown to be fatal or
  /// only reported Recovers.
  Reaction to(StateId Start) const;
  /// Whether every path from Start ends the program or throws.
  bool isFatal(StateId Start) const { return !surviving().mayReach(Start); }

  /// Whether some path from Start tests the failure and goes on without it.
  Verdict isHandledAndSurvived(StateId Start) const {
    return handling().verdictFor(Start);
  }
  /// Whether some path may do that, or return it to a caller that cannot be
  /// seen.
  bool mayBeNoticedAndSurvived(StateId Start) const {
    return handling().mayReach(Start) || escaping().mayReach(Start);
  }

  /// Whether some path prints something because of it.
  bool mayPrint(StateId Start) const;
  /// Whether some path tests the failure, or returns it.
  bool mayBeHeeded(StateId Start) const;

private:
  /// Each search is made when it is first needed.
  const Search &search(std::optional<Search> &Made, StateTest IsGoal) const;
  const Search &surviving() const;
  const Search &handling() const;
  const Search &escaping() const;
  bool survives(StateId Id) const;
  bool acts(StateId Id) const;

  FailureSolver &Flow;
  mutable std::optional<Search> Throwing;
  mutable std::optional<Search> Surviving;
  mutable std::optional<Search> Acting;
  mutable std::optional<Search> Handling;
  mutable std::optional<Search> Escaping;
  mutable std::optional<Search> Heeding;
  mutable std::optional<Search> Printing;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_FAILURE_REACTIONS_H
