#include "fixits/Planner.h"
#include "matchers/summary/FlowBuilder.h"

namespace cudatidy {

Planner::Planner(FlowBuilder &Builder)
    : U(Builder.unit()), Own(Builder), Files(U) {}

FixPlan Planner::plan(Check Id, const Match &Found, const Body &Source) {
  const Site S = {*this, U, Source, Found};
  switch (Id) {
#define CHECK(Name)
#define FIXABLE_CHECK(Name)                                                    \
  case Check::Name:                                                            \
    return fix##Name(S);
#include "matchers/Checks.def"
  default:
    return {};
  }
}

} // namespace cudatidy
