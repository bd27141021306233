#include "matchers/failure/Readers.h"
#include "matchers/base/Limits.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudatidy {

Readers::Readers(const Program &Whole) : Whole(Whole) {
  for (std::vector<Entry> &Entries : Known)
    Entries.resize(Whole.size());
}

bool Readers::counts(Purpose Why, NodeRef At) const {
  const FlowGraph &Graph = Whole.graph(At.Function);
  const Node &N = Whole.node(At);
  switch (N.Kind) {
  case Op::Assign:
    return Graph.Slots[N.Target].Escapes;
  case Op::Drop:
    return false;
  case Op::Use:
    // Or each __LINE__ that a wrapper prints would be a case of its own.
    return Why == Examining ||
           !llvm::is_contained(Graph.Parameters, N.Value.Of);
  default:
    return true;
  }
}

const Liveness *Readers::livenessOf(Purpose Why, FunctionId Function) {
  Entry &Cached = Known[Why][Function];
  if (!Cached.IsStarted && Depth < limits::Failures.CallDepth) {
    Cached.IsStarted = true;
    const llvm::SaveAndRestore Deeper(Depth, Depth + 1);
    Cached.Result =
        Liveness(Whole.graph(Function), [&](NodeId Id,
                                            std::optional<unsigned> Argument) {
          return Argument ? isArgumentLive(Why, {Function, Id}, *Argument)
                          : counts(Why, {Function, Id});
        });
  }
  return Cached.Result ? &*Cached.Result : nullptr;
}

bool Readers::isArgumentLive(Purpose Why, NodeRef Call, unsigned Index) {
  if (Whole.node(Call).Kind != Op::Call)
    return Why == Deciding || Whole.node(Call).is(Detail::SpoilsCheck);
  const std::optional<FunctionId> Called = Whole.directCalleeAt(Call);
  const Liveness *Live = Called ? livenessOf(Why, *Called) : nullptr;
  if (Called && Live && Index < Whole.graph(*Called).Parameters.size())
    if (const Slot Parameter = Whole.graph(*Called).Parameters[Index])
      return Live->isLiveBefore(0, Parameter) ||
             (Why == Examining &&
              Whole.graph(*Called).Slots[Parameter].HasHiddenReads);
  const Slot Passed = Whole.node(Call).Arguments[Index].Of;
  return Why == Examining || (Called && !Live) ||
         Whole.graph(Call.Function).Slots[Passed].Success.has_value();
}

bool Readers::isExamined(NodeRef Call) {
  const Node &N = Whole.node(Call);
  return livenessOf(Examining, Call.Function)->isLiveAfter(N, N.Target);
}

bool Readers::isDecisive(NodeRef At, Slot Holder) {
  return livenessOf(Deciding, At.Function)->isLiveBefore(At.Id, Holder);
}

} // namespace cudatidy
