// The faults that cuda-fatal-check finds.

#ifndef CUDA_TIDY_MATCHERS_CHECKS_FATALCHECK_H
#define CUDA_TIDY_MATCHERS_CHECKS_FATALCHECK_H

#include <cstdint>

namespace cudatidy {

enum class FatalKind : uint8_t {
  /// By an exception that may not be thrown, or after `main` has returned.
  EndsInCleanUp,
  FatalAnswer
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_CHECKS_FATALCHECK_H
