#include "matchers/program/Search.h"
#include "matchers/base/Walk.h"

namespace cudatidy {

/// The path that takes one step from From, and then goes on as Rest.
static Search::Path prepend(const StateGraph &Flow, StateId From, StateId To,
                            Search::Path Rest) {
  const NodeRef At = Flow.state(From).At;
  const Node &N = Flow.node(From);
  const Step::Way How = llvm::find_if(Flow.next(From), [&](const Step &Next) {
                          return Next.Other == To;
                        })->How;
  if (How != Step::Along)
    Rest.Branch.reset();
  else if (Flow.next(From).size() > 1 && N.Kind == Op::Skip && N.Loc.isValid())
    Rest.Branch = At;
  if (How == Step::Into && N.Loc.isValid())
    Rest.Call = At;
  if (How == Step::Out) {
    const RunPoint Back = Flow.state(To);
    for (const NodeId Id : Back.is(Mark::Unwinding)
                               ? llvm::ArrayRef(Back.At.Id)
                               : Flow.program().before(Back.At))
      if (const NodeRef Call = {Back.At.Function, Id};
          Flow.program().calleeAt(Call) == At.Function &&
          Flow.program().node(Call).Loc.isValid())
        Rest.Caller = Call;
  }
  return Rest;
}

Search::Search(const StateGraph &Flow, StateTest IsGoal, StateTest Blocks,
               bool EntersCalls)
    : Flow(&Flow), Toward(Flow.size(), Nowhere) {
  // The tests may add states, but none that a failure leads to.
  std::vector<StateId> Goals;
  for (const StateId Id : Flow.searchable())
    if (IsGoal(Id))
      Goals.push_back(Toward[Id] = Id);
  walk<StateId, NumberSet>(Goals, [&](StateId Id, auto &Way) {
    for (const Step &From : Flow.previous(Id))
      if (Toward[From.Other] == Nowhere &&
          (EntersCalls || From.How != Step::Into) && !Blocks(From.Other)) {
        Toward[From.Other] = Id;
        Way.follow(From.Other);
      }
  });
}

std::optional<Search::Path> Search::from(std::optional<StateId> Start) const {
  if (!Start || !hasPathFrom(Start))
    return std::nullopt;
  llvm::SmallVector<StateId, 32> Untold;
  StateId Id = *Start;
  for (; Toward[Id] != Id && !Told.contains(Id); Id = Toward[Id])
    Untold.push_back(Id);
  Path Rest = Told.lookup_or(Id, Path{Id});
  for (const StateId From : llvm::reverse(Untold))
    Told[From] = Rest = prepend(*Flow, From, Toward[From], Rest);
  return Rest;
}

NodeSet reachedWhilePending(const StateGraph &Flow,
                            llvm::ArrayRef<StateId> Starts, StateTest Ends) {
  NodeSet Nodes(Flow.program());
  walk<StateId, NumberSet>(Starts, [&](StateId Id, auto &Way) {
    if (!Flow.state(Id).is(Mark::Pending))
      return;
    Nodes.insert(Flow.state(Id).At);
    if (!Ends(Id))
      for (const Step &To : Flow.next(Id))
        Way.follow(To.Other);
  });
  return Nodes;
}

} // namespace cudatidy
