#include "matchers/kernel/running/Interpreter.h"
#include "matchers/kernel/running/Arithmetic.h"

namespace cudatidy::kernel {

Interpreter::Interpreter(const LinkedCode &Code, const Heap *Below,
                         unsigned Threads, const RunBudget &Budget)
    : Code(Code), Budget(Budget), Objects(Below), Everyone(Threads, true),
      Active(Everyone), ActiveCount(Threads), LastStep(Budget.Steps) {
  enter(Region::Branch);
}

void Interpreter::setActive(const Mask &Threads) {
  if (IsHalted)
    return;
  Active = Threads;
  ActiveCount = Active.count();
}

void Interpreter::dropActive() {
  Active.reset();
  ActiveCount = 0;
}

void Interpreter::halt() {
  IsHalted = true;
  dropActive();
}

SiteRef Interpreter::siteOf(InstructionId Id) const {
  for (const CallFrame &Frame : llvm::reverse(Frames))
    if (const unsigned Site =
            (*Frame.Code)[&Frame == &Frames.back() ? Id : Frame.Calling].Site)
      return {Frame.Id, &Frame.Code->Sites[Site]};
  return {};
}

Lanes Interpreter::follow(RoutineId Callee, llvm::ArrayRef<Lanes> Arguments) {
  const Routine &Called = Code[Callee];
  Followed.insert(Callee);
  enter(Region::Call);
  CallFrame &Frame = Frames.emplace_back(CallFrame{Callee, &Called});
  Frame.Locals.resize(Called.Locals.size());
  for (unsigned Index = 0; Index != Called.Parameters; ++Index)
    declare(Index, Index < Arguments.size() ? Arguments[Index] : Lanes());
  run(Called.body());
  Lanes Result =
      Frame.Result.is(Datum::Unset) ? Lanes() : std::move(Frame.Result);
  if (IsHalted)
    doubtRegion(Uncertainty::Unknown);
  else
    for (const unsigned Object : Frame.Locals)
      if (Object)
        Objects.release(Object);
  Frames.pop_back();
  Result.On |= Regions.back().Own.On;
  leave();
  return narrow(Result);
}

Lanes Interpreter::runCall(InstructionId Id) {
  const Instruction &Call = routine()[Id];
  llvm::SmallVector<Lanes, 8> Values;
  for (const InstructionId Operand : operandsOf(Id))
    Values.push_back(run(Operand));
  if (ActiveCount == 0)
    return {};
  Frames.back().Calling = Id;
  const llvm::ArrayRef<Lanes> Arguments = llvm::ArrayRef(Values).drop_front();
  if (const RoutineId Callee = Values.front().any().Object;
      Call.detail<Intrinsic>() == Intrinsic::None &&
      Values.front().is(Datum::Function) && Code[Callee].hasBody() &&
      Regions.size() < limits::RegionDepth)
    return runRoutine(Id, Callee, Arguments);
  if (const std::optional<Datum> Number =
          calculate(Call.detail<Intrinsic>(), Call.Type, Arguments)) {
    Lanes Result = forEach(Arguments, [&](unsigned) { return *Number; });
    calculated(Call, Arguments, Result);
    return Result;
  }
  return callLibrary(Id, Values.front(), Arguments);
}

Lanes Interpreter::runArithmetic(InstructionId Id) {
  const Instruction &Made = routine()[Id];
  const llvm::ArrayRef<InstructionId> From = operandsOf(Id);
  const Lanes Operands[] = {run(From.front()), From.size() > 1
                                                   ? run(From.back())
                                                   : Datum::integer(1)};
  if (ActiveCount == 0)
    return {};
  const ValueType Type = routine()[From.front()].Type;
  const Lanes &Left = Operands[0];
  const Lanes &Right = Operands[1];
  if (Made.Does == Opcode::Offset)
    return forEach(Operands, [&](unsigned Lane) {
      return advance(Left[Lane], Right[Lane], Made.Number);
    });
  Lanes Result = forEach(Operands, [&](unsigned Lane) {
    return Made.Does == Opcode::Convert
               ? convert(Left[Lane], Type, Made.Type)
               : apply(Made.detail<Operator>(), Made.Type, Type, Left[Lane],
                       Right[Lane]);
  });
  calculated(Made, Operands, Result);
  return Result;
}

Lanes Interpreter::run(InstructionId Id) {
  ++Instructions;
  if (++Steps > LastStep)
    halt();
  if (ActiveCount == 0)
    return {};
  const Instruction &Next = routine()[Id];
  const llvm::ArrayRef<InstructionId> Operands = routine().operandsOf(Next);
  switch (Next.Does) {
  case Opcode::Constant:
    return Datum{Next.Type.Is == ValueType::Real ? Datum::Real : Datum::Integer,
                 0, Next.Number};
  case Opcode::Local:
    return Datum{Datum::Pointer, objectOf(Next.Number)};
  case Opcode::Declare:
    return declare(Next.Number, Operands.empty() ? Datum{Datum::Unset}
                                                 : run(Operands.front()));
  case Opcode::Load: {
    const Lanes Address = run(Operands.front());
    return ActiveCount == 0 ? Lanes() : runLoad(Id, Address);
  }
  case Opcode::Store: {
    const Lanes Value = run(Operands.front());
    Lanes Address = run(Operands.back());
    if (ActiveCount != 0)
      runStore(Id, Address, Value);
    return Address;
  }
  case Opcode::Binary:
  case Opcode::Convert:
  case Opcode::Offset:
    return runArithmetic(Id);
  case Opcode::Escape:
  case Opcode::Sequence:
    if (Operands.empty())
      return {};
    for (const InstructionId Step : Operands.drop_back())
      if (ActiveCount != 0)
        run(Step);
    return run(Operands.back());
  case Opcode::Statement:
    runStatement(Id);
    return {};
  case Opcode::If:
    return runIf(Id);
  case Opcode::Loop:
    runLoop(Id);
    return {};
  case Opcode::Switch:
    runSwitch(Id);
    return {};
  case Opcode::Break:
  case Opcode::Continue:
  case Opcode::Return:
    jump(Next.Does, Operands.empty() ? Lanes() : run(Operands.front()));
    return {};

  case Opcode::Call:
    return runCall(Id);
  default:
    return runLeaf(Id);
  }
}

} // namespace cudatidy::kernel
