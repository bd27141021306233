// Finds the handles that are lost while everything goes well.

#ifndef CUDA_TIDY_MATCHERS_RESOURCES_LEAKS_H
#define CUDA_TIDY_MATCHERS_RESOURCES_LEAKS_H

#include "matchers/resources/ResourceSolver.h"

namespace cudatidy {

struct Leak {
  /// The Local that held the handle.
  const Operand *Variable = nullptr;
  /// The condition that leads away from the handle's release. Not valid if no
  /// path releases it.
  Location Bypass;
  /// What stores something else in the variable, if anything does.
  Location Overwrite;
  /// See HandleRule.
  bool IsCommon = false;
};

/// Creation calls a library, or a function that hands out a new handle.
std::optional<Leak> findLeak(ResourceSolver &Resources, NodeRef Creation);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_RESOURCES_LEAKS_H
