#include "matchers/failure/Reactions.h"

namespace cudatidy {

Reactions::Reactions(FailureSolver &Flow)
    : Flow(Flow), Throwing(search([&](StateId Id) {
        return Flow.state(Id).IsUnwinding && Flow.state(Id).is(Mark::Handled) &&
               !Flow.hasSettled(Id);
      })),
      Surviving(search([&](StateId Id) { return survives(Id); })),
      Acting(search([&](StateId Id) { return acts(Id); })),
      Handling(search([&](StateId Id) {
        return Flow.state(Id).is(Mark::Handled) && Flow.hasSettled(Id);
      })),
      Escaping(search(
          [&](StateId Id) { return survives(Id) && !Flow.hasSettled(Id); })) {}

/// A reaction lasts until the failure has settled or an exception carries it.
Search Reactions::search(StateTest IsGoal) const {
  return {Flow,
          [&](StateId Id) { return !Flow.state(Id).IsEntered && IsGoal(Id); },
          [&](StateId Id) {
            return Flow.state(Id).IsUnwinding || Flow.hasSettled(Id);
          },
          /*EntersCalls=*/false};
}

bool Reactions::survives(StateId Id) const {
  const FunctionId Function = Flow.state(Id).At.Function;
  return Flow.hasSettled(Id) || (Flow.endsBy(Id, Op::Return) &&
                                 Flow.program().hasUnseenCallers(Function) &&
                                 !Flow.program().graph(Function).IsMain);
}

bool Reactions::acts(StateId Id) const {
  const RunPoint Now = Flow.state(Id);
  if (Flow.hasSettled(Id))
    return !Now.is(Mark::Printed) || Now.is(Mark::Published);
  const Node &N = Flow.node(Id);
  if (N.Kind == Op::Return)
    return !N.is(Detail::EndOfBody);
  const bool DoesWork = N.is(Trait::Operates) && !N.is(Trait::ReadsLastError);
  const bool CallsAside =
      N.Kind == Op::Call &&
      llvm::none_of(N.Arguments, [&](const Term &Argument) {
        return factOf(Flow.factsOf(Id), Argument.Of) != nullptr;
      });
  return (DoesWork || CallsAside ||
          (N.Kind == Op::Assign && !N.is(Detail::Bookkeeping))) &&
         Flow.isInHandler(Now.At);
}

Reaction Reactions::to(StateId Start) const {
  if (Surviving.mayReach(Start))
    return Acting.mayReach(Start) ? Reaction::Recovers : Reaction::Reports;
  return Throwing.mayReach(Start) ? Reaction::Throws : Reaction::Stops;
}

} // namespace cudatidy
