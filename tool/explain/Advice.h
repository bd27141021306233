// The contents of advice.yaml, which is built into the program.

#ifndef CUDA_TIDY_TOOL_EXPLAIN_ADVICE_H
#define CUDA_TIDY_TOOL_EXPLAIN_ADVICE_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace cudatidy {

/// Whether every later CUDA call of the process fails too.
enum class Poisoning : uint8_t { Never, Sometimes, Always };

struct StatusAdvice {
  std::vector<std::string> Names;
  std::string Meaning;
  std::vector<std::string> Causes;
  std::vector<std::string> Steps;
  Poisoning Poisons = Poisoning::Never;
  std::string Sanitizer;
};

struct Advice {

  std::vector<StatusAdvice> Statuses;

  static Advice load();

  /// Ignores case. Null if there is none.
  const StatusAdvice *on(llvm::StringRef Status) const;
};

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_EXPLAIN_ADVICE_H
