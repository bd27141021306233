#include "matchers/kernel/running/BlockRun.h"
#include "matchers/kernel/running/Arithmetic.h"

namespace cudatidy::kernel {

/// Among the regions: the first is around the kernel.
static constexpr size_t KernelRegion = 1;

BlockRun::BlockRun(const LinkedCode &Code, const KernelLaunch &Launch,
                   const Extents &Index,
                   llvm::ArrayRef<std::unique_ptr<Watcher>> Watchers,
                   const Amendment *Added)
    : Interpreter(Code, &Launch.Objects, Launch.Block.volume(),
                  limits::BlockRun),
      Launch(Launch), Index(Index), Watchers(Watchers), Added(Added) {}

void BlockRun::runKernel() {
  for (const auto &Each : Watchers) {
    Each->Block = this;
    Each->startBlock();
  }
  follow(Launch.Kernel, Launch.Arguments);
  for (const auto &Each : Watchers)
    Each->Block = nullptr;
}

Lanes BlockRun::kernelLocal(unsigned Local) const {
  const unsigned Object = Frames.front().Locals[Local];
  return Object ? Objects[Object].read(
                      0, Frames.front().Code->Locals[Local].Type.Size)
                : Lanes();
}

bool BlockRun::areAllRunning() const {
  Mask Covered = Active;
  return (Covered |= Regions[KernelRegion].Waiting).all();
}

Lanes BlockRun::runCoordinate(Coordinate Of, unsigned Axis) {
  const auto With = [](Dependencies On, unsigned More) { return On.set(More); };
  switch (Of) {
  case Coordinate::BlockDim:
    return {Datum::integer(Launch.Block.Sizes[Axis]), Launch.Block.On[Axis]};
  case Coordinate::GridDim:
    return {Datum::integer(Launch.Grid.Sizes[Axis]),
            With(Launch.Grid.On[Axis], OnGridDim)};
  case Coordinate::BlockIdx:
    HasReadBlockIdx = true;
    return {Datum::integer(Index[Axis]),
            With(Launch.Grid.On[Axis], OnBlockIdx + Axis)};
  case Coordinate::ThreadIdx:
    break;
  }
  if (!ThreadIdx[Axis]) {
    ThreadIdx[Axis] = Lanes::of(Everyone, [&](unsigned Lane) {
      return Datum::integer(Launch.Block.indexOf(Lane)[Axis]);
    });
    ThreadIdx[Axis]->On = With(Launch.Block.On[Axis], OnThreadIdx);
  }
  return *ThreadIdx[Axis];
}

Lanes BlockRun::runStatic(InstructionId Id) {
  const StaticVariable &Variable = routine().Statics[routine()[Id].Number];
  const bool IsDynamic = Variable.In == StaticVariable::DynamicShared;
  const void *Key = IsDynamic ? this : Variable.Key.identity();
  if (const unsigned Known = Statics.lookup(Key))
    return Datum{Datum::Pointer, Known};
  const bool IsConstant = !operandsOf(Id).empty();
  const Lanes Address = Datum{
      Datum::Pointer,
      Statics[Key] = Objects.add(
          {.In = IsDynamic ? MemoryObject::DynamicShared
                 : Variable.In == StaticVariable::Shared ? MemoryObject::Shared
                 : IsConstant                            ? MemoryObject::Private
                                                         : MemoryObject::Common,
           .Key = mix(Statics.size(), 2),
           .Size = IsDynamic            ? Launch.SharedBytes
                   : Variable.Size != 0 ? Datum::integer(Variable.Size)
                                        : Datum(),
           .Name = Variable.Name})};
  if (IsConstant)
    write(Address, Variable.Size, run(operandsOf(Id).front()));
  return Address;
}

Lanes BlockRun::runLeaf(InstructionId Id) {
  const Instruction &Leaf = routine()[Id];
  switch (Leaf.Does) {
  case Opcode::Coordinate:
    return runCoordinate(Leaf.detail<Coordinate>(), Leaf.Number);
  case Opcode::Static:
    return runStatic(Id);
  case Opcode::Function:
    if (const std::optional<RoutineId> Named =
            Code.resolve({Frames.back().Id, Id}))
      return Datum{Datum::Function, *Named};
    return {};
  case Opcode::Vanish:
    halt();
    return {};
  case Opcode::Abort:
    if (guards().Assumed == Uncertainty::None) {
      HasFailedAssertion = true;
      halt();
    }
    dropActive();
    return {};
  case Opcode::LostAssertion:
    HasFailedAssertion = true;
    return {};
  default: {
    llvm::SmallVector<Lanes, 2> Operands;
    for (const InstructionId Operand : operandsOf(Id))
      Operands.push_back(run(Operand));
    return Operands.empty() ? Lanes() : derive(0, Leaf.Type, Operands);
  }
  }
}

Lanes BlockRun::derive(int64_t Identity, ValueType Type,
                       llvm::ArrayRef<Lanes> Operands) {
  if (Type.Is == ValueType::Void || Type.Is == ValueType::Pointer)
    return {};
  return forEach(Operands, [&](unsigned Lane) {
    // An integer that follows from numbers is one particular number.
    bool IsData = !Type.isInteger();
    int64_t Mixed = Identity;
    for (const Lanes &Each : Operands) {
      if (!Each[Lane].isValue())
        return Datum();
      IsData |= Each[Lane].Is == Datum::Data;
      Mixed = mix(Mixed, Each[Lane].Bits);
    }
    return IsData ? Datum::data(Mixed) : Datum();
  });
}

Datum BlockRun::either(Datum Old, Datum New, Uncertainty Assumed) {
  if (Old.isAddress() && New.isAddress() && Old.Object == New.Object)
    return {Datum::Stray, Old.Object, mix(Old.Bits, New.Bits)};

  const bool IsData = Assumed != Uncertainty::Unknown ||
                      Old.Is == Datum::Data || New.Is == Datum::Data;
  return IsData && Old.isValue() && New.isValue()
             ? Datum::data(mix(Old.Bits, New.Bits))
             : Datum();
}

void BlockRun::calculated(const Instruction &Made,
                          llvm::ArrayRef<Lanes> Operands, Lanes &Result) {
  if (Made.Does != Opcode::Binary ||
      (!isOnBlockIdx(Result.On) && !Result.On[OnGridDim]))
    return;
  if (const auto Op = Made.detail<Operator>();
      Op >= Operator::Divide && Op != Operator::ShiftLeft)
    Result.On.set(OnFolding);
  for (const auto &Each : Watchers)
    Each->calculated(
        Made, Operands.front(), Operands.back(),
        {Frames.back().Id, Made.Site ? &routine().Sites[Made.Site] : nullptr});
}

Lanes BlockRun::recognise(Lanes Value, ValueType Type) {
  if (!Value.is(Datum::Data) ||
      (Type.Is != ValueType::Pointer && !Type.isInteger()))
    return Value;
  const int64_t Identity = Value.any().Bits;
  const auto &Known = Type.isInteger() ? Launch.Inputs : Launch.Pointers;
  if (const auto Found = Known.find(Identity); Found != Known.end())
    return {Found->second.any(), Found->second.On | Value.On};
  if (Type.isInteger())
    return Value;
  unsigned &Object = Pointees[Identity];
  if (!Object)
    Object = Objects.add({.In = MemoryObject::Common, .Key = mix(Identity, 1)});
  return {{Datum::Pointer, Object}, Value.On};
}

Lanes BlockRun::access(InstructionId Id, MemoryAccess::Kind Does,
                       const Lanes &Address, int64_t Bytes,
                       const Lanes &Value) {
  const Instruction *Place =
      &routine()[routine()[Id].Does == Opcode::Call ? operandsOf(Id)[1]
                                                    : operandsOf(Id).back()];
  while ((Place->Does == Opcode::Offset && Place->Count == 1) ||
         Place->Does == Opcode::Escape)
    Place = &routine()[routine().operandsOf(*Place).front()];
  if (const SiteRef At = siteOf(Id);
      At.Site && Bytes != 0 && guards().Assumed != Uncertainty::Unknown) {
    for (const auto &Each : Watchers)
      Each->accessed(
          {Does, Active, Address, Bytes,
           Place->Does == Opcode::Offset ? std::abs(Place->Number) : Bytes,
           Value, At});
    spend(ActiveCount);
  }
  HasWorked |= isOnBlockIdx(Address.On);
  if (Does == MemoryAccess::Atomic)
    LastPoll = Steps;
  if (Does != MemoryAccess::Read)
    return {};
  Lanes Loaded = forEach(Address, [&](unsigned Lane) {
    const Datum From = Address[Lane];
    // Which element a stray pointer reads is not known, nor if two read the
    // same.
    return From.Is == Datum::Pointer || From.Is == Datum::Data
               ? Datum::data(mix(From.identity(), Waits))
           : From.Is == Datum::Stray
               ? Datum::data(mix(From.identity(), Waits + 1))
               : Datum();
  });
  Loaded.On.reset();
  return Loaded;
}

Lanes BlockRun::runLoad(InstructionId Id, const Lanes &Address) {
  const ValueType Type = routine()[Id].Type;
  if (isFollowed(Address.isUniform() ? Address.any()
                                     : Address[Active.find_first()]))
    return recognise(read(Address, Type), Type);
  return access(Id, MemoryAccess::Read, Address, Type.Size);
}

void BlockRun::runStore(InstructionId Id, const Lanes &Address,
                        const Lanes &Value) {
  if (isFollowed(Address.isUniform() ? Address.any()
                                     : Address[Active.find_first()]))
    write(Address, routine()[Id].Number, Value);
  else
    access(Id, MemoryAccess::Write, Address, routine()[Id].Number, Value);
}

void BlockRun::wait(SiteRef Barrier) {
  Waits += 2;
  for (const auto &Each : Watchers)
    Each->arrived(Barrier);
}

void BlockRun::runStatement(InstructionId Id) {
  if (const CodeSite &Site = routine().Sites[routine()[Id].Site];
      Added && Added->Before == Site.Loc) {
    if (Added->Stops.empty())
      wait({Frames.back().Id, &Site});
    Mask Rest = Active;
    for (const SurplusAxis &Each : Added->Stops) {
      const Lanes Count = kernelLocal(Each.Count);
      for (const unsigned Lane : Active.set_bits())
        if (!Count.is(Datum::Integer) ||
            positionOf(Lane, Each.Axis) >= Count.any().Bits)
          Rest.reset(Lane);
    }
    HasStoppedThreads |= Rest != Active;
    setActive(Rest);
  }
  Statements.push_back(Id);
  run(operandsOf(Id).front());
  Statements.pop_back();
}

/// In CUB's reductions and scans the warps leave their parts in the storage,
/// wait, and read those of the others.
void BlockRun::useStorage(InstructionId Id, const Lanes &Object) {
  const Lanes Storage = isFollowed(Object.any())
                            ? read(Object, {ValueType::Pointer, 8})
                            : Lanes();
  const SiteRef At = siteOf(Id);
  if (!Storage.is(Datum::Pointer) || !At.Site ||
      ActiveCount != Everyone.size() || ActiveCount <= hardware::WarpThreads ||
      guards().Assumed == Uncertainty::Unknown)
    return wait({});
  const auto Use = [&](MemoryAccess::Kind Does, unsigned Lane) {
    Mask One(Everyone.size());
    One.set(Lane);
    for (const auto &Each : Watchers)
      Each->accessed({Does, One, Storage, 1, 1, {}, At});
  };
  Use(MemoryAccess::Write, hardware::WarpThreads);
  wait(At);
  Use(MemoryAccess::Read, 0);
}

Lanes BlockRun::callLibrary(InstructionId Id, const Lanes &Callee,
                            llvm::ArrayRef<Lanes> Arguments) {
  const Instruction &Call = routine()[Id];
  const auto Is = Call.detail<Intrinsic>();
  const bool IsOnVariable =
      !Arguments.empty() && isFollowed(Arguments.front()[Active.find_first()]);
  if (Is >= Intrinsic::Reads && Is <= Intrinsic::Atomic && !Arguments.empty() &&
      !IsOnVariable)
    return access(
        Id,
        static_cast<MemoryAccess::Kind>(static_cast<int>(Is) -
                                        static_cast<int>(Intrinsic::Reads)),
        Arguments.front(), Call.Number, Arguments.back());
  if (Is == Intrinsic::KeepsStorage && Arguments.size() == 2) {
    write(Arguments.front(), 8, Arguments.back());
    return {};
  }
  if (Is == Intrinsic::BlockCollective && !Arguments.empty())
    useStorage(Id, Arguments.front());
  else if (Is == Intrinsic::Barrier || Is == Intrinsic::MayWait ||
           Is == Intrinsic::None)
    wait(Is == Intrinsic::Barrier ? siteOf(Id) : SiteRef());
  if (Is != Intrinsic::Inspects)
    forgetArguments(Id, Arguments);
  if (Is == Intrinsic::Barrier)
    return Datum::data(mix(Steps, 3));
  if (Is == Intrinsic::None || Is == Intrinsic::MayWait || Arguments.empty() ||
      !Callee.is(Datum::Integer))
    return {};
  // A shuffle or a vote may give all threads one integer.
  if (Is == Intrinsic::WarpCollective || Is == Intrinsic::BlockCollective)
    return Call.Type.isInteger() ? Lanes() : Datum::data(mix(Steps, 4));
  return derive(Callee.any().Bits, Call.Type, Arguments);
}

} // namespace cudatidy::kernel
