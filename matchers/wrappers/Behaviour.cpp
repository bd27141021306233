#include "matchers/wrappers/Behaviour.h"

namespace cudatidy {

using Ending = FailureSolver::Ending;

std::optional<WrapperBehaviour> behaviourOf(FailureSolver &Flow,
                                            FunctionId UseGraph) {
  // A fix must work with NDEBUG too.
  constexpr Mark Run = Mark::Watched | Mark::WithoutAsserts;
  const FailureSolver::Summary OnSuccess = Flow.endingsOf(UseGraph, {}, Run);
  if (OnSuccess.IsCut || OnSuccess.Exits.empty() ||
      OnSuccess.any([](const Ending &End) {
        return End.How != Op::Return || End.is(Mark::Printed | Mark::MovedOn);
      }))
    return std::nullopt;

  // A code that no wrapper lists.
  const FlowGraph &Graph = Flow.program().graph(UseGraph);
  const int64_t Unheard =
      Graph.Slots[Graph.Parameters.front()].FailsBelowSuccess ? -0x7357
                                                              : 0x7357;
  const FailureSolver::Summary OnFailure = Flow.endingsOf(
      UseGraph, {Fact::equalTo(Unheard, Fact::Failed)}, Run | Mark::Pending);
  const auto Any = [&](Op How) {
    return OnFailure.any([&](const Ending &End) { return End.How == How; });
  };
  const auto Returns = [&](Mark Of, bool IsSet) {
    return OnFailure.any([&](const Ending &End) {
      return End.How == Op::Return && End.is(Of) == IsSet;
    });
  };
  // The last error's code is not known, so a wrapper may excuse some.
  const bool IsFatal = Any(Op::Leave) || Any(Op::Throw) || Any(Op::Stop);
  const bool ExcusesSome = IsFatal && Returns(Mark::Pending, false);
  if (OnFailure.IsCut || OnFailure.Exits.empty() ||
      (Returns(Mark::Printed, false) && !ExcusesSome))
    return std::nullopt;

  WrapperBehaviour Found = {
      FailureAction::Warn, Returns(Mark::Pending, true),
      OnFailure.any([](const Ending &End) { return End.is(Mark::Printed); })};
  if (Any(Op::Leave))
    Found.Action = FailureAction::Return;
  else if (Any(Op::Throw))
    Found.Action = FailureAction::Throw;
  else if (Any(Op::Stop))
    Found.Action = FailureAction::Exit;
  return Found;
}

} // namespace cudatidy
