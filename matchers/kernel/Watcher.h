// What a check of kernels consists of: it watches the blocks of a launch run.

#ifndef CUDA_TIDY_MATCHERS_KERNEL_WATCHER_H
#define CUDA_TIDY_MATCHERS_KERNEL_WATCHER_H

#include "matchers/kernel/Launch.h"

namespace cudatidy::kernel {

class BlockRun;

/// An axis along which the threads from some count on should do nothing.
struct SurplusAxis {
  unsigned Axis = 0;
  /// Among the kernel's locals: the count, and one that has the thread's index.
  unsigned Count = 0;
  std::optional<unsigned> Index;

  bool operator==(const SurplusAxis &) const = default;
};

/// A fault in one run.
struct Sighting {
  Finding Found;
  SiteRef At;
  RoutineId Kernel = 0;
  /// What must be as it was for the fault to happen.
  Dependencies On;
  /// The part of that which must be a value that callers can give.
  Dependencies MustBeTrusted;

  // For a fix.
  /// The kernel's statements around it, the outermost first.
  llvm::SmallVector<InstructionId, 4> Statements;
  llvm::SmallVector<SurplusAxis, 2> Surplus;
  /// Whether those threads also write memory that has room for them.
  bool SurplusDoesWork = false;
};

struct MemoryAccess {
  enum Kind : uint8_t { Read, Write, Atomic };
  Kind Does;
  const Mask &Threads;
  const Lanes &Address;
  int64_t Bytes;
  /// Of the array, where that is known, or else Bytes.
  int64_t ElementBytes;
  /// For a write.
  const Lanes &Value;
  SiteRef At;
};

class Watcher {
public:
  Watcher(const LinkedCode &Code, const KernelLaunch &Launch)
      : Code(Code), Launch(Launch) {}
  virtual ~Watcher() = default;

  /// Comes first, even if no block can run.
  virtual void launched() {}
  virtual void startBlock() {}
  /// To memory that threads have in common.
  virtual void accessed(const MemoryAccess &) {}
  /// The running threads wait at a barrier, or may do so if Barrier has no
  /// site.
  virtual void arrived(SiteRef) {}
  /// An operation on an index of the launch.
  virtual void calculated(const Instruction &, const Lanes &, const Lanes &,
                          SiteRef) {}

  /// The block that is running.
  const BlockRun *Block = nullptr;
  std::vector<Sighting> Seen;
  /// Whether it may see more with far larger inputs.
  bool WantsLargeInputs = false;

protected:
  /// Subject is what a baseline knows it by. On is added to the guards' own.
  Sighting &report(SiteRef At, llvm::StringRef Subject, const Dependencies &On,
                   std::string Message);
  /// As in "with n = 257, ", or nothing if On has no input that has a name.
  std::string describeInputs(const Dependencies &On) const;
  /// As in "thread 1".
  std::string describeThread(unsigned Lane) const;
  /// As in "thread 1 of block 4".
  std::string describeThreadOfGrid(unsigned Lane) const;
  Note launchNote() const;
  const Routine &kernel() const { return Code[Launch.Kernel]; }

  const LinkedCode &Code;
  const KernelLaunch &Launch;
};

/// A CheckDefinition's Watch.
template <class Derived>
std::unique_ptr<Watcher> makeWatcher(const LinkedCode &Code,
                                     const KernelLaunch &Launch) {
  return std::make_unique<Derived>(Code, Launch);
}

} // namespace cudatidy::kernel

#endif // CUDA_TIDY_MATCHERS_KERNEL_WATCHER_H
