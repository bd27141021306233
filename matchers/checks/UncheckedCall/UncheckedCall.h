// The ways of discarding a status that cuda-unchecked-call finds, and its
// parts.

#ifndef CUDA_TIDY_MATCHERS_CHECKS_UNCHECKEDCALL_UNCHECKEDCALL_H
#define CUDA_TIDY_MATCHERS_CHECKS_UNCHECKEDCALL_UNCHECKEDCALL_H

#include <cstdint>

namespace cudatidy {

struct Finder;

enum class DiscardKind : uint8_t {
  Plain,
  /// It is compared or described, and nothing comes of that.
  Idle,
  InIgnoringFunction,
  InIgnoringMacro,
  /// A function returns it as an integer or a truth.
  AsNumber,
  ByStandardLibrary,
  /// That of the call which describes another status.
  OfDescription,
};

/// At the calls that return a status.
void findDiscards(Finder &F);
/// Elsewhere.
void findIndirectDiscards(Finder &F);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_CHECKS_UNCHECKEDCALL_UNCHECKEDCALL_H
