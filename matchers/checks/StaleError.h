// The faults that cuda-stale-error finds.

#ifndef CUDA_TIDY_MATCHERS_CHECKS_STALEERROR_H
#define CUDA_TIDY_MATCHERS_CHECKS_STALEERROR_H

#include <cstdint>

namespace cudatidy {

enum class StaleKind : uint8_t { SecondRead, PendingFailure };

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_CHECKS_STALEERROR_H
