#include "matchers/resources/Stretches.h"
#include "matchers/resources/Binding.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace cudatidy {

std::vector<Note> Stretch::notesOnCalls(const Program &Whole,
                                        llvm::StringRef Message) const {
  std::vector<Note> Notes;
  for (const NodeRef Call : llvm::drop_begin(Starts))
    Notes.push_back({Whole.node(Call).Loc, Message.str()});
  return Notes;
}

static bool isUsual(const ResourceSolver &Resources, StateId Id) {
  return !Resources.state(Id).IsUnwinding &&
         !Resources.state(Id).is(ResourceMark::Failed);
}

llvm::SmallVector<Step, 2> usualSteps(const ResourceSolver &Resources,
                                      StateId From) {
  return llvm::filter_to_vector<2>(Resources.next(From), [&](const Step &To) {
    return To.How == Step::Along && isUsual(Resources, To.Other);
  });
}

void followOn(ResourceSolver &Resources, NodeRef Start,
              llvm::ArrayRef<OperandId> Operands,
              llvm::function_ref<bool(const Stretch &)> Visit) {
  const Program &Whole = Resources.program();
  std::deque<Stretch> Open;
  const auto Begin = [&](llvm::SmallVector<NodeRef, 2> Starts, NodeRef At,
                         auto ValuesIn) {
    Resources.solve(At.Function);
    std::map<llvm::SmallVector<ValueId, 4>, llvm::SmallVector<StateId, 2>>
        Alike;
    for (const StateId Id : Resources.statesAt(At))
      if (isUsual(Resources, Id))
        Alike[ValuesIn(Id)].push_back(Id);
    Starts.push_back(At);
    for (auto &[Followed, States] : Alike)
      Open.push_back({Starts, Followed, std::move(States)});
  };
  Begin({}, Start,
        [&](StateId Id) { return Resources.valuesAt(Id, Operands); });
  for (unsigned Count = 0; !Open.empty() && Count != limits::CallerContexts;
       ++Count, Open.pop_front()) {
    const Stretch &Inside = Open.front();
    if (!Visit(Inside) || Inside.Starts.size() == limits::RouteLength)
      continue;
    for (const NodeRef Call : Whole.callers(Inside.start().Function))
      if (Whole.node(Call).How == Dispatch::Direct &&
          Whole.node(Call).Loc.isValid() &&
          Whole.graph(Call.Function).followsValues())
        Begin(Inside.Starts, Call, [&](StateId Id) {
          ResourceFacts Known(Resources.factsOf(Id));
          Memory Here = Resources.memoryAt(Call, Known);
          Here.forgetLastRun();
          Binding Bound(Resources.values(), Here, Whole.node(Call));
          return llvm::map_to_vector<4>(Inside.Followed, [&](ValueId Each) {
            return Bound.translate(Each);
          });
        });
  }
}

} // namespace cudatidy
