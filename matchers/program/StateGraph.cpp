#include "matchers/program/StateGraph.h"

namespace cudatidy {

StateId StateGraph::firstAt(const RunPoint &Point) const {
  const std::vector<StateId> &ByNode = NewestAt[Point.At.Function];
  StateId Id = ByNode.empty() ? NoState : ByNode[Point.At.Id];
  while (Id != NoState && Points[Id] != Point)
    Id = Records[Id].NextPoint;
  return Id;
}

llvm::SmallVector<StateId, 8> StateGraph::statesAt(NodeRef At) const {
  llvm::SmallVector<StateId, 8> Found;
  const std::vector<StateId> &ByNode = NewestAt[At.Function];
  for (StateId Head = ByNode.empty() ? NoState : ByNode[At.Id]; Head != NoState;
       Head = Records[Head].NextPoint)
    for (StateId Id = Head; Id != NoState; Id = Records[Id].NextAlike)
      Found.push_back(Id);
  llvm::sort(Found);
  return Found;
}

StateId StateGraph::addRecord(const RunPoint &Point, Slice Known) {
  std::vector<StateId> &ByNode = NewestAt[Point.At.Function];
  if (ByNode.empty())
    ByNode.assign(Whole.graph(Point.At.Function).Nodes.size(), NoState);
  assert(Point.At.Id < ByNode.size());
  const StateId Id = size();
  const StateId Head = firstAt(Point);
  Points.push_back(Point);
  Records.push_back({.Known = Known});
  if (Head == NoState)
    Records[Id].NextPoint = std::exchange(ByNode[Point.At.Id], Id);
  else
    Records[Id].NextAlike = std::exchange(Records[Head].NextAlike, Id);
  return Id;
}

void StateGraph::seal(llvm::function_ref<bool(const RunPoint &)> Test) {
  assert(Searchable.empty() && "a graph is sealed once");
  for (StateId Id = 0; Id != size(); ++Id)
    if (Test(state(Id))) {
      assert(Records[Id].IsExpanded && !Records[Id].IsTentative);
      Searchable.push_back(Id);
    }
  BackSteps = PackedLists<Step>(size(), [&](auto Add) {
    for (const StateId Id : llvm::reverse(Searchable))
      for (const Step &To : llvm::reverse(next(Id)))
        Add(To.Other, Step{Id, To.How, To.Doubted});
  });
}

} // namespace cudatidy
