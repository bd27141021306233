#include "matchers/failure/Conditions.h"
#include "matchers/base/Walk.h"

namespace cudatidy {

static bool returnsAtOnce(const FlowGraph &Graph, NodeId From) {
  return walk<NodeId>(From,
                      [&](NodeId Id, auto &Way) {
                        const Node &N = Graph.Nodes[Id];
                        if (N.Kind == Op::Return && !N.is(Detail::EndOfBody))
                          Way.stop();
                        else if (N.Next.size() == 1 && N.Kind != Op::Call &&
                                 !N.is(Trait::Operates) &&
                                 !N.find(Access::Touch))
                          Way.follow(N.Next);
                      })
      .wasStopped();
}

std::vector<DigraphEdge> conditionsOf(FailureSolver &Flow, NodeRef At,
                                      bool IgnoresGuards) {
  const FlowGraph &Graph = Flow.program().graph(At.Function);
  const auto Direct =
      controlDependences(Graph.Nodes.size(), [&](NodeId Id, auto &Successors) {
        const Node &N = Graph.Nodes[Id];
        for (const NodeId To : N.Next)
          if (!Flow.isInHandler({At.Function, To}) &&
              !(IgnoresGuards && N.Next.size() > 1 && !N.is(Detail::LoopTest) &&
                returnsAtOnce(Graph, To)))
            Successors.push_back(To);
      });
  std::vector<DigraphEdge> Found;
  walk<NodeId>(At.Id, [&](NodeId Id, auto &Way) {
    for (const DigraphEdge &Each : Direct[Id]) {
      if (!Graph.Nodes[Each.first].is(Detail::LoopTest))
        Found.push_back(Each);
      Way.follow(Each.first);
    }
  });
  llvm::sort(Found);
  Found.erase(llvm::unique(Found), Found.end());
  return Found;
}

bool leadsTo(FailureSolver &Flow, llvm::ArrayRef<NodeId> Starts,
             NodeRef Avoided, llvm::function_ref<bool(NodeId)> IsEnd) {
  return walk<NodeId>(
             Starts,
             [&](NodeId Id, auto &Way) {
               if (Id == Avoided.Id || Flow.isInHandler({Avoided.Function, Id}))
                 return;
               if (IsEnd(Id))
                 Way.stop();
               Way.follow(Flow.program().node({Avoided.Function, Id}).Next);
             })
      .wasStopped();
}

} // namespace cudatidy
