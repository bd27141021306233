#include "matchers/kernel/Uniformity.h"

namespace cudatidy::kernel {
namespace {

/// All of its sets only grow, so it is run until none does.
class Divergence {
public:
  explicit Divergence(const Routine &Kernel)
      : Kernel(Kernel), Locals(Kernel.Locals.size()),
        Divergent(Kernel.Instructions.size()) {}

  llvm::BitVector solve();

private:
  /// Returns whether the value may differ between threads. IsParted says that
  /// only some threads may be here.
  bool visit(InstructionId Id, bool IsParted);
  bool visitControl(InstructionId Id, bool IsParted);
  /// The local that Address is a part of, whose index then counts in Differs.
  std::optional<unsigned> localAt(InstructionId Address, bool IsParted,
                                  bool &Differs);

  const Routine &Kernel;
  /// Those whose values may differ.
  llvm::BitVector Locals;
  llvm::BitVector Divergent;
  /// The jumpBit() of each jump that only some threads may have taken.
  uint8_t Parted = 0;
};

} // namespace

std::optional<unsigned> Divergence::localAt(InstructionId Address,
                                            bool IsParted, bool &Differs) {
  const Instruction &Step = Kernel[Address];
  const llvm::ArrayRef<InstructionId> Operands = Kernel.operandsOf(Step);
  if (Step.Does == Opcode::Local)
    return Step.Number;
  if (Step.Does != Opcode::Offset) {
    visit(Address, IsParted);
    return std::nullopt;
  }
  Differs |= Operands.size() > 1 && visit(Operands.back(), IsParted);
  return localAt(Operands.front(), IsParted, Differs);
}

bool Divergence::visitControl(InstructionId Id, bool IsParted) {
  const Instruction &Step = Kernel[Id];
  const llvm::ArrayRef<InstructionId> Operands = Kernel.operandsOf(Step);
  const uint8_t Outer = Parted;
  const bool IsLoop = Step.Does == Opcode::Loop;
  // A loop's condition is divergent if its rounds differ between threads.
  bool Differs = IsLoop && Divergent[Operands.front()];
  Differs |= visit(Operands.front(), IsParted || Differs);
  const bool Parts = Differs;
  for (const InstructionId Operand : Operands.drop_front())
    Differs |=
        visit(Operand, IsParted || Parts) && Step.Type.Is != ValueType::Void;
  // Threads that have left a loop miss its later rounds.
  if (IsLoop && (Parts || Parted & ~jumpBit(Opcode::Continue)))
    Divergent.set(Operands.front());
  Parted = Outer | (Parted & Step.Jumps);
  return Differs;
}

bool Divergence::visit(InstructionId Id, bool IsParted) {
  const Instruction &Step = Kernel[Id];
  const llvm::ArrayRef<InstructionId> Operands = Kernel.operandsOf(Step);
  IsParted |= Parted != 0;
  if (IsParted)
    Divergent.set(Id);
  bool Differs = false;
  switch (Step.Does) {
  case Opcode::If:
  case Opcode::Loop:
  case Opcode::Switch:
    return visitControl(Id, IsParted);
  case Opcode::Coordinate:
    return Step.detail<Coordinate>() == Coordinate::ThreadIdx;
  case Opcode::Load: {
    const std::optional<unsigned> Local =
        localAt(Operands.front(), IsParted, Differs);
    return Differs || !Local || Locals[*Local];
  }
  case Opcode::Store:
    Differs = visit(Operands.front(), IsParted) || IsParted;
    if (const std::optional<unsigned> Local =
            localAt(Operands.back(), IsParted, Differs);
        Local && Differs)
      Locals.set(*Local);
    return true;
  case Opcode::Declare:
    if (!Operands.empty() && visit(Operands.front(), IsParted))
      Locals.set(Step.Number);
    return true;
  case Opcode::Local:
    // Its address escapes.
    Locals.set(Step.Number);
    return true;
  case Opcode::Break:
  case Opcode::Continue:
  case Opcode::Return:
    if (IsParted)
      Parted |= jumpBit(Step.Does);
    return false;
  default:
    for (const InstructionId Operand : Operands)
      Differs = visit(Operand, IsParted) ||
                (Differs && Step.Does != Opcode::Sequence);
    return Differs || Step.Does == Opcode::Unknown || Step.Does == Opcode::Call;
  }
}

llvm::BitVector Divergence::solve() {
  // A jump to a label may skip or repeat anything.
  if (llvm::any_of(Kernel.Instructions, [](const Instruction &Each) {
        return Each.Does == Opcode::Vanish;
      }))
    return Divergent;
  for (size_t Known = SIZE_MAX; Known != Locals.count() + Divergent.count();) {
    Known = Locals.count() + Divergent.count();
    Parted = 0;
    visit(Kernel.body(), false);
  }
  return Divergent.flip();
}

llvm::BitVector findUniformInstructions(const Routine &Kernel) {
  return Divergence(Kernel).solve();
}

} // namespace cudatidy::kernel
