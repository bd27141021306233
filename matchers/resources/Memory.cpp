#include "matchers/resources/Memory.h"
#include "matchers/base/Limits.h"

namespace cudatidy {

using enum ResourceFact::Property;

llvm::ArrayRef<ResourceFact> Memory::all(Property Is, ValueId Subject) const {
  const auto Less = [](const ResourceFact &A, const ResourceFact &B) {
    return std::tie(A.Is, A.Subject) < std::tie(B.Is, B.Subject);
  };
  const auto [First, Last] =
      std::equal_range(Known.begin(), Known.end(),
                       ResourceFact{.Is = Is, .Subject = Subject}, Less);
  return {First, Last};
}

ValueId Memory::objectOf(Property Is, ValueId Subject) const {
  const llvm::ArrayRef<ResourceFact> Found = all(Is, Subject);
  return Found.empty() ? NoValue : Found.front().Object;
}

ValueId Memory::device() {
  return has(Device) ? objectOf(Device)
                     : Table.make({.Kind = Value::InitialDevice});
}

void Memory::add(ResourceFact New) {
  ResourceFact *Place = llvm::lower_bound(Known, New);
  if (Place == Known.end() || *Place != New)
    Known.insert(Place, New);
}

void Memory::remove(Property Is, ValueId Subject) {
  const llvm::ArrayRef<ResourceFact> Found = all(Is, Subject);
  Known.erase(Found.begin(), Found.end());
}

void Memory::forgetLastRun() {
  const auto IsOld = [&](ValueId Id) {
    return Table.anyFresh(
        Id, [&](ValueId Part) { return Table[Part].Site == &Site; });
  };
  // Without accesses or a call, a node has made nothing.
  if (Site.Accesses.empty() && Site.Kind != Op::Call)
    return llvm::erase_if(
        Known, [](const ResourceFact &Each) { return Each.Is == Lost; });
  const bool LosesDevice = IsOld(objectOf(Device));
  llvm::erase_if(Known, [&](const ResourceFact &Each) {
    return Each.Is == Lost || IsOld(Each.Subject) || IsOld(Each.Object);
  });
  if (LosesDevice)
    setDevice(NoValue);
}

ValueId Memory::fresh(int64_t Tag, ValueId Inner,
                      std::optional<int64_t> Success) {
  return Table.make({.Kind = Success ? Value::Status : Value::Fresh,
                     .First = Inner,
                     .Second = Success ? Table.number(*Success) : NoValue,
                     .Amount = Tag,
                     .Site = &Site});
}

bool Memory::isInMemory(ValueId Address) const {
  return Table[Address].Kind != Value::Local ||
         Table[Address].operand().IsInMemory || has(Escaped, Address);
}

ValueId Memory::load(ValueId Address, bool IsHandle, int64_t Tag,
                     ValueId Inner) {
  Address = Table.bare(Address);
  if (const ValueId Held = objectOf(Holds, Address))
    return Held;
  const bool MayHaveChanged =
      Address == NoValue || Table.hasLocal(Address) ||
      Table.hasFresh(Address) ||
      llvm::any_of(Known, [&](const ResourceFact &Each) {
        return Each.Is == Written && (Each.Subject == Address ||
                                      (Each.IsHandle == IsHandle &&
                                       Table.mayAlias(Each.Subject, Address)));
      });
  if (!MayHaveChanged)
    return Table.make(
        {.Kind = Value::Initial, .First = Address, .Amount = IsHandle});
  Value Loaded = Table[fresh(Tag, Inner)];
  if (const Origin *From = Table.originAt(Address))
    Loaded.Name = From->Holder;
  const ValueId Content = Loaded.isFresh() ? Table.make(Loaded) : NoValue;
  bind(Address, Content, IsHandle);
  return Content;
}

ValueId Memory::evaluate(OperandId Id, unsigned AccessIndex) {
  const Operand &Of = Graph.Operands[Id];
  const auto Part = [&](OperandId Inner) {
    return Table.bare(evaluate(Inner, AccessIndex));
  };
  switch (Of.Kind) {
  case Operand::Unknown:
    return NoValue;
  case Operand::Number:
    return Table.make({.Kind = Value::Number, .Amount = Of.Value, .Site = &Of});
  case Operand::Unset:
    return Table.make({.Kind = Value::Unset, .Site = &Of});
  case Operand::Local:
    return Table.make({.Kind = Value::Local, .Site = &Of});
  case Operand::Global:
    return Table.make(
        {.Kind = Value::Global, .Amount = int64_t(Of.In), .Name = Of.Name});
  case Operand::Buffer:
    return Table.make({.Kind = Value::Buffer,
                       .First = Part(Of.First),
                       .Second = fresh(int64_t(AccessIndex) << 32 | Id),
                       .Site = &Of});
  case Operand::Inside: {
    const ValueId Whole = Table.untyped(evaluate(Of.First, AccessIndex));
    return Whole == NoValue || Table[Whole].Kind == Value::Inside
               ? Whole
               : Table.make({.Kind = Value::Inside, .First = Whole});
  }
  case Operand::This:
    return Table.make({.Kind = Value::Argument});
  case Operand::Typed:
    return Table.make({.Kind = Value::Typed,
                       .First = Table.untyped(evaluate(Of.First, AccessIndex)),
                       .Site = &Of});
  case Operand::Load: {
    const ValueId Address = Part(Of.First);
    const ValueId Content =
        load(Address, Of.IsHandle, int64_t(AccessIndex) << 32 | Id);
    if (Graph.Operands[Of.First].IsCopied)
      escape(Content);
    return Content;
  }
  case Operand::Field:
  case Operand::Apply:
  case Operand::Compare:
    break;
  }
  const ValueId First = Part(Of.First);
  const ValueId Second = Part(Of.Second);
  if (First == NoValue || (Of.Kind == Operand::Apply && Second == NoValue))
    return NoValue;
  if (Of.Kind == Operand::Compare)
    return Table.make({.Kind = Value::Compare,
                       .How = Of.How,
                       .First = First,
                       .Amount = Of.Value});
  return Table.make(
      {.Kind = Of.Kind == Operand::Field ? Value::Field : Value::Apply,
       .First = First,
       .Second = Second,
       .Name = Of.Name});
}

void Memory::escape(ValueId Kept) {
  Kept = Table.untyped(Kept);
  // Only a leak, a descriptor's type and a variable's content depend on this.
  const bool IsVariable =
      Table[Kept].Kind == Value::Local && !Table[Kept].operand().IsInMemory;
  if (has(Live, Kept) || IsVariable || Table[Kept].Kind == Value::Argument ||
      (Table[Kept].Kind == Value::Initial && Table[Kept].Amount != 0))
    add({.Is = Escaped, .Subject = Kept});
}

void Memory::invalidate(ValueId Address, bool IsHandle) {
  Address = Table.bare(Address);
  if (Table[Address].Kind == Value::Local && !isInMemory(Address))
    return remove(Holds, Address);

  for (const ResourceFact &Each : ResourceFacts(Known)) {
    const bool IsPart = Table[Address].Kind == Value::Local &&
                        Table.rootOf(Each.Subject) == Address;
    if (Each.Is == Holds &&
        (Each.Subject == Address || IsPart ||
         (Each.IsHandle == IsHandle && isInMemory(Each.Subject) &&
          Table.mayAlias(Each.Subject, Address)))) {
      escape(Each.Object);
      remove(Holds, Each.Subject);
    }
  }
  if (Table[Table.rootOf(Address)].Kind == Value::Local ||
      llvm::is_contained(Known, ResourceFact{Written, IsHandle}))
    return;
  // An address that a caller cannot name stands for any such member.
  if (Table.hasFresh(Address) || Table.hasLocal(Address))
    Address =
        Table[Address].Kind == Value::Field
            ? Table.make({.Kind = Value::Field, .Name = Table[Address].Name})
            : NoValue;
  if (Address == NoValue)
    llvm::erase_if(Known, [&](const ResourceFact &Each) {
      return Each.Is == Written && Each.IsHandle == IsHandle;
    });
  add({Written, IsHandle, Address});
}

void Memory::bind(ValueId Address, ValueId Content, bool IsHandle) {
  Address = Table.bare(Address);
  const ValueId Handle = Table.untyped(Content);
  const bool IsVariable = Table[Address].Kind == Value::Local;
  // An address that rests on a fresh value is forgotten along with that.
  if (Address == NoValue || Table.hasFresh(Address) ||
      (IsVariable && Table[Address].operand().IsCopied) ||
      (Table[Handle].Kind == Value::Argument && isInMemory(Address)))
    escape(Content);
  if (Address == NoValue || Content == NoValue)
    return;
  remove(Holds, Address);
  add({Holds, IsHandle, Address, Content});
  if (IsVariable && !Table[Address].operand().Name.empty() &&
      has(Live, Handle) && !has(Named, Handle))
    add({.Is = Named, .Subject = Handle, .Object = Address});
}

void Memory::clobber(bool IncludesHandles) {
  invalidate(NoValue, false);
  if (IncludesHandles)
    invalidate(NoValue, true);
}

void Memory::destroy(ValueId Handle, ValueId Where) {
  Handle = Table.bare(Handle);
  // Destroying null does nothing.
  if (Handle == NoValue || Table.numberOf(Handle) ||
      Table[Handle].Kind == Value::Unset || has(Destroyed, Handle))
    return;
  for (const Property Is : {Live, Named, Described})
    remove(Is, Handle);
  add({.Is = Destroyed, .Subject = Handle, .Object = Where});
}

void Memory::setDevice(ValueId Selected) {
  remove(Device);
  if (Table[Selected].Kind != Value::InitialDevice)
    add({.Is = Device, .Object = Selected});
}

void Memory::endCaptures() {
  llvm::erase_if(Known,
                 [](const ResourceFact &Each) { return Each.Is == Capturing; });
  add({EndedCapture});
}

Value simplified(const Values &Table, ValueId Condition) {
  Value Test = Table[Condition];
  assert(Test.Kind == Value::Compare);
  const Value Inner = Table[Table.untyped(Test.First)];
  if (Inner.Kind == Value::Number)
    return {.Kind = Value::Number,
            .Amount = holds(Test.How, Inner.Amount, Test.Amount)};
  if (Inner.Kind != Value::Compare)
    return Test;
  // A comparison is 0 or 1.
  const bool IfTrue = holds(Test.How, 1, Test.Amount);
  if (IfTrue == holds(Test.How, 0, Test.Amount))
    return {.Kind = Value::Number, .Amount = IfTrue};
  Test = simplified(Table, Table.untyped(Test.First));
  if (!IfTrue && Test.Kind == Value::Number)
    Test.Amount = !Test.Amount;
  else if (!IfTrue)
    Test.How = opposite(Test.How);
  return Test;
}

std::optional<bool> Memory::decide(ValueId Subject, Relation How,
                                   int64_t Number) const {
  Subject = Table.untyped(Subject);
  if (const std::optional<int64_t> Amount = Table.numberOf(Subject))
    return holds(How, *Amount, Number);
  const Value::Sort Root = Table[Table.rootOf(Subject)].Kind;
  if (has(Live, Subject) || Root == Value::Local || Root == Value::Global)
    if (const auto Outcome =
            cudatidy::decide(Relation::NotEqual, 0, How, Number))
      return Outcome;
  for (const ResourceFact &Each : all(Satisfies, Subject))
    if (const auto Outcome = cudatidy::decide(
            Table[Each.Object].How, Table[Each.Object].Amount, How, Number))
      return Outcome;
  return std::nullopt;
}

bool Memory::assume(ValueId Condition, const Access *Test, bool IsOnHandle,
                    OperandId Tested) {
  if (Condition == NoValue)
    return true;
  const Value Claim = simplified(Table, Condition);
  if (Claim.Kind == Value::Number)
    return Claim.Amount != 0;
  if (const std::optional<bool> Outcome =
          decide(Claim.First, Claim.How, Claim.Amount))
    return *Outcome;
  const ValueId Subject = Table.bare(Claim.First);
  if (Claim.How == Relation::Equal)
    remove(Satisfies, Subject);
  if (Subject != NoValue &&
      all(Satisfies, Subject).size() < limits::ExcludedValues)
    add({Satisfies, IsOnHandle, Subject,
         Table.make(
             {.Kind = Value::Compare,
              .How = Claim.How,
              .Second = Tested == NoOperand ? NoValue : Table.number(Tested),
              .Amount = Claim.Amount,
              .Site = Test})});
  return true;
}

} // namespace cudatidy
