#include "matchers/failure/Unavoidable.h"
#include "matchers/base/Digraph.h"

namespace cudatidy {

std::vector<NodeId> unavoidableNodes(FailureSolver &Flow, FunctionId Function) {
  const std::vector<Node> &Nodes = Flow.program().graph(Function).Nodes;
  const std::vector<NodeId> Next =
      postDominators(Nodes.size(), [&](NodeId Id, auto &Successors) {
        for (const NodeId To : Nodes[Id].Next)
          if (!Flow.isInHandler({Function, To}))
            Successors.push_back(To);
      });
  std::vector<NodeId> Found;
  for (NodeId Id = 0; Id != Nodes.size(); Id = Next[Id])
    Found.push_back(Id);
  return Found;
}

} // namespace cudatidy
