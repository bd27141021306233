#include "matchers/failure/Reactions.h"

namespace cudatidy {

/// A reaction lasts until the failure has settled or an exception carries it.
const Search &Reactions::search(std::optional<Search> &Made,
                                StateTest IsGoal) const {
  if (Made)
    return *Made;
  return Made.emplace(
      Flow, [&](StateId Id) { return !Flow.state(Id).IsEntered && IsGoal(Id); },
      [&](StateId Id) {
        return Flow.state(Id).IsUnwinding || Flow.hasSettled(Id);
      },
      /*EntersCalls=*/false);
}

const Search &Reactions::surviving() const {
  return search(Surviving, [&](StateId Id) { return survives(Id); });
}

const Search &Reactions::handling() const {
  return search(Handling, [&](StateId Id) {
    return Flow.state(Id).is(Mark::Handled) && Flow.hasSettled(Id);
  });
}

const Search &Reactions::escaping() const {
  return search(Escaping, [&](StateId Id) {
    return survives(Id) && !Flow.hasSettled(Id);
  });
}

bool Reactions::mayBeHeeded(StateId Start) const {
  const auto Heeds = [&](StateId Id) {
    return Flow.state(Id).is(Mark::Handled) ||
           llvm::any_of(Flow.exitsAt(Id), [](const FailureSolver::Exit &Each) {
             return FailureSolver::handsOnFailure(*Each.End);
           });
  };
  return search(Heeding, Heeds).mayReach(Start);
}

bool Reactions::mayPrint(StateId Start) const {
  return search(Printing,
                [&](StateId Id) { return Flow.state(Id).is(Mark::Printed); })
      .mayReach(Start);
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
  const auto Acts = [&](StateId Id) { return acts(Id); };
  const auto Throws = [&](StateId Id) {
    return Flow.state(Id).IsUnwinding && Flow.state(Id).is(Mark::Handled);
  };
  if (!isFatal(Start))
    return search(Acting, Acts).mayReach(Start) ? Reaction::Recovers
                                                : Reaction::Reports;
  return search(Throwing, Throws).mayReach(Start) ? Reaction::Throws
                                                  : Reaction::Stops;
}

} // namespace cudatidy
