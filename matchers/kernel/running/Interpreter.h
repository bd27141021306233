// Runs routines on concrete values, with all threads in step. A thread whose
// condition is not known takes both ways, and what it writes there is forgotten
// where the ways meet.

#ifndef CUDA_TIDY_MATCHERS_KERNEL_RUNNING_INTERPRETER_H
#define CUDA_TIDY_MATCHERS_KERNEL_RUNNING_INTERPRETER_H

#include "matchers/base/Limits.h"
#include "matchers/kernel/LinkedCode.h"
#include "matchers/kernel/running/Heap.h"

namespace cudatidy::kernel {

/// What must be assumed for the running threads to be where they are.
enum class Uncertainty : uint8_t {
  None,
  /// Something of data on which all threads agree.
  UniformData,
  /// Something of each thread's own data.
  Data,
  /// They may never be here.
  Unknown,
};

/// What the conditions around an instruction amount to.
struct Guards {
  Uncertainty Assumed = Uncertainty::None;
  /// The step of the last assumption.
  uint64_t Since = 0;
  Dependencies On;
  /// The part of On from conditions that every block would answer alike.
  Dependencies InEveryBlock;

  void add(const Guards &More);
};

struct SiteRef {
  RoutineId In = 0;
  /// Null for code that is not the project's.
  const CodeSite *Site = nullptr;
};

class Interpreter {
public:
  virtual ~Interpreter() = default;

  const Heap &heap() const { return Objects; }
  const Mask &active() const { return Active; }
  const Guards &guards() const { return Regions.back().All; }
  uint64_t now() const { return Steps; }
  /// Whether the assumption that was made at that step still holds.
  bool stillAssumes(uint64_t Since) const;
  /// Whether the run was given up.
  bool isHalted() const { return IsHalted; }
  /// The routines that have run.
  const RoutineSet &followed() const { return Followed; }

protected:
  Interpreter(const LinkedCode &Code, const Heap *Below, unsigned Threads,
              const RunBudget &Budget);

  /// A stretch that threads enter together, and at whose end they meet.
  struct Region {
    enum Kind : uint8_t { Branch, Round, Loop, Switch, Call };
    Kind Is;
    /// For a loop.
    InstructionId Of = 0;
    uint64_t Opened;
    /// Its part of Changes, and the part of that which may not have happened.
    size_t FirstChange;
    std::optional<size_t> FirstUncertain;
    /// The threads that have jumped to its end.
    Mask Waiting;
    Guards Own;
    /// With those of the regions around it.
    Guards All;
  };

  struct CallFrame {
    RoutineId Id;
    const Routine *Code;
    /// The objects of its locals, or zero.
    llvm::SmallVector<unsigned, 16> Locals;
    Lanes Result = Datum{Datum::Unset};
    /// The call that it is making.
    InstructionId Calling = 0;
  };

  /// The threads that may take each way from a condition: the true one first.
  struct Ways {
    std::array<Mask, 2> Taken;
    Uncertainty Assumed = Uncertainty::None;
  };

  // What the host and the device do differently.
  virtual Lanes runLeaf(InstructionId Id) = 0;
  /// A call of which no body is run. The function is not among Arguments.
  virtual Lanes callLibrary(InstructionId Id, const Lanes &Callee,
                            llvm::ArrayRef<Lanes> Arguments) = 0;
  /// What stands for one value or the other.
  virtual Datum either(Datum Old, Datum New, Uncertainty Assumed) = 0;
  /// What a call that is not followed has left somewhere.
  virtual Datum leftByCall() = 0;
  virtual void calculated(const Instruction &Made,
                          llvm::ArrayRef<Lanes> Operands, Lanes &Result) = 0;
  virtual Lanes runLoad(InstructionId Id, const Lanes &Address) = 0;
  virtual void runStore(InstructionId Id, const Lanes &Address,
                        const Lanes &Value) = 0;
  virtual Lanes runRoutine(InstructionId, RoutineId Callee,
                           llvm::ArrayRef<Lanes> Arguments) {
    return follow(Callee, Arguments);
  }
  virtual void runStatement(InstructionId Id) { run(operandsOf(Id).front()); }
  /// May change the ways that are taken. Targets has the instruction of each.
  virtual void steer(Ways &, const Lanes &, llvm::ArrayRef<InstructionId>) {}
  virtual void steerSwitch(InstructionId, Lanes &) {}
  /// Whether to try the other way, now that nothing runs after the first.
  virtual bool takesBack(const Lanes &) { return false; }
  /// If not, the running threads are lost.
  virtual bool mayLeave(const Region &, Opcode) { return true; }
  /// A loop that began at that step goes on until something happens that is not
  /// understood.
  virtual void spins(uint64_t) {}

