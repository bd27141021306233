// The contents of advice.yaml, which is built into the program.

#ifndef CUDA_TIDY_TOOL_EXPLAIN_ADVICE_H
#define CUDA_TIDY_TOOL_EXPLAIN_ADVICE_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace cudatidy {

/// Where a library's statuses are declared, and how their names start.
struct StatusFamily {
  std::string Id;
  std::string Header;
  std::vector<std::string> Prefixes;
};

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
  std::vector<StatusFamily> Libraries;
  std::vector<StatusAdvice> Statuses;

  static Advice load();

  /// Each of these ignores case, and is null if there is no such thing.
  const StatusFamily *library(llvm::StringRef Id) const;
  const StatusFamily *libraryOf(llvm::StringRef Status) const;
  const StatusAdvice *on(llvm::StringRef Status) const;
};

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_EXPLAIN_ADVICE_H
