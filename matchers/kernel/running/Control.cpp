// How the threads of an Interpreter part and meet: branches and jumps.

#include "matchers/kernel/running/Arithmetic.h"
#include "matchers/kernel/running/Interpreter.h"

namespace cudatidy::kernel {

void Guards::add(const Guards &More) {
  Assumed = std::max(Assumed, More.Assumed);
  Since = std::max(Since, More.Since);
  On |= More.On;
  InEveryBlock |= More.InEveryBlock;
}

bool Interpreter::stillAssumes(uint64_t Since) const {
  return llvm::any_of(
      Regions, [&](const Region &Each) { return Each.Own.Since == Since; });
}

void Interpreter::enter(Region::Kind Is) {
  Regions.push_back({.Is = Is,
                     .Opened = ++Steps,
                     .FirstChange = Changes.size(),
                     .Waiting = Mask(Everyone.size()),
                     .All = Regions.empty() ? Guards() : guards()});
}

void Interpreter::leave() {
  const Region &Ended = Regions.back();
  const size_t First = Ended.Own.On.any()
                           ? Ended.FirstChange
                           : Ended.FirstUncertain.value_or(Changes.size());
  for (size_t Index = Changes.size(); Index-- > First;) {
    const auto &[Id, Old] = Changes[Index];
    MemoryObject &Object = Objects.own(Id);
    if (Object.Born >= Ended.Opened)
      continue;
    if (Ended.FirstUncertain && Index >= *Ended.FirstUncertain)
      Object.write({Old.Offset, Old.Size,
                    merge(Old.Value, Object.read(Old.Offset, Old.Size),
                          Ended.Own.Assumed)});
    for (Cell &Each : Object.within(Old.Offset, Old.Size))
      Each.Value.On |= Ended.Own.On;
  }
  Steps += (Changes.size() - First) / 2;
  if (Ended.Waiting.any()) {
    Active |= Ended.Waiting;
    IsHalted ? dropActive() : setActive(Active);
  }
  Regions.pop_back();
}

/// From now on, the region at Index and those within it run under a condition.
void Interpreter::guard(size_t Index, Uncertainty Assumed,
                        const Dependencies &On) {
  Guards More = {Assumed, 0, On, isOnBlockIdx(On) ? Dependencies() : On};
  Region &Guarded = Regions[Index];
  if (Assumed != Uncertainty::None && !Guarded.FirstUncertain) {
    Guarded.FirstUncertain = Changes.size();
    More.Since = ++Steps;
  }
  Guarded.Own.add(More);
  for (Region &Each : llvm::drop_begin(Regions, Index))
    Each.All.add(More);
}

void Interpreter::doubtRegion(Uncertainty Assumed) {
  guard(Regions.size() - 1, Assumed, {});
  Regions.back().FirstUncertain = Regions.back().FirstChange;
}

Interpreter::Ways Interpreter::split(const Lanes &Condition) {
  Ways Made = {{Active, Active}};
  if (Condition.isUniform()) {
    if (const std::optional<bool> Truth = truthOf(Condition.any()))
      Made.Taken[*Truth].reset();
    else
      Made.Assumed = Condition.is(Datum::Data) ? Uncertainty::UniformData
                                               : Uncertainty::Unknown;
    return Made;
  }
  forEachIn(Active, [&](unsigned Lane) {
    if (const std::optional<bool> Truth = truthOf(Condition[Lane]))
      Made.Taken[*Truth].reset(Lane);
    else
      Made.Assumed = std::max(Made.Assumed, Condition[Lane].Is == Datum::Data
                                                ? Uncertainty::Data
                                                : Uncertainty::Unknown);
  });
  spend(ActiveCount);
  return Made;
}

size_t Interpreter::targetOf(Opcode Jump) const {
  size_t Index = Regions.size() - 1;
  const auto Receives = [&](Region::Kind Is) {
    return Is == Region::Call ||
           (Jump == Opcode::Continue && Is == Region::Round) ||
           (Jump == Opcode::Break &&
            (Is == Region::Loop || Is == Region::Switch));
  };
  while (!Receives(Regions[Index].Is))
    --Index;
  return Index;
}

/// What follows `if (n > 8) return;` depends on n, even if no thread returns.
void Interpreter::guardJumps(InstructionId Id, const Dependencies &On) {
  for (const Opcode Jump : {Opcode::Return, Opcode::Break, Opcode::Continue})
    if (routine()[Id].Jumps & jumpBit(Jump) && On.any())
      return guard(targetOf(Jump), Uncertainty::None, On);
}

void Interpreter::jump(Opcode Jump, const Lanes &Result) {
  const size_t Target = targetOf(Jump);
  if (ActiveCount == 0 || !mayLeave(Regions[Target], Jump))
    return dropActive();
  Guards Between;
  for (const Region &Each : llvm::drop_begin(Regions, Target + 1))
    Between.add(Each.Own);
  guard(Target, Between.Assumed, Between.On);
  if (Lanes &Known = Frames.back().Result; Jump == Opcode::Return)
    Known = blend(Known, Result, Regions[Target].Own.Assumed);
  Regions[Target].Waiting |= Active;
  dropActive();
}

Lanes Interpreter::runIf(InstructionId Id) {
  const llvm::ArrayRef<InstructionId> Operands = operandsOf(Id);
  const Lanes Condition = run(Operands.front());
  if (ActiveCount == 0)
    return {};
  Ways Chosen = split(Condition);
  steer(Chosen, Condition, Operands.drop_front());
  guardJumps(Id, Condition.On);
  const ValueType Type = routine()[Id].Type;
  Lanes Result = Datum{Datum::Unset};
  Mask After(Everyone.size());
  const bool IsFalse = Chosen.Taken[0].none();
  for (const bool Side : {IsFalse, !IsFalse}) {
    if (Chosen.Taken[Side].none())
      continue;
    setActive(Chosen.Taken[Side]);
    enter(Region::Branch);
    guard(Regions.size() - 1, Chosen.Assumed, Condition.On);
    const Lanes Value = run(Operands[1 + Side]);
    if (Type.Is != ValueType::Void && ActiveCount != 0)
      Result = Chosen.Taken[!Side].none()
                   ? Value
                   : blend(Result, Value, Chosen.Assumed);
    if (ActiveCount == 0 && Chosen.Taken[!Side].none() &&
        takesBack(Condition)) {
      Chosen.Taken[!Side] = Everyone;
      doubtRegion(Uncertainty::Data);
    }
    leave();
    After |= Active;
  }
  setActive(After);
  Result.On |= Condition.On;
  return Type.Is >= ValueType::Pointer ? narrow(Result) : Result;
}

void Interpreter::runSwitch(InstructionId Id) {
  const llvm::ArrayRef<InstructionId> Parts = operandsOf(Id).drop_front();
  Lanes Value = run(operandsOf(Id).front());
  steerSwitch(Id, Value);
  guardJumps(Id, Value.On);
  // The threads that may start at each part, and then those that start at none.
  llvm::SmallVector<Mask, 8> Starts(Parts.size() + 1, Mask(Everyone.size()));
  const auto IndexOf = [&](auto Holds) {
    return llvm::find_if(
               Parts,
               [&](InstructionId Part) { return Holds(routine()[Part]); }) -
           Parts.begin();
  };
  const size_t Default = IndexOf(
      [](const Instruction &Part) { return Part.Does == Opcode::Default; });
  Mask Anywhere(Everyone.size());
  for (const unsigned Lane : Active.set_bits()) {
    const size_t Case = IndexOf([&](const Instruction &Part) {
      return Part.Does == Opcode::Case && Part.Number == Value[Lane].Bits;
    });
    (Value[Lane].Is != Datum::Integer
         ? Anywhere
         : Starts[Case == Parts.size() ? Default : Case])
        .set(Lane);
  }
  spend(ActiveCount * Parts.size() / 4);
  enter(Region::Switch);
  guard(Regions.size() - 1,
        Anywhere.any() ? Uncertainty::Unknown : Uncertainty::None, Value.On);
  Starts[Default] |= Anywhere;
  Regions.back().Waiting = Starts.back();
  dropActive();
  for (const auto [Part, Joining] : llvm::zip(Parts, Starts)) {
    if (const Opcode Does = routine()[Part].Does;
        Does == Opcode::Case || Does == Opcode::Default)
      setActive((Joining |= Anywhere) |= Active);
    else if (ActiveCount != 0)
      run(Part);
  }
  leave();
}

} // namespace cudatidy::kernel
