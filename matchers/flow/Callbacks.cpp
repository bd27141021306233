#include "matchers/flow/Callbacks.h"
#include "matchers/flow/Unavoidable.h"
#include "llvm/ADT/Sequence.h"

namespace cudatidy {
namespace {

class CallbackWalk {
public:
  explicit CallbackWalk(Failures &Flow);

  std::map<NodeRef, std::vector<Note>> Found;

private:
  struct Progress {
    std::vector<Note> Story;
    /// Its calls from functions that run in callbacks alone.
    size_t OwnCalls = 0;
    bool IsOwn = false;
  };

  void visit(FunctionId Function, bool IsOwn);
  void follow(NodeRef Call, FunctionId Called, bool IsOwn);

  Failures &Flow;
  const Program &Whole;
  std::map<FunctionId, Progress> Reached;
  /// Functions, and whether they run in callbacks alone.
  std::deque<std::pair<FunctionId, bool>> Work;
};

} // namespace

CallbackWalk::CallbackWalk(Failures &Flow) : Flow(Flow), Whole(Flow.program()) {
  for (const Program::Handover &Handed : Whole.handovers())
    if (Handed.How->Why == Reference::HostCallback &&
        !Reached.contains(Handed.Function)) {
      Reached[Handed.Function] = {
          .Story = {{Handed.How->Loc, "the callback is registered here"}},
          .IsOwn = true};
      Work.emplace_back(Handed.Function, true);
    }
  for (; !Work.empty(); Work.pop_front())
    visit(Work.front().first, Work.front().second);
}

void CallbackWalk::visit(FunctionId Function, bool IsOwn) {
  const auto All = llvm::seq<NodeId>(Whole.graph(Function).Nodes.size());
  for (const NodeId Id : IsOwn ? std::vector(All.begin(), All.end())
                               : unavoidableNodes(Flow, Function)) {
    const NodeRef At = {Function, Id};
    if (Flow.isInHandler(At))
      continue;
    if (const std::optional<FunctionId> Called = Whole.directCalleeAt(At))
      follow(At, *Called, IsOwn);
    else if (Whole.node(At).is(Trait::Operates))
      Found.try_emplace(At, Reached[Function].Story);
  }
}

void CallbackWalk::follow(NodeRef Call, FunctionId Called, bool IsOwn) {
  const auto [Entry, IsNew] = Reached.try_emplace(Called);
  Progress &Inside = Entry->second;
  if (IsNew) {
    Inside.Story = Reached[Call.Function].Story;
    if (Inside.Story.size() == 1)
      Inside.Story.push_back(
          {Whole.node(Call).Loc, "the callback gets there through this call"});
    Work.emplace_back(Called, false);
  }
  if (IsOwn && ++Inside.OwnCalls == Whole.callers(Called).size() &&
      !Whole.hasUnseenCallers(Called) && !std::exchange(Inside.IsOwn, true))
    Work.emplace_back(Called, true);
}

std::map<NodeRef, std::vector<Note>> findCallbackCode(Failures &Flow) {
  return std::move(CallbackWalk(Flow).Found);
}

} // namespace cudatidy
