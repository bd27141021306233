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

/// For a fault that any of several causes makes: the first that is confirmed
/// settles it.
Verdict anyConfirmed(const auto &Causes, const auto &Judge) {
  Verdict Worst = Verdict::Dismissed;
  for (const auto &Each : Causes)
    if (const Verdict Said = Judge(Each); Said == Verdict::Confirmed)
      return Said;
    else if (Said == Verdict::Undecided)
      Worst = Said;
  return Worst;
}

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_BASE_VERDICT_H
