// Judges a kernel with its launches.

#ifndef CUDA_TIDY_MATCHERS_KERNEL_KERNELJUDGE_H
#define CUDA_TIDY_MATCHERS_KERNEL_KERNELJUDGE_H

#include "matchers/kernel/running/BlockRun.h"

namespace cudatidy::kernel {

struct LaunchVerdict {
  /// Whether a block ran to its end.
  bool IsJudged = false;
  /// Those that have a witness, each place once.
  std::vector<Sighting> Faults;
  /// Whether the amendment stopped a thread.
  bool HasStoppedThreads = false;
  /// The host's routines that have run.
  RoutineSet Followed;
};

/// Those that are on for the launch or for its kernel.
CheckSet checksOf(const LinkedCode &Code, const Route &Way);

/// Added may be null.
LaunchVerdict judgeLaunch(const LinkedCode &Code, const Route &Way,
                          const Amendment *Added = nullptr);

struct KernelVerdict {
  std::vector<Route> Routes;
  /// For each of them.
  std::vector<LaunchVerdict> Launches;
  /// Whether a limit has left out a place where it is launched.
  bool HasOtherLaunches = false;

  bool isJudged() const {
    return llvm::any_of(
        Launches, [](const LaunchVerdict &Each) { return Each.IsJudged; });
  }
  bool isClean() const {
    return llvm::all_of(Launches, [](const LaunchVerdict &Each) {
      return Each.Faults.empty();
    });
  }
};

/// Mentions are those of one definition, which may be a template. The launches
/// are left to be judged.
KernelVerdict chooseRoutes(const LinkedCode &Code,
                           llvm::ArrayRef<InstructionRef> Mentions);

/// Whether one edit would mend both.
bool isSameFault(const Sighting &A, const Sighting &B);

} // namespace cudatidy::kernel

#endif // CUDA_TIDY_MATCHERS_KERNEL_KERNELJUDGE_H
