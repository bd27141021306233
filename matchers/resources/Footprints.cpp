#include "matchers/resources/Footprints.h"
#include "matchers/base/Walk.h"

namespace cudatidy {

/// For a node that calls no function of the project's.
static bool mayWaitAt(const Node &N) {
  // A copy to or from the host's own memory may block.
  return (N.Kind == Op::Api && N.is(Trait::Operates) &&
          !N.is(Trait::Enqueues | Trait::ReadsLastError | Trait::IsMinor)) ||
         llvm::any_of(N.Accesses, [](const Access &Each) {
           return Each.Kind == Access::Wait ||
                  (Each.Kind == Access::Use && Each.Side != Space::Device);
         });
}

/// Whether it calls a function that is not seen, other than to check a status.
static bool callsUnknown(const Program &Whole, NodeRef At) {
  const Node &N = Whole.node(At);
  return N.Kind == Op::Call && !Whole.graph(At.Function).passesStatus(N) &&
         !Whole.directCalleeAt(At);
}

bool Footprints::mayWait(NodeRef At) const {
  const std::optional<FunctionId> Called = Whole.calleeAt(At);
  return mayWaitAt(Whole.node(At)) || callsUnknown(Whole, At) ||
         (Called && MayWait.test(*Called) &&
          !Whole.graph(At.Function).passesStatus(Whole.node(At)));
}

Footprints::Footprints(const Program &Whole)
    : Whole(Whole), WritesMemory(Whole.size()), ChangesDevice(Whole.size()),
      EndsCapture(Whole.size()), Creates(Whole.size()), MayWait(Whole.size()),
      Launches(Whole.size()), ReadsLastError(Whole.size()),
      RegistersMemory(Whole.size()), MayBeCaptured(Whole.size()),
      IsWorthExploring(Whole.size()) {
  llvm::BitVector IsSpecial(Whole.size());
  for (FunctionId Id = 0; Id != Whole.size(); ++Id) {
    const FlowGraph &Graph = Whole.graph(Id);
    IsSpecial[Id] = Graph.followsValues() || !Whole.mayReturn(Id);
    WritesMemory[Id] = Graph.followsValues();
    for (const auto [At, N] : llvm::enumerate(Graph.Nodes)) {
      const bool IsUnknown = callsUnknown(Whole, {Id, static_cast<NodeId>(At)});
      if (IsUnknown || Graph.IsDamaged || mayWaitAt(N))
        MayWait.set(Id);
      if (N.launches())
        Launches.set(Id);
      if (N.is(Trait::ReadsLastError))
        ReadsLastError.set(Id);
      if (N.is(Trait::RegistersMemory))
        RegistersMemory.set(Id);
      if (N.is(Trait::BeginsCapture))
        MayBeCaptured.set(Id);
      if (IsUnknown || N.Kind == Op::Effect ||
          (N.Kind == Op::Api && N.is(Trait::Operates)))
        WritesMemory.set(Id);
      if (IsUnknown || N.is(Trait::ChangesDevice))
        ChangesDevice.set(Id);
      if (N.is(Trait::EndsCapture))
        EndsCapture.set(Id);
      for (const Access &Each : N.Accesses) {
        if (Each.Kind == Access::LoseDevice)
          ChangesDevice.set(Id);
        if (Each.does(Effect::Creates))
          Creates.set(Id);
        if (Each.does(Effect::Destroys) || Each.does(Effect::Captures))
          IsWorthExploring.set(Id);
      }
    }
  }
  for (llvm::BitVector *Set :
       {&WritesMemory, &ChangesDevice, &EndsCapture, &Creates, &MayWait,
        &Launches, &ReadsLastError, &RegistersMemory, &IsWorthExploring})
    Whole.addCallers(*Set);
  IsWorthExploring |= IsSpecial;
  spread(MayBeCaptured, [&](FunctionId Id, auto &Way) {
    if (!EndsCapture.test(Id))
      for (const NodeRef Call : Whole.callers(Id))
        Way.follow(Call.Function);
  });
  Whole.addCallees(MayBeCaptured);
}

} // namespace cudatidy
