#include "matchers/wrappers/Behaviour.h"

namespace cudatidy {

std::optional<WrapperBehaviour> behaviourOf(FailureSolver &Flow,
                                            FunctionId UseGraph) {
  const auto OnSuccess = Flow.endingsOf(UseGraph, {}, Mark::Watched);
  if (OnSuccess.empty() || llvm::any_of(OnSuccess, [](const Ending &End) {
        return End.How != Op::Return || End.is(Mark::Printed | Mark::MovedOn);
      }))
    return std::nullopt;

  // A code that no wrapper lists.
  constexpr int64_t Unheard = 0x7357;
  const auto OnFailure =
      Flow.endingsOf(UseGraph, {Fact::equalTo(Unheard, Fact::Failure)},
                     Mark::Watched | Mark::Pending);
  const auto Any = [&](Op How) {
    return llvm::any_of(OnFailure,
                        [&](const Ending &End) { return End.How == How; });
  };
  const bool IsSilent = llvm::any_of(OnFailure, [](const Ending &End) {
    return End.How == Op::Return && !End.is(Mark::Printed);
  });
  // The last error's code is not known, so a wrapper may excuse some.
  const bool IsFatal = Any(Op::Leave) || Any(Op::Throw) || Any(Op::Stop);
  if (OnFailure.empty() ||
      (IsSilent && !(IsFatal && llvm::any_of(OnFailure, [](const Ending &End) {
                       return End.How == Op::Return && !End.is(Mark::Pending);
                     }))))
    return std::nullopt;
  WrapperBehaviour Found = {
      FailureAction::Warn, llvm::any_of(OnFailure, [](const Ending &End) {
        return End.How == Op::Return && End.is(Mark::Pending);
      })};
  Found.Prints = llvm::any_of(
      OnFailure, [](const Ending &End) { return End.is(Mark::Printed); });
  if (Any(Op::Leave))
    Found.Action = FailureAction::Return;
  else if (Any(Op::Throw))
    Found.Action = FailureAction::Throw;
  else if (Any(Op::Stop))
    Found.Action = FailureAction::Exit;
  return Found;
}

} // namespace cudatidy
