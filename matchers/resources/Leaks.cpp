#include "matchers/resources/Leaks.h"
#include "matchers/base/Walk.h"

namespace cudatidy {

using enum ResourceFact::Property;

namespace {

/// The states in which one handle is live and has not escaped.
class Life {
public:
  Life(ResourceSolver &Resources, ValueId Handle,
       llvm::ArrayRef<StateId> Starts);
  std::optional<Leak> findLeak();

private:
  const ResourceFact *find(StateId Id, ResourceFact::Property Is) const;
  bool isUsual(StateId Id) const {
    return Resources.doubtOf(Id) == Doubt::None &&
           !Resources.state(Id).is(ResourceMark::Failed);
  }
  bool canReturn(StateId From) const;
  const Access *ordinaryTestAt(StateId Id);

  ResourceSolver &Resources;
  ValueId Handle;
  std::vector<StateId> Held;
  std::vector<StateId> Losses;
  /// Those from which some path releases it, or hands it on.
  llvm::DenseSet<StateId> Releasing;
};

} // namespace

const ResourceFact *Life::find(StateId Id, ResourceFact::Property Is) const {
  const llvm::ArrayRef<ResourceFact> Known = Resources.factsOf(Id);
  const auto *Found = llvm::find_if(Known, [&](const ResourceFact &Each) {
    return Each.Is == Is && Each.Subject == Handle;
  });
  return Found == Known.end() ? nullptr : Found;
}

Life::Life(ResourceSolver &Resources, ValueId Handle,
           llvm::ArrayRef<StateId> Starts)
    : Resources(Resources), Handle(Handle) {
  std::vector<StateId> Releases;
  llvm::DenseMap<StateId, llvm::SmallVector<StateId, 1>> Before;
  walk<StateId>(Starts, [&](StateId Id, auto &Way) {
    if (find(Id, Lost))
      return Losses.push_back(Id);
    if (!find(Id, Live) || find(Id, Escaped) ||
        Resources.endsBy(Id, Op::Return))
      return Releases.push_back(Id);
    Held.push_back(Id);
    for (const Step &To : Resources.next(Id))
      if (To.How == Step::Along) {
        Before[To.Other].push_back(Id);
        Way.follow(To.Other);
      }
  });
  Releasing = walk<StateId, llvm::DenseSet<StateId>>(Releases, [&](StateId Id,
                                                                   auto &Way) {
                Way.follow(Before.lookup(Id));
              }).takeReached();
}

/// Whether the function can return from there with no failure on the way.
bool Life::canReturn(StateId From) const {
  return walk<StateId>(From,
                       [&](StateId Id, auto &Way) {
                         if (!isUsual(Id))
                           return;
                         if (Resources.endsBy(Id, Op::Return))
                           Way.stop();
                         for (const Step &To : Resources.next(Id))
                           if (To.How == Step::Along &&
                               To.Doubted != Doubt::Unlikely)
                             Way.follow(To.Other);
                       })
      .wasStopped();
}

/// The test at the state's node, if a run in which nothing fails is sure to be
/// able to pass it.
const Access *Life::ordinaryTestAt(StateId Id) {
  const Node &N = Resources.node(Id);
  if (N.Accesses.empty() || N.Accesses.front().Kind != Access::Test)
    return nullptr;
  const Access &Test = N.Accesses.front();
  ResourceFacts Known(Resources.factsOf(Id));
  const ValueId Condition =
      Resources.memoryAt(Resources.state(Id).At, Known).evaluate(Test.Of, 0);
  const bool IsOnStatus =
      Condition != NoValue &&
      Resources.values()[simplified(Resources.values(), Condition).First]
              .Kind == Value::Status;
  return Test.Way == Access::Free || (Test.Way == Access::Any && IsOnStatus)
             ? &Test
             : nullptr;
}

std::optional<Leak> Life::findLeak() {
  if (Losses.empty())
    return std::nullopt;
  Leak Found = {
      &Resources.values()[find(Losses.front(), Lost)->Object].operand()};
  if (Releasing.empty())
    return llvm::any_of(Losses, [&](StateId Id) { return canReturn(Id); })
               ? std::optional(Found)
               : std::nullopt;
  for (const StateId Fork : Held) {
    if (!Releasing.contains(Fork) || !isUsual(Fork))
      continue;
    for (const Step &To : Resources.next(Fork))
      if (const Access *Test =
              To.How == Step::Along && !Releasing.contains(To.Other)
                  ? ordinaryTestAt(To.Other)
                  : nullptr;
          Test && canReturn(To.Other)) {
        Found.Bypass = Test->Loc;
        return Found;
      }
  }
  return std::nullopt;
}

static Location findOverwrite(const FlowGraph &Graph, NodeId Creation,
                              const Operand &Variable) {
  const auto ReceivesIt = [&](NodeId Id) {
    return Graph.Nodes[Creation].Kind == Op::Call &&
           Graph.Nodes[Creation].Next.front() == Id;
  };
  Location Found;
  walk<NodeId>(
      Graph.Nodes[Creation].Next,
      [&](NodeId Id, auto &Way) {
        const Node &N = Graph.Nodes[Id];
        for (const Access &Each : N.Accesses)
          if (Each.writes() && &Graph.Operands[Each.Of] == &Variable &&
              !ReceivesIt(Id)) {
            if (Id != Creation && !Found.isValid())
              Found = Each.Kind == Access::Store ? Each.Loc : N.Loc;
            return;
          }
        Way.follow(N.Next);
      },
      limits::NearbyNodes);
  return Found;
}

std::optional<Leak> findLeak(ResourceSolver &Resources, NodeRef Creation) {
  Resources.solve(Creation.Function);
  const Node &N = Resources.program().node(Creation);
  // The states just after the call, by the handle that it has made in them.
  std::map<ValueId, std::vector<StateId>> Starts;
  for (const StateId Id : Resources.statesAt(Creation))
    for (const Step &To : Resources.next(Id))
      for (const ResourceFact &Each : Resources.factsOf(To.Other))
        if (To.How == Step::Along && (Each.Is == Live || Each.Is == Lost) &&
            Resources.values()[Each.Subject].Site == &N &&
            !Resources.state(Id).IsUnwinding)
          Starts[Each.Subject].push_back(To.Other);
  for (const auto &[Handle, States] : Starts)
    if (std::optional<Leak> Found =
            Life(Resources, Handle, States).findLeak()) {
      ValueId Made = Handle;
      while (Resources.values()[Made].First != NoValue)
        Made = Resources.values()[Made].First;
      Found->IsCommon =
          Resources.values()[Made].isFresh() &&
          llvm::any_of(Resources.values()[Made].node().Accesses,
                       [](const Access &Each) {
                         return Each.does(Effect::Creates) && Each.IsCommon;
                       });
      Found->Overwrite =
          findOverwrite(Resources.program().graph(Creation.Function),
                        Creation.Id, *Found->Variable);
      return Found;
    }
  return std::nullopt;
}

} // namespace cudatidy
