#include "matchers/program/State.h"
#include "llvm/ADT/STLExtras.h"

namespace cudatidy {

std::optional<bool> Fact::decide(Relation Comparison, int64_t Other) const {
  if (Kind == Relation::Equal)
    return holds(Comparison, Number, Other);
  if (Number == Other) {
    // Error codes count up from success.
    const auto Implies = [&](Relation Claim) {
      return Claim == Kind || (From == Failure && Claim == Relation::Greater);
    };
    if (Implies(Comparison) || Implies(opposite(Comparison)))
      return Implies(Comparison);
  }
  if ((Comparison == Relation::Equal || Comparison == Relation::NotEqual) &&
      !holds(Kind, Other, Number))
    return Comparison == Relation::NotEqual;
  return std::nullopt;
}

bool State::remembers() const {
  return llvm::any_of(
      Facts, [](const Fact &Known) { return Known.From != Fact::Plain; });
}

const Fact *State::factOf(Slot Holder) const {
  const Fact *Found = llvm::find_if(
      Facts, [&](const Fact &Known) { return Known.Of == Holder; });
  return Found == Facts.end() ? nullptr : Found;
}

void State::set(Slot Holder, std::optional<Fact> Known) {
  llvm::erase_if(Facts, [&](const Fact &Old) { return Old.Of == Holder; });
  if (!Known || Holder == NoSlot)
    return;
  Known->Of = Holder;
  Facts.insert(llvm::lower_bound(Facts, *Known), *Known);
}

std::optional<Fact> State::evaluate(const Term &Value,
                                    const FlowGraph &Graph) const {
  if (Value.Kind == Relation::Constant)
    return Fact::equalTo(Value.Number);
  std::optional<Fact> Known;
  if (const Fact *Recorded = factOf(Value.Of))
    Known = *Recorded;
  else if (const std::optional<int64_t> Success = Graph.Slots[Value.Of].Success)
    Known = Fact::equalTo(*Success);
  if (!Known)
    return std::nullopt;
  Known->Of = NoSlot;
  if (!Value.isComparison())
    return Known;
  const Fact::Source From = std::min(Known->From, Fact::Derived);
  if (const std::optional<bool> Outcome =
          Known->decide(Value.Kind, Value.Number))
    return Fact::equalTo(*Outcome, From);
  return Fact{.From = From};
}

} // namespace cudatidy
