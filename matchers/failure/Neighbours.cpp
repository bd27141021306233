#include "matchers/failure/Neighbours.h"
#include "matchers/base/Limits.h"
#include "matchers/base/Walk.h"

namespace cudatidy {

/// Whether the function, when nothing fails, neither calls nor operates.
static bool isInert(FailureSolver &Flow, FunctionId Function) {
  return llvm::none_of(
      llvm::enumerate(Flow.program().graph(Function).Nodes),
      [&](const auto &Entry) {
        const Node &N = Entry.value();
        return (N.Kind == Op::Call || N.is(Trait::Operates)) &&
               !Flow.isInHandler(
                   {Function, static_cast<NodeId>(Entry.index())});
      });
}

EarlierOperations operationsBefore(FailureSolver &Flow, NodeRef At) {

  const Program &Whole = Flow.program();
  const bool StartsInHandler = Flow.isInHandler(At);
  llvm::SmallVector<NodeRef, 2> Found;
  const auto Visit = [&](NodeId Id, auto &Way) {
    const NodeRef Earlier = {At.Function, Id};
    const Node &N = Whole.node(Earlier);
    if (!StartsInHandler && Flow.isInHandler(Earlier))
      return;
    if (N.is(Trait::Operates))
      return Found.push_back(Earlier);
    const std::optional<FunctionId> Called = Whole.directCalleeAt(Earlier);
    if (Whole.before(Earlier).empty() ||
        (N.Kind == Op::Call && !(Called && isInert(Flow, *Called))))
      Way.stop();
    Way.follow(Whole.before(Earlier));
  };
  const auto Back = walk<NodeId>(Whole.before(At), Visit, limits::NearbyNodes);
  if (Back.wasStopped() || Back.wasCut())
    return {.WasCut = Back.wasCut()};
  return {Found};
}

AfterFailure followsFailure(FailureSolver &Flow, NodeRef Source,
                            NodeRef Later) {
  AfterFailure Found = AfterFailure::Never;
  const auto Visit = [&](StateId Id, auto &Way) {
    const bool HasSettled = Flow.hasSettled(Id);
    if (Flow.state(Id).At == Later || HasSettled) {
      Found = std::max(Found, HasSettled && Flow.state(Id).is(Mark::Handled)
                                  ? AfterFailure::OnceHandled
                                  : AfterFailure::Meanwhile);
      return;
    }
    for (const Step &To : Flow.next(Id))
      if (To.How == Step::Along && To.Doubted == Doubt::None)
        Way.follow(To.Other);
  };
  if (const std::optional<StateId> Failed = Flow.failureOf(Source))
    walk<StateId>(*Failed, Visit);
  return Found;
}

} // namespace cudatidy
