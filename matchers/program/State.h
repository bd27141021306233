// A point in a run in which at most one call or launch has failed.

#ifndef CUDA_TIDY_MATCHERS_PROGRAM_STATE_H
#define CUDA_TIDY_MATCHERS_PROGRAM_STATE_H

#include "matchers/program/Program.h"
#include "llvm/ADT/SmallVector.h"

namespace cudatidy {

/// What is known of a value: that it stands in some relation to a number.
struct Fact {
  enum Source : uint8_t {
    Plain,
    /// It is what it is because of the failure, like a flag set by a handler.
    Derived,
    /// It is the status of the failure.
    Failure,
  };

  Slot Of = NoSlot;
  Relation Kind = Relation::Unknown;
  Source From = Plain;
  int64_t Number = 0;

  static Fact equalTo(int64_t Number, Source From = Plain) {
    return {NoSlot, Relation::Equal, From, Number};
  }
  static Fact failure(int64_t Success) {
    return {NoSlot, Relation::NotEqual, Failure, Success};
  }
  /// The outcome of comparing the value, if this fact settles it.
  std::optional<bool> decide(Relation Comparison, int64_t Other) const;

  auto operator<=>(const Fact &) const = default;
};

/// What has happened since the failure.
enum class Mark : uint16_t {
  None = 0,
  /// It is the runtime's last error.
  Pending = 1 << 0,
  /// The program has examined the last error, or has thrown.
  Seen = 1 << 1,
  /// The program has branched on it.
  Handled = 1 << 2,
  /// The program has printed something because of it.
  Printed = 1 << 3,
  /// The program has gone on to other CUDA work.
  MovedOn = 1 << 4,
  /// It has been noted somewhere that is not followed, such as a member.
  Published = 1 << 5,
  /// The path may be one that no run takes.
  Uncertain = 1 << 6,
  /// An exception is leaving the node.
  Unwinding = 1 << 7,
  /// The function was called after the failure. Its return is dealt with at
  /// that call, and does not lead to all of its callers.
  Entered = 1 << 8,
  /// Some function on the way here was called from a failure's handler.
  FromHandler = 1 << 9,
  /// Printed and MovedOn are recorded whether or not anything has failed.
  Watched = 1 << 10,
  /// It happened in a warm-up call.
  WarmUp = 1 << 11,
  LLVM_MARK_AS_BITMASK_ENUM(WarmUp)
};

struct RunPoint {
  /// The node that runs next.
  NodeRef At;
  Mark Marks = Mark::None;

  bool is(Mark Any) const { return (Marks & Any) != Mark::None; }
  /// Whether the failure is the last error and nothing has examined that.
  bool isUnseen() const { return is(Mark::Pending) && !is(Mark::Seen); }
};

struct State : RunPoint {
  /// Sorted by slot. A status that is not here is a success.
  llvm::SmallVector<Fact, 2> Facts;

  /// Whether some slot still tells of the failure.
  bool remembers() const;

  const Fact *factOf(Slot Holder) const;
  void set(Slot Holder, std::optional<Fact> Known);
  std::optional<Fact> evaluate(const Term &Value, const FlowGraph &Graph) const;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_PROGRAM_STATE_H
