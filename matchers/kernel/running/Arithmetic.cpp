#include "matchers/kernel/running/Arithmetic.h"
#include <cmath>

namespace cudatidy::kernel {

int64_t wrap(int64_t Number, ValueType Type) {
  if (Type.Is == ValueType::Boolean)
    return Number != 0;
  if (Type.Size == 0 || Type.Size >= 8 || Type.Is == ValueType::Enumeration)
    return Number;
  return Type.Is == ValueType::Signed
             ? llvm::SignExtend64(Number, Type.Size * 8)
             : Number & llvm::maskTrailingOnes<uint64_t>(Type.Size * 8);
}

std::optional<bool> truthOf(Datum Value) {
  if (Value.isNumber())
    return Value.toReal() != 0;
  return Value.isAddress() || Value.Is == Datum::Function ? std::optional(true)
                                                          : std::nullopt;
}

static Datum fromReal(double Number, ValueType To) {
  if (To.Is != ValueType::Real)
    return std::abs(Number) < 0x1p63
               ? Datum::integer(wrap(static_cast<int64_t>(Number), To))
               : Datum();
  return Datum::real(To.Size == 4 && std::abs(Number) < 0x1p127
                         ? static_cast<float>(Number)
                         : Number);
}

Datum convert(Datum Value, ValueType From, ValueType To) {
  if (const std::optional<bool> Truth =
          To.Is == ValueType::Boolean ? truthOf(Value) : std::nullopt)
    return Datum::integer(*Truth);
  if (Value.Is == Datum::Integer && To.Is == ValueType::Real &&
      From.Is == ValueType::Unsigned)
    return fromReal(static_cast<double>(static_cast<uint64_t>(Value.Bits)), To);
  if (Value.Is == Datum::Integer && To.Is != ValueType::Real)
    return Datum::integer(wrap(Value.Bits, To));
  if (Value.isNumber())
    return fromReal(Value.toReal(), To);
  return Value.Is == Datum::Data || (Value.isAddress() && To.Size == 8)
             ? Value
             : Datum();
}

static Datum compare(Operator Op, auto Left, auto Right) {
  using enum Operator;
  return Datum::integer(Op == Less          ? Left < Right
                        : Op == LessOrEqual ? Left <= Right
                        : Op == Greater     ? Left > Right
                        : Op == GreaterOrEqual
                            ? Left >= Right
                            : (Left == Right) == (Op == Equal));
}

template <class Integer>
static Datum applyToIntegers(Operator Op, ValueType Result, Integer Left,
                             Integer Right) {
  const auto Yield = [&](uint64_t Number) {
    return Datum::integer(wrap(static_cast<int64_t>(Number), Result));
  };
  const auto A = static_cast<uint64_t>(Left);
  const auto B = static_cast<uint64_t>(Right);
  switch (Op) {
  case Operator::Add:
    return Yield(A + B);
  case Operator::Subtract:
    return Yield(A - B);
  case Operator::Multiply:
    return Yield(A * B);
  case Operator::Divide:
  case Operator::DivideUp:
    return Right > 0 ? Yield(Left / Right) : Datum();
  case Operator::Remainder:
    return Right > 0 ? Yield(Left % Right) : Datum();
  case Operator::ShiftLeft:
    return B < uint64_t{Result.Size} * 8 ? Yield(A << B) : Datum();
  case Operator::ShiftRight:
    return B < uint64_t{Result.Size} * 8 ? Yield(Left >> B) : Datum();
  case Operator::And:
    return Yield(A & B);
  case Operator::Or:
    return Yield(A | B);
  case Operator::Xor:
    return Yield(A ^ B);
  case Operator::Minimum:
    return Yield(std::min(Left, Right));
  case Operator::Maximum:
    return Yield(std::max(Left, Right));
  default:
    return compare(Op, Left, Right);
  }
}

static Datum applyToReals(Operator Op, ValueType Result, double Left,
                          double Right) {
  switch (Op) {
  case Operator::Add:
    return fromReal(Left + Right, Result);
  case Operator::Subtract:
    return fromReal(Left - Right, Result);
  case Operator::Multiply:
    return fromReal(Left * Right, Result);
  case Operator::Divide:
    return Right != 0 ? fromReal(Left / Right, Result) : Datum();
  case Operator::Minimum:
    return fromReal(std::min(Left, Right), Result);
  case Operator::Maximum:
    return fromReal(std::max(Left, Right), Result);
  default:
    return isComparison(Op) ? compare(Op, Left, Right) : Datum();
  }
}

Datum apply(Operator Op, ValueType Result, ValueType Operands, Datum Left,
            Datum Right) {
  if (Left.Is == Datum::Integer && Right.Is == Datum::Integer &&
      Result.Is != ValueType::Real)
    return Operands.Is == ValueType::Unsigned
               ? applyToIntegers<uint64_t>(Op, Result, Left.Bits, Right.Bits)
               : applyToIntegers<int64_t>(Op, Result, Left.Bits, Right.Bits);
  if (Left.isNumber() && Right.isNumber())
    return applyToReals(Op, Result, Left.toReal(), Right.toReal());
  if (Left.isValue() && Right.isValue())
    return Datum::data(
        mix(mix(Left.Bits, Right.Bits), static_cast<uint64_t>(Op)));
  if (isComparison(Op) && Left.Is == Datum::Pointer &&
      Right.Is == Datum::Pointer && Left.Object == Right.Object)
    return compare(Op, Left.Bits, Right.Bits);
  const Datum Null = Datum::integer(0);
  if (Op >= Operator::Equal && truthOf(Left) && truthOf(Right) &&
      (Left == Null || Right == Null))
    return Datum::integer(Op == Operator::NotEqual);
  return {};
}

bool overflows(Operator Op, ValueType Result, Datum Left, Datum Right) {
  int64_t Exact = 0;
  if (Left.Is != Datum::Integer || Right.Is != Datum::Integer ||
      (Op != Operator::Add && Op != Operator::Multiply))
    return false;
  return (Op == Operator::Add
              ? llvm::AddOverflow(Left.Bits, Right.Bits, Exact)
              : llvm::MulOverflow(Left.Bits, Right.Bits, Exact)) ||
         wrap(Exact, Result) != Exact;
}

std::optional<Datum> calculate(Intrinsic Is, ValueType Result,
                               llvm::ArrayRef<Lanes> Arguments) {
  if (Arguments.empty() || !llvm::all_of(Arguments, [](const Lanes &Each) {
        return Each.isUniform() && Each.any().isNumber();
      }))
    return std::nullopt;
  const double First = Arguments.front().any().toReal();
  const double Last = Arguments.back().any().toReal();
  switch (Is) {
  case Intrinsic::DivideUp:
    return Last > 0 ? fromReal(std::ceil(First / Last), Result) : Datum();
  case Intrinsic::Absolute:
    return fromReal(std::abs(First), Result);
  case Intrinsic::Ceiling:
    return fromReal(std::ceil(First), Result);
  case Intrinsic::Floor:
    return fromReal(std::floor(First), Result);
  case Intrinsic::SquareRoot:
    return fromReal(std::sqrt(First), Result);
  case Intrinsic::Power:
    return fromReal(std::pow(First, Last), Result);
  case Intrinsic::Logarithm2:
    return fromReal(std::log2(First), Result);
  default:
    return std::nullopt;
  }
}

Datum advance(Datum Address, Datum Count, int64_t Bytes) {
  int64_t Distance = 0;
  if (Address.Is == Datum::Data &&
      (Count.Is == Datum::Data || Count.Is == Datum::Integer))
    return Datum::data(mix(Address.Bits, mix(Count.Bits, Bytes)));
  if (Address.Is == Datum::Pointer && Count.Is == Datum::Integer &&
      !llvm::MulOverflow(Count.Bits, Bytes, Distance) &&
      !llvm::AddOverflow(Address.Bits, Distance, Distance) &&
      llvm::isInt<56>(Distance))
    return {Datum::Pointer, Address.Object, Distance};
  // The bits of a stray pointer only tell it from others.
  return Address.isAddress() ? Datum{Datum::Stray, Address.Object,
                                     mix(Address.Bits, mix(Count.Bits, Bytes))}
                             : Datum();
}

} // namespace cudatidy::kernel
