#include "matchers/flow/Neighbours.h"
#include "llvm/ADT/SetVector.h"

namespace cudatidy {

/// Whether the function, when nothing fails, neither calls nor operates.
static bool isInert(Failures &Flow, FunctionId Function) {
  return llvm::none_of(
      llvm::enumerate(Flow.program().graph(Function).Nodes),
      [&](const auto &Entry) {
        const Node &N = Entry.value();
        return (N.Kind == Op::Call || N.is(Trait::Operates)) &&
               !Flow.isInHandler(
                   {Function, static_cast<NodeId>(Entry.index())});
      });
}

std::optional<llvm::SmallVector<NodeRef, 2>> operationsBefore(Failures &Flow,
                                                              NodeRef At) {
  constexpr size_t Budget = 256;
  const Program &Whole = Flow.program();
  const bool StartsInHandler = Flow.isInHandler(At);
  llvm::SmallVector<NodeRef, 2> Found;
  llvm::SmallSetVector<NodeId, 16> Reached(llvm::from_range, Whole.before(At));
  for (size_t Head = 0; Head != Reached.size(); ++Head) {
    const NodeRef Earlier = {At.Function, Reached[Head]};
    const Node &N = Whole.node(Earlier);
    if (!StartsInHandler && Flow.isInHandler(Earlier))
      continue;
    if (N.is(Trait::Operates)) {
      Found.push_back(Earlier);
      continue;
    }
    const std::optional<FunctionId> Called = Whole.directCalleeAt(Earlier);
    if (Whole.before(Earlier).empty() || Head == Budget ||
        (N.Kind == Op::Call && !(Called && isInert(Flow, *Called))))
      return std::nullopt;
    Reached.insert_range(Whole.before(Earlier));
  }
  return Found;
}

bool mayFollowFailure(Failures &Flow, NodeRef Source, NodeRef Later) {
  llvm::SmallSetVector<StateId, 16> Reached;
  if (const std::optional<StateId> Failed = Flow.failureOf(Source))
    Reached.insert(*Failed);
  for (size_t Head = 0; Head != Reached.size(); ++Head) {
    if (Flow.state(Reached[Head]).At == Later || Flow.hasSettled(Reached[Head]))
      return true;
    for (const Step &To : Flow.next(Reached[Head]))
      if (To.How == Step::Along)
        Reached.insert(To.Other);
  }
  return false;
}

} // namespace cudatidy
