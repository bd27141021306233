#include "matchers/resources/Values.h"
#include "matchers/base/Limits.h"

namespace cudatidy {

ValueId Values::make(const Value &New) {
  assert(New.First < Entries.size() && New.Second < Entries.size());
  const Entry &First = Entries[New.First];
  const Entry &Second = Entries[New.Second];
  Entry Made = {New, std::max(First.Depth, Second.Depth) + 1};
  if (Made.Depth > limits::ValueDepth)
    return NoValue;
  // A fresh value's First only tells which of a callee's it was.
  Made.HasFresh = New.isFresh() || First.HasFresh || Second.HasFresh;
  if (!New.isFresh()) {
    Made.HasInput =
        (New.Kind >= Value::Argument && New.Kind <= Value::InitialDevice) ||
        First.HasInput || Second.HasInput;
    Made.HasLocal =
        New.Kind == Value::Local || First.HasLocal || Second.HasLocal;
  }
  const auto [Known, IsNew] =
      Ids.try_emplace({unsigned(New.Kind) << 8 | unsigned(New.How), New.First,
                       New.Second, New.Amount, New.Name.identity(), New.Site},
                      Entries.size());
  if (IsNew)
    Entries.push_back(Made);
  return Known->second;
}

ValueId Values::untyped(ValueId Id) const {
  while (Entries[Id].Is.Kind == Value::Typed)
    Id = Entries[Id].Is.First;
  return Id;
}

std::optional<int64_t> Values::numberOf(ValueId Id) const {
  const Value &Is = Entries[untyped(Id)].Is;
  return Is.Kind == Value::Number ? std::optional(Is.Amount) : std::nullopt;
}

ValueId Values::bare(ValueId Id) {
  const std::optional<int64_t> Amount = numberOf(Id);
  Id = untyped(Id);
  return Amount                                 ? number(*Amount)
         : Entries[Id].Is.Kind == Value::Inside ? NoValue
                                                : Id;
}

const Origin *Values::originAt(ValueId Address) const {
  const Value &Is = Entries[Address].Is;
  return Is.Kind == Value::Field || Is.Kind == Value::Global
             ? Whole.originOf(Is.Name)
             : nullptr;
}

ValueId Values::rootOf(ValueId Address) const {
  while (Entries[Address].Is.Kind == Value::Field ||
         Entries[Address].Is.Kind == Value::Apply)
    Address = Entries[Address].Is.First;
  return Address;
}

bool Values::mayAlias(ValueId A, ValueId B) const {
  if (A == B || A == NoValue || B == NoValue)
    return true;
  const auto IsVariable = [&](ValueId Id) {
    return Entries[Id].Is.Kind == Value::Local ||
           Entries[Id].Is.Kind == Value::Global;
  };
  if (IsVariable(rootOf(A)) && IsVariable(rootOf(B)) && rootOf(A) != rootOf(B))
    return false;
  // What a library or the heap hands out is no variable.
  const auto IsBuffer = [&](ValueId Id) {
    return Entries[rootOf(Id)].Is.Kind == Value::Buffer;
  };
  if ((IsBuffer(A) && IsVariable(rootOf(B))) ||
      (IsBuffer(B) && IsVariable(rootOf(A))))
    return false;
  const Value &Left = Entries[A].Is;
  const Value &Right = Entries[B].Is;
  if (Left.Kind == Value::Field && Right.Kind == Value::Field)
    return Left.Name == Right.Name;
  if (Left.Kind == Value::Apply && Right.Kind == Value::Apply)
    return Left.First != Right.First || !numberOf(Left.Second) ||
           !numberOf(Right.Second);
  // A member is neither a variable nor an element.
  const auto IsNamed = [&](ValueId Id) {
    return IsVariable(Id) || Entries[Id].Is.Kind == Value::Apply;
  };
  return !(Left.Kind == Value::Field && IsNamed(B)) &&
         !(Right.Kind == Value::Field && IsNamed(A));
}

} // namespace cudatidy