  // Interpreter.cpp
  Lanes run(InstructionId Id);
  Lanes follow(RoutineId Callee, llvm::ArrayRef<Lanes> Arguments);
  Lanes runCall(InstructionId Id);
  Lanes runArithmetic(InstructionId Id);
  /// Of(Lane) for the running threads. It is worked out once if it can be.
  Lanes forEach(llvm::ArrayRef<Lanes> Operands, auto Of) {
    const bool IsUniform = llvm::all_of(
        Operands, [](const Lanes &Each) { return Each.isUniform(); });
    Lanes Made = IsUniform ? Lanes(Of(0)) : Lanes::of(Active, Of);
    spend(IsUniform ? 0 : ActiveCount);
    for (const Lanes &Each : Operands)
      Made.On |= Each.On;
    return Made;
  }
  void spend(unsigned Threads) { Steps += Threads / limits::ThreadsInStep; }
  void setActive(const Mask &Threads);
  void dropActive();
  void halt();
  const Routine &routine() const { return *Frames.back().Code; }
  llvm::ArrayRef<InstructionId> operandsOf(InstructionId Id) const {
    return routine().operandsOf(routine()[Id]);
  }
  /// Its own, or else that of the nearest call that led to it.
  SiteRef siteOf(InstructionId Id) const;

  // Control.cpp
  void enter(Region::Kind Is);
  void leave();

  void guard(size_t Index, Uncertainty Assumed, const Dependencies &On);
  /// What the innermost region has done may not have happened.
  void doubtRegion(Uncertainty Assumed);
  Ways split(const Lanes &Condition);
  size_t targetOf(Opcode Jump) const;
  void guardJumps(InstructionId Id, const Dependencies &On);
  void jump(Opcode Jump, const Lanes &Result);
  Lanes runIf(InstructionId Id);
  void runSwitch(InstructionId Id);

  // Loops.cpp
  void runLoop(InstructionId Id);
  virtual void runRound(InstructionId Id);
  void skipRounds(InstructionId Id);
  /// Whether a value that was known before that change no longer is.
  bool hasForgotten(size_t FirstChange, uint64_t Since) const;
  std::optional<unsigned> counterOf(InstructionId Loop) const;
  void runLastRound(InstructionId Loop, unsigned Counter, const Lanes &From);

  // Variables.cpp
  unsigned objectOf(unsigned Local);
  Lanes declare(unsigned Local, const Lanes &Initial);
  /// From an object whose contents are followed.
  Lanes read(const Lanes &Address, ValueType Type);
  /// Without the threads that are not running, so that it may be uniform.
  Lanes narrow(const Lanes &Value);
  Lanes readObject(Datum Address, ValueType Type);
  void write(const Lanes &Address, int64_t Bytes, const Lanes &Value);
  void writeCell(unsigned Id, Cell New);
  /// Forgets what a call that is not followed may write.
  void forgetArguments(InstructionId Call, llvm::ArrayRef<Lanes> Arguments);
  void forget(Datum Address, int64_t Bytes);
  bool isFollowed(Datum Address) const;
  /// New for the running threads, or either value for those that have one.
  Lanes blend(const Lanes &Old, const Lanes &New, Uncertainty Assumed);
  Lanes merge(const Lanes &Old, const Lanes &New, Uncertainty Assumed);

  const LinkedCode &Code;
  const RunBudget &Budget;
  Heap Objects;
  const Mask Everyone;
  Mask Active;
  unsigned ActiveCount;
  std::vector<Region> Regions;
  std::deque<CallFrame> Frames;
  /// What each store replaced, and in which object.
  std::vector<std::pair<unsigned, Cell>> Changes;
  RoutineSet Followed;
  uint64_t Steps = 0;
  /// Unlike the steps, they do not grow with the threads.
  uint64_t Instructions = 0;
  uint64_t LastStep;
  bool IsHalted = false;
};

} // namespace cudatidy::kernel

#endif // CUDA_TIDY_MATCHERS_KERNEL_RUNNING_INTERPRETER_H
