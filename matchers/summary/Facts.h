// What is known of the values in a function's slots.

#ifndef CUDA_TIDY_MATCHERS_SUMMARY_FACTS_H
#define CUDA_TIDY_MATCHERS_SUMMARY_FACTS_H

#include "matchers/summary/Graph.h"

namespace cudatidy {

/// That a value stands in some relation to a number.
struct Fact {
  static constexpr unsigned UsualCount = 4;

  enum Source : uint8_t {
    Plain,
    /// It is what it is because of a failure, like a flag set by a handler.
    Derived,
    /// It is the status of the failure.
    Failed,
  };
  enum Standing : uint8_t {
    Certain,
    /// Other code can reach the slot, and is not known to have changed it.
    Presumed,
    /// Something was known, and a limit took it.
    Forgotten,
  };

  Slot Of = NoSlot;
  Relation Kind = Relation::Unknown;
  Source From = Plain;
  Standing Holds = Certain;
  int64_t Number = 0;

  static Fact equalTo(int64_t Number, Source From = Plain) {
    return {.Kind = Relation::Equal, .From = From, .Number = Number};
  }
  static Fact failureOf(const SlotInfo &Status) {
    return {.Kind =
                Status.FailsBelowSuccess ? Relation::Less : Relation::NotEqual,
            .From = Failed,
            .Number = Status.Success.value_or(0)};
  }
  bool dependsOnFailure() const { return From != Plain; }
  /// The outcome of comparing the value, if this fact settles it.
  std::optional<bool> decide(Relation Comparison, int64_t Other) const;
  auto operator<=>(const Fact &) const = default;
};

/// Sorted. A slot has one fact, or else bounds and excluded values, which are
/// all Plain. A status that has none is a success.
using Facts = llvm::SmallVector<Fact, Fact::UsualCount>;

/// The slot's first fact, or null.
const Fact *factOf(llvm::ArrayRef<Fact> All, Slot Holder);
/// Replaces all that is known of the slot.
void setFact(Facts &All, Slot Holder, std::optional<Fact> Known);
/// Adds that Condition, a comparison, is true.
void learn(Facts &All, const Term &Condition, const FlowGraph &Graph);
/// A call may change any variable that it can reach.
void presumeEscaping(Facts &All, const FlowGraph &Graph);
/// A loop may be waiting for other code to change such a variable.
void forgetEscaping(Facts &All, const FlowGraph &Graph);
/// A comparison gives a fact that it equals 0 or 1, or one of no Kind.
std::optional<Fact> evaluate(llvm::ArrayRef<Fact> All, const Term &Value,
                             const FlowGraph &Graph);

/// For each node, what every path to it has tested or assigned, however far
/// back. So `if (n > 0) launch; ... if (n > 0) check;` is understood.
std::vector<Facts>
factsOnEveryPath(const FlowGraph &Graph, const Facts &OnEntry,
                 llvm::function_ref<bool(NodeId, Slot)> IsRelevant);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_SUMMARY_FACTS_H
