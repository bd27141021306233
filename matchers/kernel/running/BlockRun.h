// Runs one block of a launch, and tells the watchers what its threads do.

#ifndef CUDA_TIDY_MATCHERS_KERNEL_RUNNING_BLOCKRUN_H
#define CUDA_TIDY_MATCHERS_KERNEL_RUNNING_BLOCKRUN_H

#include "matchers/kernel/Watcher.h"

namespace cudatidy::kernel {

/// A statement that a fix would add to a kernel: a barrier, or else a guard.
struct Amendment {
  /// That of the statement's site.
  Location Before;
  llvm::SmallVector<SurplusAxis, 2> Stops;
};

class BlockRun final : public Interpreter {
public:
  /// Added may be null.
  BlockRun(const LinkedCode &Code, const KernelLaunch &Launch,
           const Extents &Index,
           llvm::ArrayRef<std::unique_ptr<Watcher>> Watchers,
           const Amendment *Added);

  void runKernel();

  const Extents &index() const { return Index; }
  /// The thread's index in the grid.
  int64_t positionOf(unsigned Lane, unsigned Axis) const {
    return Index[Axis] * Launch.Block.Sizes[Axis] +
           Launch.Block.indexOf(Lane)[Axis];
  }
  /// The kernel's statements that are running, the outermost first.
  const llvm::SmallVector<InstructionId, 4> &statements() const {
    return Statements;
  }
  /// What a local of the kernel's holds now.
  Lanes kernelLocal(unsigned Local) const;
  /// Whether all threads that have not ended are running.
  bool areAllRunning() const;

  bool hasReadBlockIdx() const { return HasReadBlockIdx; }
  /// Whether it has accessed memory at an index that follows from its own.
  bool hasWorked() const { return HasWorked; }
  /// Whether an assertion has shown that the inputs are not meant for it.
  bool hasFailedAssertion() const { return HasFailedAssertion; }
  /// Whether the amendment has stopped a thread.
  bool hasStoppedThreads() const { return HasStoppedThreads; }

private:
  Lanes runLeaf(InstructionId Id) override;
  Lanes runCoordinate(Coordinate Of, unsigned Axis);
  Lanes runStatic(InstructionId Id);
  Lanes runLoad(InstructionId Id, const Lanes &Address) override;
  void runStore(InstructionId Id, const Lanes &Address,
                const Lanes &Value) override;
  void runStatement(InstructionId Id) override;
  Lanes callLibrary(InstructionId Id, const Lanes &Callee,
                    llvm::ArrayRef<Lanes> Arguments) override;
  void calculated(const Instruction &Made, llvm::ArrayRef<Lanes> Operands,
                  Lanes &Result) override;
  Datum either(Datum Old, Datum New, Uncertainty Assumed) override;
  Datum leftByCall() override { return {}; }
  void spins(uint64_t Since) override {
    if (LastPoll >= Since)
      wait({});
  }

  /// What depends on nothing but the operands, and on Identity.
  Lanes derive(int64_t Identity, ValueType Type,
               llvm::ArrayRef<Lanes> Operands);
  /// Data that the host has read too is what the host made of it.
  Lanes recognise(Lanes Value, ValueType Type);
  Lanes access(InstructionId Id, MemoryAccess::Kind Does, const Lanes &Address,
               int64_t Bytes, const Lanes &Value = {});
  void useStorage(InstructionId Id, const Lanes &Object);
  void wait(SiteRef Barrier);

  const KernelLaunch &Launch;
  const Extents Index;
  llvm::ArrayRef<std::unique_ptr<Watcher>> Watchers;
  const Amendment *Added;
  std::array<std::optional<Lanes>, 3> ThreadIdx;
  llvm::DenseMap<const void *, unsigned> Statics;
  llvm::DenseMap<int64_t, unsigned> Pointees;
  llvm::SmallVector<InstructionId, 4> Statements;
  /// Memory may have changed with each.
  unsigned Waits = 0;
  /// The step of the last atomic operation, which may have taken a lock.
  uint64_t LastPoll = 0;
  bool HasReadBlockIdx = false;
  bool HasWorked = false;
  bool HasFailedAssertion = false;
  bool HasStoppedThreads = false;
};

} // namespace cudatidy::kernel

#endif // CUDA_TIDY_MATCHERS_KERNEL_RUNNING_BLOCKRUN_H
