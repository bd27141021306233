// cuda-forbidden-call: a call that is certain to fail where it is made.

#include "matchers/checks/Callbacks.h"
#include "matchers/checks/Definition.h"
#include "matchers/checks/Finder.h"
#include "matchers/checks/ProjectFlow.h"
#include "matchers/failure/Unavoidable.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace cudatidy {

static void findForbiddenCalls(Finder &F) {
  for (const CallExpr *Call : F.Source.all<CallExpr>()) {
    const Node *N = F.nodeOf(Call);
    // Reading the last error works in a callback.
    if (N && N->is(Trait::Operates) && !N->is(Trait::ReadsLastError))
      F.report({.Culprit = Call, .Subject = N->Name, .Judged = Call});
  }
}

namespace {

/// The calls in host callbacks, and the waits during captures.
class Prohibitions {
public:
  explicit Prohibitions(FailureSolver &Flow);
  bool operator()(FindingKind, NodeRef Call, Finding &Found);

private:
  void findCaptureEnders();
  void findWaitsDuringCapture(FunctionId Function);
  void findCertainWaits(FunctionId Function, const std::vector<Note> &Story);
  bool mayEndCapture(NodeRef At) const;
  llvm::BitVector reach(FunctionId Function, llvm::SmallVector<NodeId, 8> Work,
                        llvm::function_ref<bool(NodeRef)> Stops) const;

  FailureSolver &Flow;
  const Program &Whole;
  std::map<NodeRef, std::vector<Note>> InCallback;
  std::map<NodeRef, std::vector<Note>> DuringCapture;
  llvm::DenseSet<FunctionId> RunsDuringCapture;
  llvm::BitVector EndsCapture;
};

} // namespace

Prohibitions::Prohibitions(FailureSolver &Flow)
    : Flow(Flow), Whole(Flow.program()), InCallback(findCallbackCode(Flow)),
      EndsCapture(Whole.size()) {
  findCaptureEnders();
  for (FunctionId Function = 0; Function != Whole.size(); ++Function)
    if (Whole.isActive(Function))
      findWaitsDuringCapture(Function);
}

void Prohibitions::findCaptureEnders() {
  llvm::SmallVector<FunctionId, 8> Work;
  for (FunctionId Function = 0; Function != Whole.size(); ++Function)
    if (llvm::any_of(Whole.graph(Function).Nodes,
                     [](const Node &N) { return N.is(Trait::EndsCapture); }))
      Work.push_back(Function);
  while (!Work.empty()) {
    const FunctionId Function = Work.pop_back_val();
    if (EndsCapture.test(Function))
      continue;
    EndsCapture.set(Function);
    for (const NodeRef Call : Whole.callers(Function))
      Work.push_back(Call.Function);
  }
}

bool Prohibitions::mayEndCapture(NodeRef At) const {
  const std::optional<FunctionId> Called = Whole.calleeAt(At);
  return Whole.node(At).is(Trait::EndsCapture) ||
         (Called && EndsCapture.test(*Called));
}

/// The nodes that follow those in Work, up to and with the ones that Stops.
llvm::BitVector
Prohibitions::reach(FunctionId Function, llvm::SmallVector<NodeId, 8> Work,
                    llvm::function_ref<bool(NodeRef)> Stops) const {
  llvm::BitVector Reached(Whole.graph(Function).Nodes.size());
  while (!Work.empty())
    for (const NodeId Next : Whole.node({Function, Work.pop_back_val()}).Next)
      if (!Reached.test(Next)) {
        Reached.set(Next);
        if (!Stops({Function, Next}))
          Work.push_back(Next);
      }
  return Reached;
}

void Prohibitions::findWaitsDuringCapture(FunctionId Function) {
  const FlowGraph &Graph = Whole.graph(Function);
  llvm::SmallVector<NodeId, 8> Begins;
  llvm::SmallVector<NodeId, 8> Ends = {0};
  for (NodeId Id = 0; Id != Graph.Nodes.size(); ++Id) {
    if (Graph.Nodes[Id].is(Trait::BeginsCapture))
      Begins.push_back(Id);
    else if (mayEndCapture({Function, Id}))
      Ends.push_back(Id);
  }
  if (Begins.empty())
    return;
  // Only what no path reaches outside a capture is certain.
  const llvm::BitVector Outside = reach(Function, Ends, [&](NodeRef At) {
    return Whole.node(At).is(Trait::BeginsCapture);
  });
  for (const NodeId Begin : Begins) {
    const Note Start = {Graph.Nodes[Begin].Loc, "the capture begins here"};
    llvm::BitVector Inside =
        reach(Function, {Begin}, [&](NodeRef At) { return mayEndCapture(At); });
    for (const NodeId Id : Inside.reset(Outside).set_bits()) {
      const NodeRef At = {Function, Id};
      const Node &N = Graph.Nodes[Id];
      if (mayEndCapture(At) || Flow.isInHandler(At))
        continue;
      if (N.is(Trait::WaitsForDevice) ||
          (N.is(Trait::WaitsForArgument) && !N.Stream.empty() &&
           N.Stream == Graph.Nodes[Begin].Stream))
        DuringCapture.try_emplace(At, std::vector{Start});
      else if (const std::optional<FunctionId> Called =
                   Whole.directCalleeAt(At))
        findCertainWaits(
            *Called, {Start, {N.Loc, "this call is made during the capture"}});
    }
  }
}

void Prohibitions::findCertainWaits(FunctionId Function,
                                    const std::vector<Note> &Story) {
  for (llvm::SmallVector<FunctionId, 8> Work = {Function}; !Work.empty();) {
    const FunctionId Next = Work.pop_back_val();
    if (!RunsDuringCapture.insert(Next).second)
      continue;
    for (const NodeId Id : unavoidableNodes(Flow, Next)) {
      if (Whole.node({Next, Id}).is(Trait::WaitsForDevice))
        DuringCapture.try_emplace({Next, Id}, Story);
      if (const std::optional<FunctionId> Called =
              Whole.directCalleeAt({Next, Id}))
        Work.push_back(*Called);
    }
  }
}

bool Prohibitions::operator()(FindingKind, NodeRef Call, Finding &Found) {
  if (const auto Story = InCallback.find(Call); Story != InCallback.end()) {
    Found.Message = llvm::formatv(
        "'{0}' is called in a host callback, where CUDA calls fail with \"not "
        "permitted\"; hand the work to another thread",
        Found.Subject);
    Found.Notes = Story->second;
    return true;
  }
  const auto Story = DuringCapture.find(Call);
  if (Story == DuringCapture.end())
    return false;
  Found.Message = llvm::formatv(
      "'{0}' is called during stream capture, so it fails and invalidates the "
      "capture; wait after the graph has been launched",
      Found.Subject);
  Found.Notes = Story->second;
  return true;
}

static Judge judgeForbiddenCalls(ProjectFlow &Project) {
  return [Known = Prohibitions(Project.failures())](
             FindingKind Kind, NodeRef At, Finding &Found) mutable {
    return confirmedIf(Known(Kind, At, Found));
  };
}

const CheckDefinition ForbiddenCallCheck = {
    .Name = "cuda-forbidden-call",
    .Summary = "A call is made in a host callback or a stream capture that "
               "forbids it.",
    .Find = findForbiddenCalls,
    .MakeJudge = judgeForbiddenCalls};

} // namespace cudatidy
