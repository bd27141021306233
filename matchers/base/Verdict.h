// The answer to whether code has a fault.

#ifndef CUDA_TIDY_MATCHERS_BASE_VERDICT_H
#define CUDA_TIDY_MATCHERS_BASE_VERDICT_H

#include <cstdint>

namespace cudatidy {

enum class Verdict : uint8_t {
  Dismissed,
  Confirmed,
  /// A limit cut the search for a witness.
  Undecided,
};

inline Verdict confirmedIf(bool Stands) {
  return Stands ? Verdict::Confirmed : Verdict::Dismissed;
}

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_BASE_VERDICT_H
