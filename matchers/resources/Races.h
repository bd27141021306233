// Finds where the host gets to memory before the device has finished with it.

#ifndef CUDA_TIDY_MATCHERS_RESOURCES_RACES_H
#define CUDA_TIDY_MATCHERS_RESOURCES_RACES_H

#include "matchers/failure/FailureSolver.h"
#include "matchers/resources/Stretches.h"

namespace cudatidy {

struct Race {
  /// From the work to the function of the access.
  Stretch Way;
  /// The work's Use, and the host's Touch or a copy's Use.
  const Access *Work;
  Access Early;
};

/// By the node and the place of the first access that meets some work.
using Races = std::map<std::pair<NodeRef, unsigned>, Race>;
class ArgumentJudge;
Races findRaces(ResourceSolver &Resources, FailureSolver &Failures,
                ArgumentJudge &Arguments);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_RESOURCES_RACES_H
