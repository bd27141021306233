#include "matchers/resources/Footprints.h"

namespace cudatidy {

Footprints::Footprints(const Program &Whole)
    : WritesMemory(Whole.size()), ChangesDevice(Whole.size()),
      EndsCapture(Whole.size()), Creates(Whole.size()),
      IsWorthExploring(Whole.size()) {
  llvm::BitVector IsSpecial(Whole.size());
  for (FunctionId Id = 0; Id != Whole.size(); ++Id) {
    const FlowGraph &Graph = Whole.graph(Id);
    IsSpecial[Id] = Graph.followsValues() || !Whole.mayReturn(Id);
    WritesMemory[Id] = Graph.followsValues();
    for (const auto [At, N] : llvm::enumerate(Graph.Nodes)) {
      const bool IsUnknown =
          N.Kind == Op::Call && !Graph.passesStatus(N) &&
          !Whole.directCalleeAt({Id, static_cast<NodeId>(At)});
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
  for (llvm::BitVector *Set : {&WritesMemory, &ChangesDevice, &EndsCapture,
                               &Creates, &IsWorthExploring})
    Whole.addCallers(*Set);
  IsWorthExploring |= IsSpecial;
}

} // namespace cudatidy
