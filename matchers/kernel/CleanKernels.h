// Remembers the kernels in which nothing was found, so that they are not run
// again until code changes that their runs went through.

#ifndef CUDA_TIDY_MATCHERS_KERNEL_CLEANKERNELS_H
#define CUDA_TIDY_MATCHERS_KERNEL_CLEANKERNELS_H

#include "matchers/kernel/KernelJudge.h"

namespace cudatidy::kernel {

class CleanKernels {
public:
  /// Saved is empty, or comes from save().
  CleanKernels(const LinkedCode &Code, llvm::StringRef Saved);

  /// Nothing if it must be run, or else whether it counts as judged.
  std::optional<bool> recall(const KernelVerdict &Planned);
  void remember(const KernelVerdict &Clean);
  std::string save();

private:
  struct Entry {
    /// Of the routes.
    int64_t Key = 0;
    /// Of the code along them.
    int64_t Digest = 0;
    /// Which of the names that digest() meets lead to code that matters.
    std::vector<unsigned> Followed;
    bool IsJudged = false;

    void fields(auto &Visit) { Visit(Key, Digest, Followed, IsJudged); }
  };

  int64_t keyOf(const KernelVerdict &Planned) const;
  /// Follows is given the count of the names so far, and the next one's
  /// routine.
  int64_t digest(const KernelVerdict &Planned,
                 llvm::function_ref<bool(unsigned, RoutineId)> Follows) const;

  const LinkedCode &Code;
  std::map<int64_t, Entry> Entries;
  llvm::DenseSet<int64_t> Used;
};

} // namespace cudatidy::kernel

#endif // CUDA_TIDY_MATCHERS_KERNEL_CLEANKERNELS_H
