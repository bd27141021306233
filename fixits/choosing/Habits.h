// What a failure does at a place where nothing is configured.

#ifndef CUDA_TIDY_FIXITS_CHOOSING_HABITS_H
#define CUDA_TIDY_FIXITS_CHOOSING_HABITS_H

#include "matchers/base/Config.h"
#include "matchers/checks/ProjectFlow.h"

namespace cudatidy {

class Habits {
public:
  explicit Habits(ProjectFlow &Project);

  /// Exit, Throw or Warn: as at the project's nearest checks. With none, it
  /// exits only in a program's own file. The text is the reason.
  std::pair<FailureAction, llvm::StringRef> usualIn(FunctionId Function) const;
  /// Whether an interpreter may be running the function.
  bool isInModule(FunctionId Function) const {
    return HasModule && !Whole.isBesideMain(Function);
  }
  /// Whether an exception that leaves the function can reach C code.
  bool isCalledFromC(FunctionId Function) const { return FromC.test(Function); }

private:
  /// How many checks exit, throw and go on.
  using Tally = std::map<FailureAction, unsigned>;

  const Tally *nearestChecks(FunctionId Function) const;

  const Program &Whole;

  bool HasModule = false;
  llvm::BitVector FromC;
  std::map<FunctionId, Tally> ByFunction;
  std::map<Symbol, Tally> ByFile;
};

} // namespace cudatidy

#endif // CUDA_TIDY_FIXITS_CHOOSING_HABITS_H
