// How a HostRun chooses its inputs, and what it learns of them.

#include "matchers/kernel/running/Arithmetic.h"
#include "matchers/kernel/running/HostRun.h"

namespace cudatidy::kernel {

Lanes HostRun::settle(Lanes Value, ValueType Type) {
  const Datum Open = Value.any();
  if (Open.Is == Datum::Unset)
    return {};
  if (Open.Is != Datum::Data ||
      (Type.Is != ValueType::Pointer && !Type.isInteger()))
    return Value;
  auto &Known = Type.isInteger() ? Made.Inputs : Made.Pointers;
  auto Entry = Known.find(Open.Bits);
  if (Entry == Known.end() && !Type.isInteger()) {
    const unsigned Object =
        Objects.add({.In = MemoryObject::Common, .Key = mix(Open.Bits, 1)});
    if (Tabled.contains(Open.Bits))
      Tabled.insert(Objects[Object].Key);
    Entry = Known.try_emplace(Open.Bits, Datum{Datum::Pointer, Object}).first;
  } else if (Entry == Known.end()) {
    // A loop over an array would use up the inputs.
    if (LoopsAside != 0)
      return Value;
    int64_t Number = Type.Size == 8
                         ? Values.UsualWide
                         : std::min(Values.Usual, llvm::maxIntN(Type.Size * 8));
    if (Open.Object != 0 || Type.Is == ValueType::Boolean ||
        Type.Is == ValueType::Enumeration)
      Number = Open.Object;
    if (const auto Chosen = Values.Chosen.find(Open.Bits);
        Chosen != Values.Chosen.end())
      Number = wrap(Chosen->second, Type);
    Lanes New = Datum::integer(Number);
    if (OnFirstInput + Inputs.size() == New.On.size()) {
      New.On.set(OnFurtherInputs);
    } else {
      New.On.set(OnFirstInput + Inputs.size());
      Inputs.push_back({Open.Bits, Number});
      New.Derivation = Derivations.size();
      Derivations.push_back({Inputs.back()});
    }
    if (Doubtful.contains(Open.Bits) || Tabled.contains(Open.Bits))
      Made.Distrusted |= New.On;
    Entry = Known.try_emplace(Open.Bits, New).first;
  }
  Lanes Settled = Entry->second;
  Settled.On |= Value.On;
  return Settled;
}

Datum HostRun::either(Datum Old, Datum New, Uncertainty) {
  // Null mostly stands for "not made yet".
  if (Old == Datum::integer(0) && New.Is == Datum::Pointer)
    return New;
  Datum Open = Datum::data(mix(Old.identity(), New.identity()));
  for (const Datum &Each : {New, Old})
    if (Each.Is == Datum::Integer && Each.Bits > 0 &&
        llvm::isInt<32>(Each.Bits))
      Open.Object = Each.Bits;
  // The way to the launch may rest on the same condition.
  Doubtful.insert(Open.Bits);
  return Open;
}

Datum HostRun::leftByCall() {
  const int64_t Call = mix(routine().Loc.Offset, Frames.back().Calling);
  return Datum::data(CallsLeft.emplace_back(mix(Call, ++CallCounts[Call])));
}

bool HostRun::prefer(const Lanes &Value, int64_t Better) {
  const std::optional<Input> &Given = derivationOf(Value).Is;
  if (Given && !Values.Chosen.contains(Given->Identity) &&
      Given->Value >= Values.Usual)
    Advice.Better.emplace_back(Given->Identity, Better);
  return Given.has_value();
}

static Operator mirrored(Operator Op) {
  using enum Operator;
  return Op == Less             ? Greater
         : Op == Greater        ? Less
         : Op == LessOrEqual    ? GreaterOrEqual
         : Op == GreaterOrEqual ? LessOrEqual
                                : Op;
}

void HostRun::noteComparison(Operator Op, const Lanes &Left,
                             const Lanes &Right) {
  const auto IsConstant = [](const Lanes &Value) {
    return Value.is(Datum::Integer) && Value.On.none();
  };
  if (IsConstant(Left) != IsConstant(Right))
    Made.Compared.push_back((IsConstant(Left) ? Left : Right).any().Bits);
  if ((Left.On | Right.On).none())
    return;
  LastTest.reset();
  // Of two inputs, the later gives way.
  const bool IsLeft =
      derivationOf(Left).Is &&
      (!derivationOf(Right).Is || Left.Derivation > Right.Derivation);
  const Lanes &Other = IsLeft ? Right : Left;
  if (const std::optional<Input> &Tested =
          derivationOf(IsLeft ? Left : Right).Is;
      Tested && Other.is(Datum::Integer))
    LastTest = {*Tested, IsLeft ? Op : mirrored(Op), Other.any().Bits};
}

void HostRun::failTest(const Lanes &Condition) {
  Made.Distrusted |= Condition.On;
  Made.Refuted |= Condition.On;
  Made.HasSkippedTest |= (Condition.On & ShortCircuits).any();
  if (derivationOf(Condition).Is)
    noteComparison(Operator::NotEqual, Condition, Datum::integer(0));
  if (LastTest && llvm::isInt<48>(LastTest->Other) &&
      (Made.Inputs[LastTest->Tested.Identity].On & Condition.On).any()) {
    const auto [Tested, Op, Other] = *LastTest;
    const ValueType Wide = {ValueType::Signed, 8};
    const auto Outcome = [&](int64_t Number) {
      return apply(Op, Wide, Wide, Datum::integer(Number),
                   Datum::integer(Other));
    };
    const int64_t Odd = Values.Usual & 1;
    for (const int64_t Number :
         {Other / 2 + Odd, Other * 2 + Odd, Other, Other + 1, Other - 1})
      if (Outcome(Number) != Outcome(Tested.Value))
        return Advice.Better.push_back({Tested.Identity, Number});
  }
  for (const auto [Index, Each] : llvm::enumerate(Inputs))
    if (Condition.On[OnFirstInput + Index])
      Advice.Failed.push_back(Each.Identity);
}

/// Knows `(n + b - 1) / b`, `(n - 1) / b + 1`, `n / b + 1` and `ceil(n / b)`.
std::optional<Quotient> HostRun::quotientOf(const Instruction &Step,
                                            const Lanes &Left,
                                            const Lanes &Right,
                                            const Lanes &Result) {
  const auto Up = [&](const Lanes &Value) {
    std::optional<Quotient> Known = derivationOf(Value).Divides;
    if (!Known || Known->IsRoundedUp ||
        Result.any().toReal() * Known->Divisor < Known->Count)
      return std::optional<Quotient>();
    Known->IsRoundedUp = true;
    return Known;
  };
  const auto Divided = [&](int64_t Added,
                           bool IsUp) -> std::optional<Quotient> {
    const double Count = Left.any().toReal();
    const double Divisor = Right.any().toReal();
    if (std::abs(Count) > 0x1p52 || Divisor < 1 || Divisor > 0x1p31)
      return std::nullopt;
    return Quotient{static_cast<int64_t>(Count) + Added,
                    static_cast<int64_t>(Divisor), IsUp, Left.On,
                    Step.Does == Opcode::Call ||
                        Step.Type.Is == ValueType::Real || Step.Number != 0};
  };
  if (!Result.any().isNumber())
    return std::nullopt;
  if (Step.Does == Opcode::Call) {
    const auto Is = Step.detail<Intrinsic>();
    return Is == Intrinsic::DivideUp  ? Divided(0, true)
           : Is == Intrinsic::Ceiling ? Up(Left)
                                      : std::nullopt;
  }
  switch (Step.detail<Operator>()) {
  case Operator::Divide:
    return Divided(Step.Number, false);
  case Operator::DivideUp:
    return Divided(Step.Number - Right.any().Bits, true);
  case Operator::Add:
    return Right.any().toReal() == 1  ? Up(Left)
           : Left.any().toReal() == 1 ? Up(Right)
                                      : std::nullopt;
  case Operator::Minimum:
  case Operator::Maximum:
    return derivationOf(Result.any() == Left.any() ? Left : Right).Divides;
  default:
    return std::nullopt;
  }
}

void HostRun::calculated(const Instruction &Step,
                         llvm::ArrayRef<Lanes> Operands, Lanes &Result) {
  const Lanes &Left = Operands.front();
  const Lanes &Right = Operands.back();
  const auto Overflow = [&] {
    Made.Distrusted |= Result.On;
    Made.Refuted |= Result.On;
    Advice.HasOverflow |= Result.On.any();
  };
  if (Step.Does == Opcode::Convert) {
    if (Step.Type.Is == ValueType::Boolean && Left.is(Datum::Integer))
      noteComparison(Operator::NotEqual, Left, Datum::integer(0));
    else if (Left.is(Datum::Integer) && Result.is(Datum::Integer) &&
             Left.any() != Result.any() && Left.any().Bits > 0)
      Overflow();
    else if (Left.any().isNumber())
      Result.Derivation = Left.Derivation;
    else if (Step.Type.isInteger() && Step.Type.Is != ValueType::Boolean &&
             Result.is(Datum::Data)) {
      // What is worked out from reals is not free to choose.
      Doubtful.insert(Result.any().Bits);
      Result = settle(Result, Step.Type);
    }
    return;
  }
  const auto Op = Step.detail<Operator>();
  if (Step.Does == Opcode::Binary && isComparison(Op)) {
    // `!(n > 0)` is still that test.
    if (routine()[routine().operandsOf(Step).front()].Type.Is !=
            ValueType::Boolean ||
        derivationOf(Left).Is)
      noteComparison(Op, Left, Right);
    return;
  }
  if (Step.Does == Opcode::Binary && Op == Operator::ShiftLeft)
    prefer(Right, 10);
  if (Step.Does == Opcode::Binary && Step.Type.isInteger() &&
      (Op == Operator::Divide || Op == Operator::DivideUp) &&
      derivationOf(Right).Is) {
    Made.Divisors |= Right.On;
    if (Op == Operator::DivideUp ||
        (Left.is(Datum::Integer) && Result.any().Bits <= 1))
      prefer(Right, hardware::WarpThreads +
                        (Op == Operator::Divide ? Values.Usual & 1 : 0));
  }
  if (Step.Does == Opcode::Binary &&
      (Step.Type.Is == ValueType::Signed || Op == Operator::Multiply) &&
      overflows(Op, Step.Type, Left.any(), Right.any()))
    Overflow();
  if (const std::optional<Quotient> Known =
          quotientOf(Step, Left, Right, Result)) {
    Result.Derivation = Derivations.size();
    Derivations.push_back({.Divides = Known});
    if (Known->IsRoundedUp)
      RoundedUp |= Known->On;
  }
}

} // namespace cudatidy::kernel
