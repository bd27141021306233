// cuda-forbidden-call: a call that is certain to fail where it is made.

#include "matchers/base/Walk.h"
#include "matchers/checks/Definition.h"
#include "matchers/checks/Finder.h"
#include "matchers/checks/ForbiddenCall/Callbacks.h"
#include "matchers/checks/ProjectFlow.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace cudatidy {

using enum ResourceFact::Property;

static void findForbiddenCalls(Finder &F) {
  for (const CallExpr *Call : F.Source.all<CallExpr>()) {
    const Node *N = F.nodeOf(Call);
    // Reading the last error works in a callback.
    if (N && N->is(Trait::Operates) && !N->is(Trait::ReadsLastError))
      F.report({.Culprit = Call, .Subject = N->Name, .Judged = Call});
  }
}

/// The functions that begin a capture or that such a function returns to while
/// it lasts, and all that these call.
static llvm::BitVector findCapturing(ProjectFlow &Project) {
  const Program &Whole = Project.program();
  llvm::BitVector Found = Whole.functionsWith(Trait::BeginsCapture);
  spread(Found, [&](FunctionId Id, auto &Way) {
    if (!Project.resources().footprints().EndsCapture.test(Id))
      for (const NodeRef Call : Whole.callers(Id))
        Way.follow(Call.Function);
  });
  Whole.addCallees(Found);
  return Found;
}

static Verdict judgeWait(ProjectFlow &Project, NodeRef At, Finding &Found) {
  const Node &Call = Project.program().node(At);
  const Access *Stream = llvm::find_if(Call.Accesses, [](const Access &Each) {
    return Each.does(Effect::WaitsFor);
  });
  if (Stream == Call.Accesses.end())
    Stream = nullptr;
  if ((!Stream && !Call.is(Trait::WaitsForDevice)) ||
      Project.failures().isInHandler(At))
    return Verdict::Dismissed;
  const auto Ask = [&](const ArgumentsOnPath &Path) -> PathFault {
    const ValueId Waited = Path.Table.bare(Path.Of);
    for (const ResourceFact &Each : Path.Known.facts())
      if (Each.Is == Capturing &&
          (!Stream || (Waited != NoValue && Each.Subject == Waited)))
        return {
            PathFault::Faulty,
            llvm::formatv("'{0}' is called during stream capture, so it fails "
                          "and invalidates the capture; wait after the graph "
                          "has been launched",
                          Found.Subject),
            {{Path.Table[Each.Object].node().Loc, "the capture begins here"}}};
    const bool IsCallers =
        !Stream || (Waited != NoValue && !Path.Table.hasFresh(Waited));
    return {IsCallers && !Path.Known.has(EndedCapture) ? PathFault::UpToCaller
                                                       : PathFault::Sound};
  };
  return Project.arguments().judge(
      At, Stream, Ask, "this call is made during the capture", Found);
}

static Judge judgeForbiddenCalls(ProjectFlow &Project) {
  return [&Project, InCallback = findCallbackCode(Project.failures()),
          Capturing = findCapturing(Project)](FindingKind, NodeRef Call,
                                              Finding &Found) {
    const auto Story = InCallback.find(Call);
    if (Story == InCallback.end())
      return Capturing.test(Call.Function) ? judgeWait(Project, Call, Found)
                                           : Verdict::Dismissed;
    Found.Message = llvm::formatv(
        "'{0}' is called in a host callback, where CUDA calls fail with \"not "
        "permitted\"; hand the work to another thread",
        Found.Subject);
    Found.Notes = Story->second;
    markAll(Found.Notes, Note::StepBefore);
    return Verdict::Confirmed;
  };
}

const CheckDefinition ForbiddenCallCheck = {
    .Name = "cuda-forbidden-call",
    .Summary = "A call is made in a host callback or a stream capture that "
               "forbids it.",
    .Level = Severity::Error,
    .Find = findForbiddenCalls,
    .MakeJudge = judgeForbiddenCalls};

} // namespace cudatidy
