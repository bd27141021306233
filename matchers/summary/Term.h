// Numbers, slots and comparisons between them.

#ifndef CUDA_TIDY_MATCHERS_SUMMARY_TERM_H
#define CUDA_TIDY_MATCHERS_SUMMARY_TERM_H

#include <cstdint>
#include <optional>

namespace cudatidy {

/// A variable or temporary that may hold a status or a truth about one.
using Slot = unsigned;
inline constexpr Slot NoSlot = 0;

enum class Relation : uint8_t {
  Unknown,
  Constant,
  Value,
  Equal,
  NotEqual,
  Less,
  AtLeast,
  Greater,
  AtMost
};

/// A number, a slot's value, or a comparison of a slot with a number.
struct Term {
  Relation Kind = Relation::Unknown;
  Slot Of = NoSlot;
  int64_t Number = 0;

  static Term constant(int64_t Number) {
    return {Relation::Constant, NoSlot, Number};
  }
  static Term value(Slot Of) { return {Relation::Value, Of}; }
  bool isComparison() const { return Kind > Relation::Value; }
  /// This term converted to bool.
  Term truth() const;
  Term negated() const;
  /// This term compared with Other.
  Term compared(Relation How, int64_t Other) const;

  void fields(auto &Visit) { Visit(Kind, Of, Number); }
};

Relation opposite(Relation Comparison);
bool holds(Relation Comparison, int64_t Left, int64_t Right);

/// Whether `x Known A` makes `x Asked B` true or false, if it does either.
std::optional<bool> decide(Relation Known, int64_t A, Relation Asked,
                           int64_t B);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_SUMMARY_TERM_H
