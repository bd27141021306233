#include "fixits/planning/Planner.h"
#include "matchers/flow/FlowBuilder.h"

namespace cudatidy {

Planner::Planner(FlowBuilder &Builder)
    : U(Builder.unit()), Own(Builder), Files(U) {}

Plan Planner::plan(const Match &Found, const Body &Source) {
  const Site S = {*this, U, Source, Found};
  switch (Found.Kind) {
  case Fault::DiscardedStatus:
    return planDiscardedStatus(S);
  case Fault::IgnoredArgument:
    return Plan::withheld(
        "the function that receives the status has to be mended");
  case Fault::UnreadStatus:
    return planUnreadStatus(S);
  case Fault::UncheckedLaunch:
  case Fault::LaunchNotCheckedAtOnce:
    return planLaunchCheck(S);
  case Fault::MissingDefault:
    return planDefault(S);
  case Fault::ForeignSuccess:
    return planOwnSuccess(S);
  case Fault::ForeignStatus:
  case Fault::ThrowsOut:
    return planOtherChecker(S);
  case Fault::EvaluatedTwice:
    return planSingleEvaluation(S);
  case Fault::CapturedArgument:
    return planRenamedLocal(S);
  case Fault::InsideAssert:
    return planAssertedCall(S);
  case Fault::StolenElse:
    return planClosedMacro(S);
  case Fault::StoredTruth:
    return planStoredTruth(S);
  case Fault::SecondRead:
    return planSecondRead(S);
  case Fault::PendingFailure:
    return planClear(S);
  case Fault::UnlistedFailures:
    return Plan::withheld(
        "only the author knows what the other failures should do");
  case Fault::FatalNotReady:
    return Plan::withheld("only the author knows whether to wait or to go on");
  case Fault::ForbiddenCall:
  case Fault::BadHandle:
  case Fault::BadArgument:
    return {};
  }
  llvm_unreachable("unknown fault");
}

} // namespace cudatidy
