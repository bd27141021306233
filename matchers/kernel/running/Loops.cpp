// How an Interpreter runs a loop: its first rounds, and if it can, its last.

#include "matchers/kernel/running/Arithmetic.h"
#include "matchers/kernel/running/Interpreter.h"

namespace cudatidy::kernel {

bool Interpreter::hasForgotten(size_t FirstChange, uint64_t Since) const {
  llvm::SmallDenseSet<std::pair<unsigned, int64_t>, 16> Seen;
  for (const auto &[Id, Old] : llvm::drop_begin(Changes, FirstChange)) {
    if (Objects[Id].Born >= Since || !Seen.insert({Id, Old.Offset}).second)
      continue;
    const Lanes New = Objects[Id].read(Old.Offset, Old.Size);
    for (unsigned Lane = 0;
         Lane !=
         (Old.Value.isUniform() && New.isUniform() ? 1 : Everyone.size());
         ++Lane)
      if (Old.Value[Lane].Is > Datum::Data &&
          New[Lane].Is != Old.Value[Lane].Is)
        return true;
  }
  return false;
}

void Interpreter::runRound(InstructionId Id) {
  enter(Region::Round);
  run(operandsOf(Id)[1]);
  leave();
  run(operandsOf(Id)[2]);
}

/// Stands for any number of further rounds, by forgetting what they change.
void Interpreter::skipRounds(InstructionId Id) {
  guard(Regions.size() - 1, Uncertainty::Unknown, {});
  const Mask Inside = Active;
  for (unsigned Round = 0; Round != limits::SkippedRounds; ++Round) {
    setActive(Inside);
    enter(Region::Branch);
    doubtRegion(Uncertainty::Unknown);
    const auto Start = std::pair(Changes.size(), Regions.back().Opened);
    runRound(Id);
    run(operandsOf(Id).front());
    leave();
    if (!hasForgotten(Start.first, Start.second))
      return setActive(Inside);
  }
  halt();
}

void Interpreter::runLoop(InstructionId Id) {
  const llvm::ArrayRef<InstructionId> Operands = operandsOf(Id);
  const uint64_t Start = Instructions;
  unsigned UncertainRounds = 0;
  enter(Region::Loop);
  Regions.back().Of = Id;
  for (unsigned Round = 0; ActiveCount != 0; ++Round) {
    if (Round != 0 || routine()[Id].Number == 0) {
      const Lanes Condition = run(Operands.front());
      Ways Chosen = split(Condition);
      if (Round == 0)
        steer(Chosen, Condition, Operands[1]);
      if (Chosen.Assumed == Uncertainty::Unknown)
        spins(Regions.back().Opened);
      guard(Regions.size() - 1, Chosen.Assumed, Condition.On);
      Regions.back().Waiting |= Chosen.Taken[1];
      setActive(Chosen.Taken[0]);
    }
    if (ActiveCount == 0)
      break;
    UncertainRounds += Regions.back().FirstUncertain.has_value();
    const bool IsUnknown = guards().Assumed == Uncertainty::Unknown;
    const unsigned Least = IsUnknown ? 0 : Budget.Rounds;
    // Late in the run, loops get less, so that it still comes to its end.
    const unsigned Allowed = Budget.LoopInstructions /
                             (IsUnknown || Steps > Budget.Steps / 8 ? 8 : 1);
    if (UncertainRounds > Least ||
        (Round >= Least && Instructions - Start > Allowed)) {
      const std::optional<unsigned> Counter =
          Budget.RunsLastRound && guards().Assumed == Uncertainty::None &&
                  Regions.back().Waiting.none()
              ? counterOf(Id)
              : std::nullopt;
      const Lanes From = Counter
                             ? read(Datum{Datum::Pointer, objectOf(*Counter)},
                                    routine().Locals[*Counter].Type)
                             : Lanes();
      skipRounds(Id);
      leave();
      if (Counter && ActiveCount != 0 && Steps < Budget.Steps / 8)
        runLastRound(Id, *Counter, From);
      return;
    }
    runRound(Id);
  }
  leave();
}

/// The `i` of `for (...; i < n; ...)`, if only the step changes it and only the
/// condition ends the loop.
std::optional<unsigned> Interpreter::counterOf(InstructionId Loop) const {
  const Routine &In = routine();
  const Instruction &Test = In[operandsOf(Loop)[0]];
  const InstructionId Body = operandsOf(Loop)[1];
  if (Test.Does != Opcode::Binary || Test.detail<Operator>() < Operator::Less ||
      Test.detail<Operator>() >= Operator::Equal ||
      In[Body].Jumps & ~jumpBit(Opcode::Continue))
    return std::nullopt;
  const Instruction *Left = &In[In.operandsOf(Test).front()];
  if (Left->Does == Opcode::Convert)
    Left = &In[In.operandsOf(*Left).front()];
  const Instruction *Counter =
      Left->Does == Opcode::Load && Left->Type.isInteger()
          ? &In[In.operandsOf(*Left).front()]
          : nullptr;
  return Counter && Counter->Does == Opcode::Local &&
                 In.onlyReads(Body, Counter->Number)
             ? std::optional(Counter->Number)
             : std::nullopt;
}

/// All else that the loop changes has been forgotten, so a bound and a stride
/// that are known are the same in every round.
void Interpreter::runLastRound(InstructionId Loop, unsigned Counter,
                               const Lanes &From) {
  const InstructionId Test = operandsOf(Loop)[0];
  const ValueType Type = routine().Locals[Counter].Type;
  const Lanes Address = Datum{Datum::Pointer, objectOf(Counter)};
  const auto Advance = [&] {
    run(operandsOf(Loop)[2]);
    return ActiveCount == 0 ? Lanes() : read(Address, Type);
  };
  write(Address, Type.Size, From);
  const Lanes Next = Advance();
  const Lanes AfterNext = Advance();
  write(Address, Type.Size, {});
  const Lanes Bound = run(operandsOf(Test).back());
  const auto Op = routine()[Test].detail<Operator>();
  const int64_t Sign = Op <= Operator::LessOrEqual ? 1 : -1;
  const auto IsSmall = [](Datum Each) {
    return Each.Is == Datum::Integer && llvm::isInt<40>(Each.Bits);
  };
  int64_t Stride = 0;
  int64_t Rounds = 0;
  for (const unsigned Lane : Active.set_bits()) {
    if (!IsSmall(From[Lane]) || !IsSmall(Next[Lane]) ||
        !IsSmall(AfterNext[Lane]) || !IsSmall(Bound[Lane]))
      return;
    const int64_t Own = Next[Lane].Bits - From[Lane].Bits;
    if (Own * Sign <= 0 || AfterNext[Lane].Bits - Next[Lane].Bits != Own ||
        (Stride != 0 && Stride != Own))
      return;
    Stride = Own;
    Rounds = std::max(
        Rounds, (Bound[Lane].Bits - From[Lane].Bits -
                 (Op == Operator::Less || Op == Operator::Greater ? Sign : 0)) /
                    Stride);
  }
  if (ActiveCount == 0)
    return;
  Lanes Last = forEach(From, [&](unsigned Lane) {
    return Datum::integer(wrap(From[Lane].Bits + Rounds * Stride, Type));
  });
  Last.On |= Next.On | Bound.On;
  write(Address, Type.Size, Last);
  const Lanes Condition = run(Test);
  const Ways Chosen = split(Condition);
  enter(Region::Branch);
  guard(Regions.size() - 1, Chosen.Assumed, Condition.On);
  Regions.back().Waiting = Chosen.Taken[1];
  setActive(Chosen.Taken[0]);
  runRound(Loop);
  leave();
  if (ActiveCount != 0)
    write(Address, Type.Size, {});
}

} // namespace cudatidy::kernel
