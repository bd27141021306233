// How an Interpreter reads and writes the objects whose contents it follows.

#include "matchers/kernel/running/Interpreter.h"

namespace cudatidy::kernel {

unsigned Interpreter::objectOf(unsigned Local) {
  unsigned &Object = Frames.back().Locals[Local];
  if (!Object)
    Object = Objects.add({.Key = mix(routine().Loc.Offset, Local),
                          .Born = Steps,
                          .Owners = ActiveCount});
  return Object;
}

Lanes Interpreter::declare(unsigned Local, const Lanes &Initial) {
  const Lanes Address = Datum{Datum::Pointer, objectOf(Local)};
  MemoryObject &Object = Objects.own(Address.any().Object);
  Object.Cells.clear();
  Object.Born = Steps;
  Object.Owners = ActiveCount;
  if (!Initial.is(Datum::Unset) && ActiveCount != 0)
    write(Address, routine().Locals[Local].Type.Size, Initial);
  return Address;
}

bool Interpreter::isFollowed(Datum Address) const {
  return Address.isAddress() && Objects.owns(Address.Object) &&
         (Objects[Address.Object].In == MemoryObject::Private ||
          Budget.FollowsAllMemory);
}

Lanes Interpreter::readObject(Datum Address, ValueType Type) {
  if (Address.Is != Datum::Pointer || Type.Size == 0)
    return {};
  const MemoryObject &Object = Objects[Address.Object];
  Lanes Found = Object.read(Address.Bits, Type.Size);
  if (Type.Is == ValueType::Record && Found.is(Datum::Unknown)) {
    MemoryObject Copy = {.Key = Object.Key,
                         .Cells = Object.copy(Address.Bits, Type.Size)};
    Steps += Copy.Cells.size();
    return Datum{Datum::Record, Objects.add(std::move(Copy))};
  }
  // The bits of a real are not those of its value.
  const bool IsPunned =
      Found.any().isNumber() && Type.Is != ValueType::Record &&
      (Found.any().Is == Datum::Real) != (Type.Is == ValueType::Real);
  return IsPunned ? Lanes() : Found;
}

Lanes Interpreter::read(const Lanes &Address, ValueType Type) {
  Lanes Found =
      Address.isUniform()
          ? readObject(Address.any(), Type)
          : forEach(Address, [&](unsigned Lane) {
              const Datum From = Address[Lane];
              return From.Is == Datum::Pointer && isFollowed(From)
                         ? Objects[From.Object].read(From.Bits, Type.Size)[Lane]
                         : Datum();
            });
  Found.On |= Address.On;
  if (!Address.isUniform())
    for (const Cell &Each : Objects[Address[Active.find_first()].Object].Cells)
      Found.On |= Each.Value.On;
  return Type.Is >= ValueType::Pointer ? narrow(Found) : Found;
}

Lanes Interpreter::narrow(const Lanes &Value) {
  return Value.isUniform() || ActiveCount == Everyone.size()
             ? Value
             : forEach(Value, [&](unsigned Lane) { return Value[Lane]; });
}

void Interpreter::writeCell(unsigned Id, Cell New) {
  MemoryObject &Object = Objects.own(Id);
  Lanes Old = Object.read(New.Offset, New.Size);
  // The threads that are not running keep what they have.
  if (ActiveCount < Object.Owners && !Old.is(Datum::Unset))
    New.Value = blend(Old, New.Value, Uncertainty::None);
  if (Object.Born < Regions.back().Opened)
    Changes.emplace_back(Id, Cell{New.Offset, New.Size, std::move(Old)});
  Object.write(std::move(New));
}

void Interpreter::write(const Lanes &Address, int64_t Bytes,
                        const Lanes &Value) {
  const Datum To = Address.any();
  if (!Address.is(Datum::Pointer)) {
    unsigned Last = 0;
    for (const unsigned Lane : Active.set_bits())
      if (std::exchange(Last, Address[Lane].Object) != Address[Lane].Object)
        forget(
            {Address[Lane].isAddress() ? Datum::Stray : Datum::Unknown, Last},
            0);
    return spend(ActiveCount);
  }
  if (!isFollowed(To) || Bytes == 0)
    return;
  if (!Value.is(Datum::Record)) {
    Cell New = {To.Bits, Bytes,
                Value.any().Is == Datum::Record ? Lanes() : Value};
    New.Value.On |= Address.On;
    return writeCell(To.Object, std::move(New));
  }
  for (Cell Each : Objects[Value.any().Object].Cells) {
    Each.Offset += To.Bits;
    Each.Value.On |= Value.On | Address.On;
    writeCell(To.Object, std::move(Each));
    ++Steps;
  }
}

void Interpreter::forget(Datum Address, int64_t Bytes) {
  if (isFollowed(Address))
    writeCell(Address.Object,
              {Address.Is == Datum::Pointer ? Address.Bits : 0,
               Address.Is == Datum::Pointer && Bytes != 0 ? Bytes : AllBytes,
               leftByCall()});
}

void Interpreter::forgetArguments(InstructionId Call,
                                  llvm::ArrayRef<Lanes> Arguments) {
  llvm::SmallVector<std::pair<Datum, int64_t>, 4> Written;
  for (const auto [Operand, Argument] :
       llvm::zip(operandsOf(Call).drop_front(), Arguments)) {
    const Datum Given = Argument.any();
    // As through the captures of a lambda.
    if (Given.Is == Datum::Record || isFollowed(Given))
      for (const Cell &Each : Objects[Given.Object].Cells)
        if (const Datum Inner = Each.Value.any();
            isFollowed(Inner) &&
            Objects[Inner.Object].In == MemoryObject::Private)
          Written.emplace_back(Inner, 0);
    const Instruction &Passed = routine()[Operand];
    if (Passed.Does == Opcode::Escape && Given.isAddress())
      Written.emplace_back(
          Argument.isUniform() ? Given : Datum{Datum::Stray, Given.Object},
          Passed.Number);
    // A lambda with one capture is just that.
    else if (Passed.Type.Is == ValueType::Record)
      Written.emplace_back(Given, 0);
  }
  for (const auto &[Address, Bytes] : Written)
    forget(Address, Bytes);
}

Lanes Interpreter::merge(const Lanes &Old, const Lanes &New,
                         Uncertainty Assumed) {
  const auto Of = [&](unsigned Lane) {
    const Datum A = Old[Lane];
    const Datum B = New[Lane];
    return A == B || B.Is == Datum::Unset ? A
           : A.Is == Datum::Unset         ? B
                                          : either(A, B, Assumed);
  };
  const bool IsUniform = Old.isUniform() && New.isUniform();
  Lanes Made = IsUniform ? Lanes(Of(0)) : Lanes::of(Everyone, Of);
  spend(IsUniform ? 0 : Everyone.size());
  Made.On = Old.On | New.On;
  return Made;
}

Lanes Interpreter::blend(const Lanes &Old, const Lanes &New,
                         Uncertainty Assumed) {
  Lanes Fresh = Assumed == Uncertainty::None || Old.is(Datum::Unset)
                    ? New
                    : merge(Old, New, Assumed);
  if (ActiveCount == Everyone.size())
    return Fresh;
  Lanes Made = Lanes::of(Everyone, [&](unsigned Lane) {
    return Active[Lane] ? Fresh[Lane] : Old[Lane];
  });
  spend(Everyone.size());
  Made.On = Old.On | New.On;
  return Made;
}

} // namespace cudatidy::kernel
