// --verify: the build's own compiler has the last word on a fix.

#ifndef CUDA_TIDY_TOOL_FIX_VERIFIER_H
#define CUDA_TIDY_TOOL_FIX_VERIFIER_H

#include "tool/fix/FixRounds.h"

namespace cudatidy {

class Verifier {
public:
  explicit Verifier(unsigned Jobs) : Jobs(Jobs) {}

  /// Saves Result, and compiles each unit that reads a file of it. If all pass,
  /// returns nothing. Otherwise it restores the original files, and returns the
  /// ones whose fixes are to blame. An interrupt restores them too.
  llvm::Expected<FrozenFiles> saveAndVerify(const FixedProject &Result);

private:
  /// For each unit, what the compiler printed if it failed.
  std::vector<std::optional<std::string>>
  compileAll(llvm::ArrayRef<const AnalysedUnit *> Units) const;

  unsigned Jobs;
  /// Units that compiled, with the contents that they then read.
  std::map<const Unit *, std::string> Passed;
};

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_FIX_VERIFIER_H
