#include "matchers/failure/CleanUp.h"
#include "matchers/base/Walk.h"
#include <array>

namespace cudatidy {

CleanUp::CleanUp(FailureSolver &Flow)
    : Flow(Flow), Whole(Flow.program()), Functions(Whole.size()),
      Exposed(Whole.size()), FailurePaths(Whole), Live(Whole) {
  findFailurePaths();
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
        Handed.How->Why == Reference::HostCallback ||
        Handed.How->Why == Reference::Deleter)
      Functions.set(Handed.Function);
  Whole.addCallees(Functions);
  Whole.addCallees(Exposed);
}

/// Where a failure's status is still held and, once its handler has rejoined
/// the normal path, the release calls and all that follows the label if it got
/// there by `goto cleanup`.
void CleanUp::findFailurePaths() {
  // A node, and whether a label has been passed.
  using Visit = std::pair<NodeRef, unsigned>;
  llvm::SmallVector<Visit, 32> Rejoined;
  for (const StateId Id : Flow.searchable()) {
    const RunPoint Now = Flow.state(Id);
    if (Now.IsEntered)
      continue;
    if (Flow.remembers(Id))
      FailurePaths.insert(Now.At);
    else if (Now.is(Mark::Handled) && Flow.hasSettled(Id))
      Rejoined.emplace_back(Now.At, Flow.node(Id).Kind == Op::Label);
  }
  walk<Visit>(Rejoined, [&](Visit Next, auto &Way) {
    const auto [At, IsPastLabel] = Next;
    if (IsPastLabel || Whole.node(At).is(Trait::Releases))
      FailurePaths.insert(At);
    for (const NodeId Id : Whole.node(At).Next)
      Way.follow(Visit({At.Function, Id}, IsPastLabel));
  });
}

/// No success leads to what a constant makes dead, yet it handles nothing.
bool CleanUp::isLive(NodeRef At) {
  if (!Live.contains({At.Function, 0}))
    walk<NodeId, NumberSet>(NodeId{0}, [&](NodeId Id, auto &Way) {
      const Node &N = Whole.node({At.Function, Id});
      Live.insert({At.Function, Id});
      Way.follow(N.Next);
      if (N.Unwind)
        Way.follow(*N.Unwind);
    });
  return Live.contains(At) || Whole.node(At).InCatch;
}

bool CleanUp::includesLocally(NodeRef At) {
  return FailurePaths.contains(At) || (Flow.isInHandler(At) && isLive(At));
}

bool CleanUp::includes(NodeRef At) {
  return Functions.test(At.Function) || includesLocally(At);
}

} // namespace cudatidy
