#include "matchers/summary/Facts.h"
#include "matchers/base/Limits.h"

namespace cudatidy {

std::optional<bool> Fact::decide(Relation Comparison, int64_t Other) const {
  // Error codes count up from success.
  if (From == Failed && Kind == Relation::NotEqual && Number == Other &&
      (Comparison == Relation::Greater || Comparison == Relation::AtMost))
    return Comparison == Relation::Greater;
  return cudatidy::decide(Kind, Number, Comparison, Other);
}

const Fact *factOf(llvm::ArrayRef<Fact> All, Slot Holder) {
  const Fact *Found =
      llvm::find_if(All, [&](const Fact &Known) { return Known.Of == Holder; });
  return Found == All.end() ? nullptr : Found;
}

static void insert(Facts &All, const Fact &New) {
  Fact *Place = llvm::lower_bound(All, New);
  if (Place == All.end() || *Place != New)
    All.insert(Place, New);
}

void setFact(Facts &All, Slot Holder, std::optional<Fact> Known) {
  llvm::erase_if(All, [&](const Fact &Old) { return Old.Of == Holder; });
  if (!Known || Holder == NoSlot)
    return;
  Known->Of = Holder;
  insert(All, *Known);
}

void learn(Facts &All, const Term &Condition, const FlowGraph &Graph) {
  assert(Condition.isComparison());
  const Fact New = {.Of = Condition.Of,
                    .Kind = Condition.Kind,
                    .Holds = Graph.Slots[Condition.Of].Escapes ? Fact::Presumed
                                                               : Fact::Certain,
                    .Number = Condition.Number};
  unsigned Others = 0;
  for (const Fact &Old : All) {
    if (Old.Of != New.Of)
      continue;
    assert(!Old.dependsOnFailure() && "a failure's fact stands alone");
    if (Old.decide(New.Kind, New.Number) == true)
      return;
    ++Others;
  }
  // What the new fact implies or contradicts goes.
  llvm::erase_if(All, [&](const Fact &Old) {
    return Old.Of == New.Of &&
           (New.Kind == Relation::Equal || (Old.Kind != Relation::Unknown &&
                                            New.decide(Old.Kind, Old.Number)));
  });
  if (Others >= limits::ExcludedValues && New.Kind == Relation::NotEqual)
    insert(All, {.Of = New.Of, .Holds = Fact::Forgotten});
  else
    insert(All, New);
}

void presumeEscaping(Facts &All, const FlowGraph &Graph) {
  for (Fact &Known : All)
    if (!Known.dependsOnFailure() && Graph.Slots[Known.Of].Escapes)
      Known.Holds = std::max(Known.Holds, Fact::Presumed);
  // A status that other code can reach is taken for a success again.
  llvm::erase_if(All, [&](const Fact &Known) {
    return Known.Holds == Fact::Presumed && Graph.Slots[Known.Of].Success;
  });
}

void forgetEscaping(Facts &All, const FlowGraph &Graph) {
  llvm::erase_if(All, [&](const Fact &Known) {
    return !Known.dependsOnFailure() && Graph.Slots[Known.Of].Escapes;
  });
}

std::optional<Fact> evaluate(llvm::ArrayRef<Fact> All, const Term &Value,
                             const FlowGraph &Graph) {
  if (Value.Kind == Relation::Constant)
    return Fact::equalTo(Value.Number);
  const Fact *First = factOf(All, Value.Of);
  const std::optional<int64_t> Success = Graph.Slots[Value.Of].Success;
  if (!First && !Success)
    return std::nullopt;
  const Fact Usual = Fact::equalTo(Success.value_or(0));
  const llvm::ArrayRef<Fact> Known =
      First
          ? llvm::ArrayRef(First, All.end()).take_while([&](const Fact &Each) {
              return Each.Of == Value.Of;
            })
          : Usual;
  Fact Result = Known.front();
  Result.Of = NoSlot;
  if (!Value.isComparison())
    return Result;
  const Fact::Source From = std::min(Result.From, Fact::Derived);
  for (const Fact &Each : Known)
    if (const std::optional<bool> Outcome =
            Each.decide(Value.Kind, Value.Number))
      return Fact{.Kind = Relation::Equal,
                  .From = From,
                  .Holds = Each.Holds,
                  .Number = *Outcome};
  return Fact{.From = From,
              .Holds = Result.Holds == Fact::Forgotten ? Fact::Forgotten
                                                       : Fact::Certain};
}

static void pass(const Node &N, Facts &Known, const FlowGraph &Graph) {
  if (N.Kind == Op::Assume && N.Value.isComparison())
    learn(Known, N.Value, Graph);
  else if (N.Kind == Op::Call)
    presumeEscaping(Known, Graph);
  else if (N.Kind == Op::RepeatLoop)
    forgetEscaping(Known, Graph);
  if (N.Target == NoSlot)
    return;
  const bool IsSet = N.Kind == Op::Assign && N.Value.Kind == Relation::Constant;
  setFact(Known, N.Target,
          IsSet ? std::optional(Fact::equalTo(N.Value.Number)) : std::nullopt);
}

/// Keeps in Known what Other implies, and returns whether that changed it.
static bool keepCommon(Facts &Known, const Facts &Other) {
  Facts Common;
  for (const Fact &Mine : Known)
    for (const Fact &Theirs : Other) {
      if (Mine.Of != Theirs.Of)
        continue;
      // The weaker of two holds on both paths.
      const auto Implies = [](const Fact &A, const Fact &B) {
        return A == B || (B.Kind != Relation::Unknown &&
                          A.decide(B.Kind, B.Number) == true);
      };
      if (!Implies(Theirs, Mine) && !Implies(Mine, Theirs))
        continue;
      Fact Weaker = Implies(Theirs, Mine) ? Mine : Theirs;
      Weaker.Holds = std::max(Mine.Holds, Theirs.Holds);
      insert(Common, Weaker);
    }
  return std::exchange(Known, Common) != Common;
}

std::vector<Facts>
factsOnEveryPath(const FlowGraph &Graph, const Facts &OnEntry,
                 llvm::function_ref<bool(NodeId, Slot)> IsRelevant) {
  std::vector<Facts> Before(Graph.Nodes.size());
  Before.front() = OnEntry;
  // Nothing is known where an exception arrives.
  llvm::BitVector Reached(Before.size());
  Reached.set(0);
  for (const Node &N : Graph.Nodes)
    if (N.Unwind && !N.is(Detail::Assertion))
      Reached.set(*N.Unwind);
  // Nodes are numbered roughly in the order in which they run.
  for (llvm::BitVector Changed = Reached; Changed.any();)
    for (const NodeId Id : Changed.set_bits()) {
      Changed.reset(Id);
      Facts After = Before[Id];
      pass(Graph.Nodes[Id], After, Graph);
      for (const NodeId Next : Graph.Nodes[Id].Next) {
        if (Reached.test(Next)) {
          if (!Before[Next].empty() && keepCommon(Before[Next], After))
            Changed.set(Next);
          continue;
        }
        llvm::copy_if(
            After, std::back_inserter(Before[Next]),
            [&](const Fact &Known) { return IsRelevant(Next, Known.Of); });
        Reached.set(Next);
        Changed.set(Next);
      }
    }
  return Before;
}

} // namespace cudatidy
