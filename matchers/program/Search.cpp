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
    for (const NodeId Id : Back.IsUnwinding ? llvm::ArrayRef(Back.At.Id)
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
    : Flow(&Flow), Toward(Flow.size(), Nowhere), Doubts(Flow.size()) {
  // By doubt: a state, and the next on its path.
  std::array<std::vector<std::pair<StateId, StateId>>, 3> Waiting;
  // The tests may add states, but none that is searchable.
  for (const StateId Id : Flow.searchable())
    if (IsGoal(Id))
      Waiting[size_t(Doubt::None)].emplace_back(Id, Id);
    else if (Flow.isCut(Id) && !Blocks(Id))
      Waiting[size_t(Doubt::Guessed)].emplace_back(Id, Id);

  for (const Doubt Level : {Doubt::None, Doubt::Guessed, Doubt::Unlikely}) {
    std::vector<StateId> Starts;
    for (const auto &[Id, Next] : Waiting[size_t(Level)])
      if (Toward[Id] == Nowhere) {
        Toward[Id] = Next;
        Starts.push_back(Id);
      }
    walk<StateId, NumberSet>(Starts, [&](StateId Id, auto &Way) {
      Doubts[Id] = Level;
      for (const Step &From : Flow.previous(Id)) {
        if (Toward[From.Other] != Nowhere ||
            (!EntersCalls && From.How == Step::Into) || Blocks(From.Other))
          continue;
        if (From.Doubted > Level) {
          Waiting[size_t(From.Doubted)].emplace_back(From.Other, Id);
          continue;
        }
        Toward[From.Other] = Id;
        Way.follow(From.Other);
      }
    });
  }
}

std::optional<Search::Path> Search::from(std::optional<StateId> Start) const {
  if (!Start || !mayReach(Start))
    return std::nullopt;
  llvm::SmallVector<StateId, 32> Untold;
  StateId Id = *Start;
  for (; Toward[Id] != Id && !Told.contains(Id); Id = Toward[Id])
    Untold.push_back(Id);
  if (Toward[Id] == Id && Doubts[Id] != Doubt::None)
    return std::nullopt;
  Path Rest = Told.lookup_or(Id, Path{Id});
  for (const StateId From : llvm::reverse(Untold))
    Told[From] = Rest = prepend(*Flow, From, Toward[From], Rest);
  return Rest;
}

} // namespace cudatidy
