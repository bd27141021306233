// The largest inputs that are read. Each is far above real use.

#ifndef CUDA_TIDY_TOOL_SUPPORT_INPUTLIMITS_H
#define CUDA_TIDY_TOOL_SUPPORT_INPUTLIMITS_H

#include "llvm/ADT/Twine.h"
#include <string>

namespace cudatidy {

struct InputLimit {
  uint64_t MiB;

  bool admits(uint64_t Bytes) const { return Bytes <= MiB << 20; }
  /// What to say after the name of an input that is refused.
  std::string complaint() const {
    return ("is larger than the limit of " + llvm::Twine(MiB) + " MiB").str();
  }
};

/// For each source and each header.
inline constexpr InputLimit SourceLimit = {64};
inline constexpr InputLimit DatabaseLimit = {512};
/// A message to the language server holds a source, escaped.
inline constexpr InputLimit MessageLimit = {128};

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_SUPPORT_INPUTLIMITS_H
