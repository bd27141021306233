#include "matchers/resources/Binding.h"

namespace cudatidy {

using enum ResourceFact::Property;

Binding::Binding(Values &Table, Memory &Caller, const Node &Call)
    : Table(Table), Caller(Caller) {
  for (const auto [Index, Each] : llvm::enumerate(Call.Accesses))
    if (Each.Kind == Access::Pass) {
      Arguments.resize(std::max<size_t>(Arguments.size(), Each.Position + 1));
      Arguments[Each.Position] = Caller.evaluate(Each.Of, Index);
    }
}

void Binding::letArgumentsEscape() {
  for (const ValueId Argument : Arguments) {
    Caller.escape(Argument);
    if (Table[Table.untyped(Argument)].Kind == Value::Local)
      Caller.invalidate(Argument, /*IsHandle=*/false);
  }
}

ValueId Binding::translate(ValueId Id) {
  if (!Table.hasInput(Id) && !Table.hasFresh(Id) && !Table.hasLocal(Id))
    return Id;
  if (const auto Known = Translated.find(Id); Known != Translated.end())
    return Known->second;
  constexpr int64_t FromCallee = -1;
  Value Inside = Table[Id];
  ValueId Outside = NoValue;
  if (Inside.Kind == Value::Argument &&
      size_t(Inside.Amount) < Arguments.size() &&
      Arguments[Inside.Amount] != NoValue) {
    Outside = Arguments[Inside.Amount];
  } else if (Inside.Kind == Value::Initial) {
    Outside = Caller.load(translate(Inside.First), Inside.Amount != 0,
                          FromCallee, Id);
  } else if (Inside.Kind == Value::InitialDevice) {
    Outside = Caller.device();
  } else if (Inside.isFresh() || Inside.Kind == Value::Argument ||
             Inside.Kind == Value::Local) {
    Outside = Caller.fresh(FromCallee, Id, Table.numberOf(Inside.Second));
  } else {
    const bool KeepsType =
        Inside.Kind == Value::At || Inside.Kind == Value::Typed ||
        Inside.Kind == Value::Buffer || Inside.Kind == Value::Inside;
    const bool HadSecond = Inside.Second != NoValue;
    Inside.First = KeepsType ? translate(Inside.First)
                             : Table.bare(translate(Inside.First));
    Inside.Second = Table.bare(translate(Inside.Second));
    if (KeepsType ||
        (Inside.First != NoValue && HadSecond == (Inside.Second != NoValue)))
      Outside = Table.make(Inside);
  }
  return Translated[Id] = Outside;
}

void Binding::apply(const ResourceFact &Fact) {
  switch (Fact.Is) {
  case Holds:
    return Caller.bind(Fact.Subject, Fact.Object, Fact.IsHandle);
  case Device:
    return Caller.setDevice(Fact.Object);
  case Destroyed:
    return Caller.destroy(Fact.Subject, Fact.Object);
  case Escaped:
    Caller.escape(Caller.objectOf(Holds, Fact.Subject));
    return Caller.escape(Fact.Subject);
  case Live:
  case Described:
  case Capturing:
  case Retyped:
  case Result:
    if (Fact.Subject != NoValue || Fact.Is == Result || Fact.Is == Capturing)
      Caller.add(Fact);
    return;
  case Written:
  case Satisfies:
  case EndedCapture:
  case Named:
  case Lost:
    return;
  }
}

bool Binding::absorb(llvm::ArrayRef<ResourceFact> Inside) {
  // All that the callee was given is read before anything is changed.
  ResourceFacts Facts;
  for (ResourceFact Each : Inside) {
    if (Each.Is == Named || Each.Is == Lost ||
        (Each.Is == Holds && Table.hasLocal(Each.Subject)))
      continue;
    Each.Subject = Table.bare(translate(Each.Subject));
    if (Value Parameter = Table[Each.Object]; Each.Is == Described) {
      Parameter.First = translate(Parameter.First);
      Each.Object = Table.make(Parameter);
    } else {
      Each.Object = translate(Each.Object);
    }
    Facts.push_back(Each);
  }
  for (const ResourceFact &Each : Facts) {
    if (Each.Is != Satisfies || Each.Subject == NoValue)
      continue;
    Value Claim = Table[Each.Object];
    Claim.First = Each.Subject;
    if (!Caller.assume(Table.make(Claim), Claim.Site ? &Claim.test() : nullptr,
                       Each.IsHandle))
      return false;
  }
  for (const ResourceFact &Each : Facts) {
    if (Each.Is == EndedCapture)
      Caller.endCaptures();
    if (Each.Is != Written)
      continue;
    Caller.invalidate(Each.Subject, Each.IsHandle);
    // The callee may have lost track of the address of a variable of ours.
    for (const ValueId Argument : Arguments)
      if (const ValueId Address = Table.untyped(Argument);
          Each.Subject == NoValue && Table[Address].Kind == Value::Local) {
        Caller.escape(Caller.objectOf(Holds, Address));
        Caller.remove(Holds, Address);
      }
  }
  // A variable can name a handle only once that is live.
  for (const bool IsBinding : {false, true})
    for (const ResourceFact &Each : Facts)
      if ((Each.Is == Holds) == IsBinding)
        apply(Each);
  return true;
}

} // namespace cudatidy
