// cuda-forbidden-call: a call that is certain to fail where it is made.

#include "matchers/checks/Definition.h"
#include "matchers/checks/Finder.h"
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

static const Access *accessThat(const Node &Call, llvm::ArrayRef<Effect> Does) {
  const auto *Found = llvm::find_if(Call.Accesses, [&](const Access &Each) {
    return Each.Kind == Access::Library && llvm::is_contained(Does, Each.Does);
  });
  return Found == Call.Accesses.end() ? nullptr : Found;
}

static Verdict judgeCapture(ProjectFlow &Project, NodeRef At,
                            const Access &Stream, Finding &Found) {
  const auto Ask = [&](const ArgumentsOnPath &Path) -> PathFault {
    if (Path.Table.numberOf(Path.Of) != runtime().LegacyStream)
      return PathFault::unlessGiven(Path);
    return {PathFault::Faulty,
            llvm::formatv("'{0}' is given the legacy stream, which cannot be "
                          "captured; create a stream for the capture",
                          Found.Subject)};
  };
  return Project.arguments().judge(
      At, &Stream, Ask, "the stream gets there through this call", Found);
}

/// MayBeRelaxed says that the program changes the mode of its threads.
static Verdict judgeDuringCapture(ProjectFlow &Project, NodeRef At,
                                  bool MayBeRelaxed, Finding &Found) {
  const Node &Call = Project.program().node(At);
  if (const Access *Captured = accessThat(Call, Effect::Captures))
    return judgeCapture(Project, At, *Captured, Found);
  const Access *Stream =
      accessThat(Call, {Effect::WaitsFor, Effect::NeedsNoCapture});
  const bool NeedsRelaxed = Call.is(Trait::NeedsRelaxedCapture);
  if ((!Stream && !Call.is(Trait::WaitsForDevice) &&
       (!NeedsRelaxed || MayBeRelaxed)) ||
      Project.failures().isInHandler(At))
    return Verdict::Dismissed;
  const llvm::StringRef Advice =
      Call.is(Trait::WaitsForDevice | Trait::WaitsForArgument)
          ? "wait after the graph has been launched"
          : "make the call outside the capture";
  const auto Ask = [&](const ArgumentsOnPath &Path) -> PathFault {
    const ValueId Waited = Path.Table.bare(Path.Of);
    for (const ResourceFact &Each : Path.Known.facts()) {
      if (Each.Is != Capturing ||
          (Stream && (Waited == NoValue || Each.Subject != Waited)))
        continue;
      const Value Start = Path.Table[Each.Object];
      if (!NeedsRelaxed ||
          Path.Table.numberOf(Start.First).value_or(runtime().RelaxedCapture) !=
              runtime().RelaxedCapture)
        return {PathFault::Faulty,
                llvm::formatv("'{0}' is called during stream capture, so it "
                              "fails and invalidates the capture; {1}",
                              Found.Subject, Advice),
                {{Start.node().Loc, "the capture begins here"}}};
    }
    const bool IsCallers =
        !Stream || (Waited != NoValue && !Path.Table.hasFresh(Waited));
    return {IsCallers && !Path.Known.has(EndedCapture) ? PathFault::UpToCaller
                                                       : PathFault::Sound};
  };
  return Project.arguments().judge(
      At, Stream, Ask, "this call is made during the capture", Found);
}

static Judge judgeForbiddenCalls(ProjectFlow &Project) {
  return [&Project, &InCallback = Project.callbackCode(),
          MayBeRelaxed =
              Project.program().functionsWith(Trait::RelaxesCapture).any()](
             FindingKind, NodeRef Call, Finding &Found) {
    const auto Story = InCallback.find(Call);
    if (Story == InCallback.end())
      return Project.resources().footprints().MayBeCaptured.test(Call.Function)
                 ? judgeDuringCapture(Project, Call, MayBeRelaxed, Found)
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
