// The faults that cuda-fatal-check finds.

#ifndef CUDA_TIDY_MATCHERS_CHECKS_FATALCHECK_H
#define CUDA_TIDY_MATCHERS_CHECKS_FATALCHECK_H

#include <cstdint>

namespace cudatidy {

enum class FatalKind : uint8_t { ThrowsOut, FatalNotReady };

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_CHECKS_FATALCHECK_H
