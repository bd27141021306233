#include "matchers/flow/Search.h"

namespace cudatidy {

/// The path that takes one step from From, and then goes on as Rest.
static Search::Path prepend(const Failures &Flow, const Step &From, StateId To,
                            Search::Path Rest) {
  const NodeRef At = Flow.state(From.Other).At;
  const Node &N = Flow.node(From.Other);
  if (From.How != Step::Along)
    Rest.Branch.reset();
  else if (Flow.next(From.Other).size() > 1 && N.Kind == Op::Skip &&
           N.Loc.isValid())
    Rest.Branch = At;
  if (From.How == Step::Into && N.Loc.isValid())
    Rest.Call = At;
  if (From.How == Step::Out) {
    const State &Back = Flow.state(To);
    const std::vector<NodeId> &Before = Flow.program().before(Back.At);
    for (const NodeId Id : Back.is(Mark::Unwinding) ? llvm::ArrayRef(Back.At.Id)
                                                    : llvm::ArrayRef(Before))
      if (const NodeRef Call = {Back.At.Function, Id};
          Flow.program().calleeAt(Call) == At.Function &&
          Flow.program().node(Call).Loc.isValid())
        Rest.Caller = Call;
  }
  return Rest;
}

Search::Search(Failures &Flow, StateTest IsGoal, StateTest Blocks,
               bool EntersCalls)
    : Positions(Flow.size()) {
  // The tests may add states, but none that a failure leads to.
  const auto Reach = [&](StateId Id, const Path &Found) {
    Paths.emplace_back(Id, Found);
    Positions[Id] = Paths.size();
  };
  for (StateId Id = 0; Id != Positions.size(); ++Id)
    if (IsGoal(Id))
      Reach(Id, {Id});
  size_t Done = 0;
  while (Done != Paths.size()) {
    const auto [To, Rest] = Paths[Done++];
    for (const Step &From : llvm::to_vector(Flow.previous(To)))
      if (From.Other < Positions.size() && Positions[From.Other] == 0 &&
          (EntersCalls || From.How != Step::Into) && !Blocks(From.Other))
        Reach(From.Other, prepend(Flow, From, To, Rest));
  }
}

std::optional<Search::Path> Search::from(std::optional<StateId> Start) const {
  if (!Start || Positions[*Start] == 0)
    return std::nullopt;
  return Paths[Positions[*Start] - 1].second;
}

llvm::BitVector reachedWhilePending(const Failures &Flow,
                                    llvm::ArrayRef<StateId> Starts,
                                    StateTest Ends) {
  llvm::BitVector Reached(Flow.size());
  llvm::SmallVector<StateId, 64> Work(Starts);
  while (!Work.empty()) {
    const StateId Id = Work.pop_back_val();
    if (Reached.test(Id) || !Flow.state(Id).is(Mark::Pending))
      continue;
    Reached.set(Id);
    if (Ends(Id))
      continue;
    for (const Step &To : Flow.next(Id))
      Work.push_back(To.Other);
  }
  return Reached;
}

} // namespace cudatidy
