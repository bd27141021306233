#include "matchers/failure/WarmUp.h"
#include "llvm/ADT/SetVector.h"

namespace cudatidy {

/// How many nodes a search may visit.
static constexpr size_t Budget = 512;

/// The nodes that lead to At. Those of a loop that holds At are among them.
static llvm::SmallSetVector<NodeId, 32> nodesBefore(const Program &Whole,
                                                    NodeRef At) {
  llvm::SmallSetVector<NodeId, 32> Found;
  Found.insert(At.Id);
  for (size_t Head = 0; Head != Found.size() && Head != Budget; ++Head)
    Found.insert_range(Whole.before({At.Function, Found[Head]}));
  return Found;
}

bool isWarmUp(const Program &Whole, NodeRef Call) {
  const std::optional<FunctionId> Warmed = Whole.directCalleeAt(Call);
  if (!Warmed || Whole.callers(*Warmed).size() < 2)
    return false;
  const auto Earlier = nodesBefore(Whole, Call);
  if (Whole.node(Call).InLoop && Earlier.size() >= Budget)
    return false;
  // A node, and whether a loop is around a call that leads to it.
  using Visit = std::tuple<FunctionId, NodeId, unsigned>;
  llvm::SmallSetVector<Visit, 32> Reached;
  Reached.insert({Call.Function, Call.Id, false});
  for (size_t Head = 0; Head != Reached.size() && Head != Budget; ++Head) {
    const auto [Function, Id, CalledInLoop] = Reached[Head];
    const Node &N = Whole.node({Function, Id});
    const bool IsRepeated = CalledInLoop || N.InLoop;
    const std::optional<FunctionId> Called =
        Function == Call.Function && Earlier.contains(Id)
            ? std::nullopt
            : Whole.directCalleeAt({Function, Id});
    if (Called == Warmed && IsRepeated)
      return true;
    if (Called && Called != Warmed && Whole.matters(*Called))
      Reached.insert({*Called, 0, IsRepeated});
    for (const NodeId Next : N.Next)
      Reached.insert({Function, Next, CalledInLoop});
  }
  return false;
}

} // namespace cudatidy
