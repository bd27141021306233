// Every limit of the analysis, each with the side that it errs on.

#ifndef CUDA_TIDY_MATCHERS_BASE_LIMITS_H
#define CUDA_TIDY_MATCHERS_BASE_LIMITS_H

namespace cudatidy::limits {

/// The nodes that a search from one call may visit in its function.
inline constexpr unsigned NearbyNodes = 256;

} // namespace cudatidy::limits

#endif // CUDA_TIDY_MATCHERS_BASE_LIMITS_H
