// Looks for inputs with which the host makes a launch.

#ifndef CUDA_TIDY_MATCHERS_KERNEL_LAUNCHSEARCH_H
#define CUDA_TIDY_MATCHERS_KERNEL_LAUNCHSEARCH_H

#include "matchers/kernel/running/HostRun.h"

namespace cudatidy::kernel {

class LaunchSearch {
public:
  LaunchSearch(const LinkedCode &Code, const Route &Whole)
      : Code(Code), Way(Whole), Length(Whole.size()) {}

  /// With sizes that no block divides. Ask for this one first.
  std::optional<KernelLaunch> ragged();
  /// With round sizes, except for those that the host rounds up. What also goes
  /// wrong here does not rest on an input that the callers would never give.
  std::optional<KernelLaunch> round();
  /// With billions of elements.
  std::optional<KernelLaunch> large();

  /// The host's routines that have run.
  RoutineSet Followed;

private:
  std::optional<KernelLaunch> find(Scenario Values,
                                   llvm::ArrayRef<int64_t> Smaller);

  const LinkedCode &Code;
  llvm::ArrayRef<InstructionRef> Way;
  const size_t Length;
  bool Constructs = true;
  std::vector<std::pair<int64_t, int64_t>> RoundedUp;
  /// What ragged() has settled on.
  int64_t Usual = 0;
};

} // namespace cudatidy::kernel

#endif // CUDA_TIDY_MATCHERS_KERNEL_LAUNCHSEARCH_H
