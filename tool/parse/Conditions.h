// Works out which macros would turn a branch on. Clang's preprocessor can only
// evaluate a condition that it reaches, and cannot be asked for its parts.

#ifndef CUDA_TIDY_TOOL_PARSE_CONDITIONS_H
#define CUDA_TIDY_TOOL_PARSE_CONDITIONS_H

#include "matchers/base/RawLexer.h"
#include <map>

namespace cudatidy {

/// What a condition sees of a macro.
struct MacroState {
  bool IsDefined = false;
  /// Zero if it is not defined. Nothing if it is not a number.
  std::optional<int64_t> Value = 0;
  /// Whether a compiler flag could change it.
  bool IsFree = true;
};

/// The changes to some macros that make conditions hold.
class MacroChoice {
public:
  using States = llvm::function_ref<MacroState(llvm::StringRef)>;

  /// Makes the condition of an #if, #elif or their kin come out as Wanted, and
  /// keeps those so far as they are. Fails only if it is known not to.
  bool require(const Directive &Line, bool Wanted, States Current);

  /// Each with its new value, or with none if it is to be undefined.
  const std::map<std::string, std::optional<int64_t>> &changes() const {
    return Changes;
  }

private:
  class Condition;

  std::map<std::string, std::optional<int64_t>> Changes;
  /// The macros that the conditions so far rest on.
  llvm::SmallVector<std::string> Settled;
};

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_PARSE_CONDITIONS_H
