#include "matchers/flow/CleanUp.h"
#include "llvm/ADT/SetVector.h"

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

/// Once a handler has rejoined the normal path: the release calls, and all that
/// follows the label if it got there by `goto cleanup`.
const llvm::BitVector &CleanUp::failurePathsOf(FunctionId Function) {
  const FlowGraph &Graph = Whole.graph(Function);
  const auto [Entry, IsNew] =
      FailurePaths.try_emplace(Function, Graph.Nodes.size());
  llvm::BitVector &Marked = Entry->second;
  if (!IsNew)
    return Marked;

  const auto HasRejoined = [&](StateId Id) {
    return Flow.state(Id).is(Mark::Handled) &&
           !Flow.state(Id).is(Mark::Entered) && Flow.hasSettled(Id);
  };
  llvm::SetVector<std::pair<NodeId, unsigned>> Reached;
  for (NodeId Id = 0; Id != Graph.Nodes.size(); ++Id)
    if (llvm::any_of(llvm::to_vector(Flow.statesAt({Function, Id})),
                     HasRejoined))
      Reached.insert({Id, Graph.Nodes[Id].Kind == Op::Label});
  for (size_t Head = 0; Head != Reached.size(); ++Head) {
    const auto [Id, IsPastLabel] = Reached[Head];
    if (IsPastLabel || Graph.Nodes[Id].is(Trait::Releases))
      Marked.set(Id);
    for (const NodeId Next : Graph.Nodes[Id].Next)
      Reached.insert({Next, IsPastLabel});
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
