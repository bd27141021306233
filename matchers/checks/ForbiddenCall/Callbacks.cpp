#include "matchers/checks/ForbiddenCall/Callbacks.h"
#include "matchers/base/Walk.h"
#include "matchers/failure/Unavoidable.h"
#include "llvm/ADT/Sequence.h"

namespace cudatidy {
namespace {

class CallbackWalk {
public:
  explicit CallbackWalk(FailureSolver &Flow);

  std::map<NodeRef, std::vector<Note>> Found;

private:
  struct Progress {
    std::vector<Note> Story;
    /// Its calls from functions that run in callbacks alone.
    size_t OwnCalls = 0;
  };

  /// A function, and whether it runs in callbacks alone.
  using Visit = std::pair<FunctionId, unsigned>;

  void visit(FunctionId Function, bool IsOwn, Walk<Visit> &Way);
  void follow(NodeRef Call, FunctionId Called, bool IsOwn, Walk<Visit> &Way);

  FailureSolver &Flow;
  const Program &Whole;
  std::map<FunctionId, Progress> Reached;
};

} // namespace

CallbackWalk::CallbackWalk(FailureSolver &Flow)
    : Flow(Flow), Whole(Flow.program()) {
  std::vector<Visit> Callbacks;
  for (const Program::Handover &Handed : Whole.handovers())
    if (Handed.How->Why == Reference::HostCallback &&
        !Reached.contains(Handed.Function)) {
      Reached[Handed.Function] = {
          .Story = {{Handed.How->Loc, "the callback is registered here"}}};
      Callbacks.emplace_back(Handed.Function, true);
    }
  walk<Visit>(Callbacks, [&](Visit Next, auto &Way) {
    visit(Next.first, Next.second, Way);
  });
}

void CallbackWalk::visit(FunctionId Function, bool IsOwn, Walk<Visit> &Way) {
  const auto All = llvm::seq<NodeId>(Whole.graph(Function).Nodes.size());
  for (const NodeId Id : IsOwn ? std::vector(All.begin(), All.end())
                               : unavoidableNodes(Flow, Function)) {
    const NodeRef At = {Function, Id};
    if (Flow.isInHandler(At))
      continue;
    if (const std::optional<FunctionId> Called = Whole.directCalleeAt(At))
      follow(At, *Called, IsOwn, Way);
    else if (Whole.node(At).is(Trait::Operates))
      Found.try_emplace(At, Reached[Function].Story);
  }
}

void CallbackWalk::follow(NodeRef Call, FunctionId Called, bool IsOwn,
                          Walk<Visit> &Way) {
  const auto [Entry, IsNew] = Reached.try_emplace(Called);
  Progress &Inside = Entry->second;
  if (IsNew) {
    Inside.Story = Reached[Call.Function].Story;
    if (Inside.Story.size() == 1)
      Inside.Story.push_back(
          {Whole.node(Call).Loc, "the callback gets there through this call"});
    Way.follow(Visit(Called, false));
  }
  if (IsOwn && ++Inside.OwnCalls == Whole.callers(Called).size() &&
      !Whole.hasUnseenCallers(Called))
    Way.follow(Visit(Called, true));
}

std::map<NodeRef, std::vector<Note>> findCallbackCode(FailureSolver &Flow) {
  return std::move(CallbackWalk(Flow).Found);
}

} // namespace cudatidy
