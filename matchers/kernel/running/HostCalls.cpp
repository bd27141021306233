// What a HostRun makes of the calls that it does not follow.

#include "matchers/kernel/running/Arithmetic.h"
#include "matchers/kernel/running/HostRun.h"

namespace cudatidy::kernel {

static constexpr ValueType Address = {ValueType::Pointer, 8};
static constexpr ValueType Size = {ValueType::Unsigned, 8};
static constexpr ValueType Dim3 = {ValueType::Record, 12};

static Lanes offsetOf(const Lanes &Base, int64_t Bytes) {
  return {advance(Base.any(), Datum::integer(1), Bytes), Base.On};
}

Lanes HostRun::readAt(const Lanes &Base, int64_t Offset, ValueType Type) {
  return Base.is(Datum::Pointer)
             ? settle(read(offsetOf(Base, Offset), Type), Type)
             : Lanes();
}

Lanes HostRun::allocate(InstructionId Id, const Lanes &Count, int64_t Bytes) {
  const CodeSite *Site = siteOf(Id).Site;
  return Datum{Datum::Pointer,
               Objects.add({.In = MemoryObject::Common,
                            .Key = leftByCall().Bits,
                            .Size = {apply(Operator::Multiply, Size, Size,
                                           Count.any(), Datum::integer(Bytes)),
                                     Count.On},
                            .Allocated = Site ? Site->Loc : Location()})};
}

/// A container is taken to hold its elements' address, and then their count.
std::optional<Lanes> HostRun::callContainer(InstructionId Id,
                                            llvm::ArrayRef<Lanes> Arguments) {
  const Instruction &Call = routine()[Id];
  if (Arguments.empty() || !Arguments.front().is(Datum::Pointer))
    return std::nullopt;
  const Lanes &Object = Arguments.front();
  if (Call.detail<Intrinsic>() != Intrinsic::Resizes)
    return Call.detail<Intrinsic>() == Intrinsic::Size
               ? readAt(Object, Address.Size, Size)
               : readAt(Object, 0, Address);
  if (Arguments.size() < 2 || Call.Number == 0 ||
      !routine()[operandsOf(Id)[2]].Type.isInteger())
    return std::nullopt;
  write(Object, Address.Size, allocate(Id, Arguments[1], Call.Number));
  write(offsetOf(Object, Address.Size), Size.Size, Arguments[1]);
  return Lanes();
}

/// One that is asked the same of the same things gives the same answer.
Lanes HostRun::callUnknown(InstructionId Id, const Lanes &Callee,
                           llvm::ArrayRef<Lanes> Arguments) {
  const Instruction &Call = routine()[Id];
  const bool Inspects = Call.detail<Intrinsic>() == Intrinsic::Inspects;
  int64_t Identity = Callee.any().identity();
  bool IsDoubtful = false;
  bool IsTabled = false;
  for (const auto [Operand, Argument] :
       llvm::zip(operandsOf(Id).drop_front(), Arguments)) {
    const Datum Given = Argument.any();
    const ValueType Type = routine()[Operand].Type;
    if (Given.Is == Datum::Pointer) {
      const MemoryObject &Object = Objects[Given.Object];
      const llvm::ArrayRef<Cell> Held = Object.within(Given.Bits, 1);
      Identity = mix(mix(Identity, mix(Object.Key, Given.Bits)),
                     Held.empty() ? 0 : Held.front().Value.any().Bits);
      IsTabled |=
          !Held.empty() && Tabled.contains(Held.front().Value.any().Bits);
    } else {
      Identity = mix(Identity, Given.Bits);
      IsTabled |= Tabled.contains(Given.Bits) ||
                  (Type.Is == ValueType::Record &&
                   routine()[Operand].Does == Opcode::Unknown);
    }
    // It may round a count, unless that is only the number of an axis or the
    // like.
    IsDoubtful |= Given.Is == Datum::Integer &&
                  Type.Is <= ValueType::Unsigned && Given.Bits > 16;
  }
  if (!Inspects &&
      (Call.Type.Is == ValueType::Pointer || !Callee.any().isNumber()))
    Identity = leftByCall().Bits;
  const size_t Before = CallsLeft.size();
  if (!Inspects)
    forgetArguments(Id, Arguments);
  if (IsTabled) {
    Tabled.insert(Identity);
    Tabled.insert_range(llvm::drop_begin(CallsLeft, Before));
  }
  if (IsDoubtful)
    Doubtful.insert(Identity);
  return settle(Datum::data(Identity), Call.Type);
}

Shape HostRun::shapeOf(const Lanes &Triple, bool IsBlock) {
  const ValueType Extent = {ValueType::Unsigned, 4};
  const unsigned Object = Objects.add({.Born = Steps});
  write(Datum{Datum::Pointer, Object}, Dim3.Size, Triple);
  Shape Found;
  std::array<Lanes, 3> Parts;
  for (const auto [Axis, Part] : llvm::enumerate(Parts)) {
    Part = readAt(Datum{Datum::Pointer, Object}, Axis * Extent.Size, Extent);
    Found.Sizes[Axis] = Part.is(Datum::Integer) ? Part.any().Bits : 0;
    Found.On[Axis] = Part.On;
    Found.IsGiven |= derivationOf(Part).Is.has_value();
    Found.From[Axis] = derivationOf(Part).Divides;
  }
  if (IsBlock) {
    prefer(Parts[2], 1);
    const bool IsFlat = Found.Sizes[1] == 1 || derivationOf(Parts[2]).Is;
    prefer(Parts[1], derivationOf(Parts[2]).Is
                         ? 1
                         : Values.Threads / hardware::WarpThreads);
    if (prefer(Parts[0], IsFlat ? Values.Threads : hardware::WarpThreads))
      Made.Divisors &= ~Parts[0].On;
  }
  return Found;
}

void HostRun::launch(InstructionId Id, llvm::ArrayRef<Lanes> Operands) {
  const auto Is = routine()[Id].detail<Intrinsic>();
  const size_t Named = Is == Intrinsic::Launch            ? 0
                       : Is == Intrinsic::LaunchWithArray ? 1
                                                          : 2;
  if (!IsNamed ||
      Operands.size() < (Is == Intrinsic::LaunchWithArray ? 6 : 3) ||
      Operands[Named].any() != Datum{Datum::Function, Made.Kernel})
    return;
  const Routine &Kernel = Code[Made.Kernel];
  const bool HasConfig = Is == Intrinsic::LaunchWithConfig;
  Made.Grid = shapeOf(
      HasConfig ? readAt(Operands[1], 0, Dim3) : Operands[Named + 1], false);
  Made.Block = shapeOf(HasConfig ? readAt(Operands[1], Dim3.Size, Dim3)
                                 : Operands[Named + 2],
                       true);
  Made.SharedBytes = HasConfig
                         ? readAt(Operands[1], int64_t{2} * Dim3.Size, Size)
                         : Operands[Is == Intrinsic::Launch ? 3 : 5];
  const llvm::ArrayRef<Lanes> Rest = Operands.drop_front(HasConfig ? 3 : 4);
  for (unsigned Index = 0; Index != Kernel.Parameters; ++Index) {
    const ValueType Type = Kernel.Locals[Index].Type;
    Made.Arguments.push_back(
        Is == Intrinsic::LaunchWithArray
            ? readAt(
                  readAt(Rest.front(), int64_t{Index} * Address.Size, Address),
                  0, Type)
        : Index >= Rest.size() ? Lanes()
        : HasConfig            ? readAt(Rest[Index], 0, Type)
                               : Rest[Index]);
  }
  // A launch inside a wrapper belongs to the call that names the kernel.
  Made.At = siteOf(Id);
  if (const CallFrame *Naming =
          NamingDepth < Frames.size() ? &Frames[NamingDepth - 1] : nullptr;
      Naming && (*Naming->Code)[Naming->Calling].Site)
    Made.At = {Naming->Id,
               &Naming->Code->Sites[(*Naming->Code)[Naming->Calling].Site]};
  IsLaunched = true;
  halt();
}

Lanes HostRun::callLibrary(InstructionId Id, const Lanes &Callee,
                           llvm::ArrayRef<Lanes> Arguments) {
  switch (routine()[Id].detail<Intrinsic>()) {
  case Intrinsic::Launch:
  case Intrinsic::LaunchWithArray:
  case Intrinsic::LaunchWithConfig: {
    llvm::SmallVector<Lanes, 8> Operands = {Callee};
    llvm::append_range(Operands, Arguments);
    launch(Id, Operands);
    return {};
  }
  case Intrinsic::Allocates:
    if (Arguments.size() < 2)
      break;
    write(Arguments[0], Address.Size, allocate(Id, Arguments[1], 1));
    return {};
  case Intrinsic::Resizes:
  case Intrinsic::Size:
  case Intrinsic::Elements:
    if (const std::optional<Lanes> Result = callContainer(Id, Arguments))
      return *Result;
    break;
  default:
    break;
  }
  return callUnknown(Id, Callee, Arguments);
}

} // namespace cudatidy::kernel
