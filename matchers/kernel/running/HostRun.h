// Runs the host's code along a route, up to the launch. It chooses the integers
// that the code leaves open. Where such a choice would lead away from the
// launch, it goes on all the same, and notes what should have been chosen.

#ifndef CUDA_TIDY_MATCHERS_KERNEL_RUNNING_HOSTRUN_H
#define CUDA_TIDY_MATCHERS_KERNEL_RUNNING_HOSTRUN_H

#include "matchers/kernel/Launch.h"
#include "llvm/ADT/DenseSet.h"

namespace cudatidy::kernel {

/// The values for the inputs of a run.
struct Scenario {
  /// For an input of up to 32 bits, and for a wider one.
  int64_t Usual = 0;
  int64_t UsualWide = 0;
  /// For one that is the size of a block.
  int64_t Threads = 0;
  /// By their identities, those that are to have another value.
  std::map<int64_t, int64_t> Chosen;
  /// Whether a method at the start of the route is run on a new object.
  bool Constructs = true;
};

/// What a run has learnt of its inputs, by their identities.
struct InputAdvice {
  /// Values that would do better.
  std::vector<std::pair<int64_t, int64_t>> Better;
  /// They failed a test that suggests no value.
  std::vector<int64_t> Failed;
  /// They are part of a count that is rounded up, and have these values.
  std::vector<std::pair<int64_t, int64_t>> RoundedUp;
  bool HasOverflow = false;
};

class HostRun final : public Interpreter {
public:
  HostRun(const LinkedCode &Code, llvm::ArrayRef<InstructionRef> Way,
          const Scenario &Values);

  /// Nothing if the launch is not reached.
  std::optional<KernelLaunch> reachLaunch();
  const InputAdvice &advice() const { return Advice; }

private:
  struct Input {
    int64_t Identity;
    int64_t Value;
  };
  /// How a value was made: it is an input, or a quotient.
  struct Derivation {
    std::optional<Input> Is;
    std::optional<Quotient> Divides;
  };
  /// A comparison of an input, which is on the left, with another value.
  struct InputTest {
    Input Tested;
    Operator Op;
    int64_t Other;
  };

  // HostRun.cpp
  Lanes runLeaf(InstructionId Id) override;
  Lanes runStatic(InstructionId Id);
  Lanes runLoad(InstructionId Id, const Lanes &Address) override;
  void runStore(InstructionId Id, const Lanes &Address,
                const Lanes &Value) override;
  Lanes runRoutine(InstructionId Id, RoutineId Callee,
                   llvm::ArrayRef<Lanes> Arguments) override;
  /// Nothing if it takes too long.
  std::optional<Lanes> runAside(RoutineId Callee,
                                llvm::ArrayRef<Lanes> Arguments);
  void steer(Ways &Chosen, const Lanes &Condition,
             llvm::ArrayRef<InstructionId> Targets) override;
  void steerSwitch(InstructionId Id, Lanes &Value) override;
  bool takesBack(const Lanes &Condition) override;
  void runRound(InstructionId Id) override;
  bool mayLeave(const Region &Left, Opcode Jump) override {
    return Jump == Opcode::Return
               ? !isOnRoute()
               : Left.Is != Region::Loop || !leadsOn(Left.Of);
  }
  bool isOnRoute() const { return !IsNamed && Frames.size() == Entered; }
  bool leadsOn(InstructionId Id) const {
    return isOnRoute() && Leading[Entered - 1][Id];
  }

  // HostInputs.cpp
  /// Makes data an input or a pointer, if that is its type.
  Lanes settle(Lanes Value, ValueType Type);
  Datum either(Datum Old, Datum New, Uncertainty Assumed) override;
  Datum leftByCall() override;
  void calculated(const Instruction &Step, llvm::ArrayRef<Lanes> Operands,
                  Lanes &Result) override;
  void noteComparison(Operator Op, const Lanes &Left, const Lanes &Right);
  std::optional<Quotient> quotientOf(const Instruction &Step, const Lanes &Left,
                                     const Lanes &Right, const Lanes &Result);
  /// Condition should have come out the other way.
  void failTest(const Lanes &Condition);
  /// Returns whether Value is an input.
  bool prefer(const Lanes &Value, int64_t Better);
  const Derivation &derivationOf(const Lanes &Value) const {
    return Derivations[Value.Derivation];
  }

  // HostCalls.cpp
  Lanes callLibrary(InstructionId Id, const Lanes &Callee,
                    llvm::ArrayRef<Lanes> Arguments) override;
  Lanes callUnknown(InstructionId Id, const Lanes &Callee,
                    llvm::ArrayRef<Lanes> Arguments);
  std::optional<Lanes> callContainer(InstructionId Id,
                                     llvm::ArrayRef<Lanes> Arguments);
  Lanes allocate(InstructionId Id, const Lanes &Count, int64_t Bytes);
  Lanes readAt(const Lanes &Base, int64_t Offset, ValueType Type);
  void launch(InstructionId Id, llvm::ArrayRef<Lanes> Operands);
  Shape shapeOf(const Lanes &Triple, bool IsBlock);

  llvm::ArrayRef<InstructionRef> Way;
  const Scenario &Values;
  /// For each step of the route, the instructions that contain it.
  std::vector<llvm::BitVector> Leading;
  /// The steps of the route that have a frame.
  size_t Entered = 0;
  /// Whether the kernel has been named, and in a frame how deep.
  bool IsNamed = false;
  size_t NamingDepth = 0;

  /// The rounds that are running, and that do not lead to the launch.
  unsigned LoopsAside = 0;
  /// How many conditions the inputs have decided.
  unsigned Decisions = 0;

  KernelLaunch Made;
  bool IsLaunched = false;
  InputAdvice Advice;
  /// By their dependency, from OnFirstInput.
  std::vector<Input> Inputs;
  std::vector<Derivation> Derivations = {{}};
  std::optional<InputTest> LastTest;
  /// The identities of data that may be a constant or a multiple, for all that
  /// is known.
  llvm::DenseSet<int64_t> Doubtful;
  /// Those of the containers that were given a list, and of what came out of
  /// them.
  llvm::DenseSet<int64_t> Tabled;
  llvm::DenseMap<int64_t, unsigned> CallCounts;
  /// The identities that leftByCall() has given.
  std::vector<int64_t> CallsLeft;
  llvm::DenseMap<const void *, unsigned> Statics;
  Dependencies RoundedUp;
  /// The inputs that have decided an `&&` or an `||` by its left side.
  Dependencies ShortCircuits;
  bool HasLostAssertion = false;
};

} // namespace cudatidy::kernel

#endif // CUDA_TIDY_MATCHERS_KERNEL_RUNNING_HOSTRUN_H
