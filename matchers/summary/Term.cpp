#include "matchers/summary/Term.h"
#include <cassert>
#include <limits>
#include <utility>

namespace cudatidy {

using enum Relation;

Relation opposite(Relation Comparison) {
  switch (Comparison) {
  case Equal:
    return NotEqual;
  case NotEqual:
    return Equal;
  case Less:
    return AtLeast;
  case AtLeast:
    return Less;
  case Greater:
    return AtMost;
  case AtMost:
    return Greater;
  default:
    return Unknown;
  }
}

bool holds(Relation Comparison, int64_t Left, int64_t Right) {
  switch (Comparison) {
  case Equal:
    return Left == Right;
  case NotEqual:
    return Left != Right;
  case Less:
    return Left < Right;
  case AtLeast:
    return Left >= Right;
  case Greater:
    return Left > Right;
  case AtMost:
    return Left <= Right;
  default:
    return true;
  }
}

/// The least and the greatest x for which `x Comparison Number` holds.
static std::pair<int64_t, int64_t> rangeOf(Relation Comparison,
                                           int64_t Number) {
  constexpr int64_t Least = std::numeric_limits<int64_t>::min();
  constexpr int64_t Greatest = std::numeric_limits<int64_t>::max();
  switch (Comparison) {
  case Equal:
    return {Number, Number};
  case Less:
    return {Least, Number - (Number != Least)};
  case AtMost:
    return {Least, Number};
  case Greater:
    return {Number + (Number != Greatest), Greatest};
  case AtLeast:
    return {Number, Greatest};
  default:
    return {Least, Greatest};
  }
}

static bool implies(Relation Known, int64_t A, Relation Asked, int64_t B) {
  const auto [Least, Greatest] = rangeOf(Known, A);
  if (Asked == NotEqual)
    return (Known == NotEqual && A == B) || B < Least || B > Greatest;
  return rangeOf(Asked, B).first <= Least &&
         Greatest <= rangeOf(Asked, B).second;
}

std::optional<bool> decide(Relation Known, int64_t A, Relation Asked,
                           int64_t B) {
  assert(Asked > Value && "only a comparison can be decided");
  if (implies(Known, A, Asked, B))
    return true;
  if (implies(Known, A, opposite(Asked), B))
    return false;
  return std::nullopt;
}

Term Term::compared(Relation How, int64_t Other) const {
  if (Kind == Constant)
    return constant(holds(How, Number, Other));
  if (Kind == Value)
    return {How, Of, Other};
  if (Kind == Unknown)
    return {};
  // A comparison is 0 or 1.
  const bool IfTrue = holds(How, 1, Other);
  if (IfTrue == holds(How, 0, Other))
    return constant(IfTrue);
  return {IfTrue ? Kind : opposite(Kind), Of, Number};
}

Term Term::truth() const { return compared(NotEqual, 0); }

Term Term::negated() const { return compared(Equal, 0); }

} // namespace cudatidy
