#include "matchers/flow/CleanUp.h"

namespace cudatidy {

CleanUp::CleanUp(Failures &Flow)
    : Flow(Flow), Whole(Flow.program()), Functions(Whole.size()),
      Exposed(Whole.size()) {
  for (FunctionId Id = 0; Id != Whole.size(); ++Id) {
    const FlowGraph &Graph = Whole.graph(Id);
    if (Graph.Destroys || Graph.IsNoThrow ||
        (Whole.matters(Id) &&
         llvm::any_of(Whole.callers(Id),
                      [&](NodeRef Call) { return includesLocally(Call); })))
      Functions.set(Id);
    if (Whole.hasUnseenCallers(Id) && !Graph.IsMain)
      Exposed.set(Id);
  }
  for (const Program::Handover &Handed : Whole.handovers())
    if (Handed.How->Why == Reference::ExitHandler ||
        Handed.How->Why == Reference::HostCallback)
      Functions.set(Handed.Function);
  addCallees(Functions);
  addCallees(Exposed);
}

void CleanUp::addCallees(llvm::BitVector &Marked) const {
  llvm::SmallVector<FunctionId, 32> Work(Marked.set_bits());
  while (!Work.empty()) {
    const FunctionId Caller = Work.pop_back_val();
    for (NodeId Id = 0; Id != Whole.graph(Caller).Nodes.size(); ++Id)
      if (const std::optional<FunctionId> Called = Whole.calleeAt({Caller, Id});
          Called && !Marked.test(*Called)) {
        Marked.set(*Called);
        Work.push_back(*Called);
      }
  }
}

/// The release calls that a handler leads to, as after `goto cleanup`.
const llvm::BitVector &CleanUp::failurePathsOf(FunctionId Function) {
  const FlowGraph &Graph = Whole.graph(Function);
  const auto [Entry, IsNew] =
      FailurePaths.try_emplace(Function, Graph.Nodes.size());
  llvm::BitVector &Marked = Entry->second;
  if (!IsNew)
    return Marked;

  llvm::SmallVector<NodeId, 16> Work;
  for (NodeId Id = 0; Id != Graph.Nodes.size(); ++Id)
    for (const StateId Reached : llvm::to_vector(Flow.statesAt({Function, Id})))
      if (const State &Now = Flow.state(Reached); Now.is(Mark::Handled) &&
                                                  !Now.is(Mark::Entered) &&
                                                  Flow.hasSettled(Reached))
        Work.push_back(Id);
  llvm::BitVector Visited(Graph.Nodes.size());
  while (!Work.empty()) {
    const NodeId Id = Work.pop_back_val();
    if (Visited.test(Id))
      continue;
    Visited.set(Id);
    if (Graph.Nodes[Id].is(Trait::Releases))
      Marked.set(Id);
    llvm::append_range(Work, Graph.Nodes[Id].Next);
  }
  return Marked;
}

bool CleanUp::includesLocally(NodeRef At) {
  const auto HoldsFailure = [&](StateId Id) {
    return !Flow.state(Id).is(Mark::Entered) && Flow.state(Id).remembers();
  };
  return Flow.isInHandler(At) ||
         llvm::any_of(Flow.statesAt(At), HoldsFailure) ||
         failurePathsOf(At.Function).test(At.Id);
}

bool CleanUp::includes(NodeRef At) {
  return Functions.test(At.Function) || includesLocally(At);
}

} // namespace cudatidy
