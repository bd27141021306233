#include "matchers/program/StateGraph.h"

namespace cudatidy {

template <class T>
StateGraph::Slice StateGraph::append(llvm::SmallVector<T, 0> &All,
                                     llvm::ArrayRef<T> More) {
  const Slice Added = {static_cast<unsigned>(All.size()),
                       static_cast<unsigned>(More.size())};
  All.append(More.begin(), More.end());
  return Added;
}

State StateGraph::withFacts(StateId Id) const {
  return {state(Id), llvm::SmallVector<Fact, 2>(Records[Id].Known.in(Facts))};
}

StateId StateGraph::firstAlike(const RunPoint &Point) const {
  const std::vector<StateId> &ByNode = NewestAt[Point.At.Function];
  StateId Id = ByNode.empty() ? NoState : ByNode[Point.At.Id];
  while (Id != NoState && Records[Id].Point.Marks != Point.Marks)
    Id = Records[Id].NextMarks;
  return Id;
}

bool StateGraph::endsBy(StateId Id, Op How) const {
  return llvm::any_of(endingsAt(Id),
                      [&](const Ending &End) { return End.How == How; });
}

StateGraph::Lookup StateGraph::find(const State &Wanted) const {
  Lookup Found;
  for (StateId Id = firstAlike(Wanted); Id != NoState;
       Id = Records[Id].NextFacts) {
    if (Records[Id].Known.in(Facts).equals(Wanted.Facts))
      return {Id};
    ++Found.Alike;
  }
  return Found;
}

StateId StateGraph::add(const State &New) {
  const FlowGraph &Graph = Whole.graph(New.At.Function);
  std::vector<StateId> &ByNode = NewestAt[New.At.Function];
  if (ByNode.empty())
    ByNode.assign(Graph.Nodes.size(), NoState);
  const StateId Id = size();
  const StateId Alike = firstAlike(New);
  Records.push_back(
      {.Point = RunPoint{New.At, New.Marks},
       .Remembers = New.remembers(),
       .ReadsLastError = Graph.Nodes[New.At.Id].is(Trait::ReadsLastError),
       .Known = append<Fact>(Facts, New.Facts)});
  if (Alike == NoState)
    Records[Id].NextMarks = std::exchange(ByNode[New.At.Id], Id);
  else
    Records[Id].NextFacts = std::exchange(Records[Alike].NextFacts, Id);
  return Id;
}

void StateGraph::finishExpanding(StateId Id, llvm::ArrayRef<Step> Next,
                                 llvm::ArrayRef<Ending> Ends) {
  Records[Id].Next = append(Steps, Next);
  Records[Id].Ends = append(Endings, Ends);
}

void StateGraph::seal() {
  for (StateId Id = 0; Id != size(); ++Id)
    if (!state(Id).is(Mark::Entered) || state(Id).is(Mark::Pending))
      Searchable.push_back(Id);
  BackSteps = PackedLists<Step>(size(), [&](auto Add) {
    for (const StateId Id : llvm::reverse(Searchable))
      for (const Step &To : llvm::reverse(next(Id)))
        Add(To.Other, Step{Id, To.How});
  });
}

} // namespace cudatidy
