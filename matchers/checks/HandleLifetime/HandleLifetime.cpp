// cuda-handle-lifetime: a handle that is used outside its life or away from its
// device, or whose life never ends.

#include "matchers/base/Walk.h"
#include "matchers/checks/Definition.h"
#include "matchers/checks/Finder.h"
#include "matchers/checks/HandleLifetime/LastingHandles.h"
#include "matchers/checks/ProjectFlow.h"
#include "matchers/resources/Leaks.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace cudatidy {

using llvm::formatv;
using enum ResourceFact::Property;

static bool needsWorkingHandle(const Access &Each) {
  using enum Effect;
  return Each.Kind == Access::Library &&
         llvm::is_contained({Uses, Retypes, Destroys, Keeps, Captures, Marks,
                             WaitsFor, NeedsNoCapture},
                            Each.Does) &&
         !Each.Text.empty();
}

/// Whether the access may put a new handle into a variable.
static bool mayReceiveHandle(const FlowGraph &Graph, const Access &Each) {
  return Each.does(Effect::Creates) ||
         (Each.Kind == Access::Receive && Each.IsHandle) ||
         (Each.Kind == Access::Pass &&
          Graph.Operands[Each.Of].Kind == Operand::Local &&
          !Graph.Operands[Each.Of].Name.empty());
}

static void findBadHandles(Finder &F) {
  findLastingLeaks(F);
  for (const CallExpr *Call : F.Source.all<CallExpr>()) {
    const Node *N = F.Flow.Graph.followsValues() ? F.nodeOf(Call) : nullptr;
    if (!N)
      continue;
    Match Found = {.Kind = HandleKind::Leak,
                   .Culprit = Call,
                   .Subject = N->Name,
                   .Judged = Call};
    if (llvm::any_of(N->Accesses, [&](const Access &Each) {
          return mayReceiveHandle(F.Flow.Graph, Each);
        }))
      F.report(Found);
    Found.Kind = HandleKind::BadUse;
    for (const Access &Each : N->Accesses)
      if (needsWorkingHandle(Each)) {
        Found.Argument = Each.Position;
        F.report(Found);
      }
  }
}

static PathFault describeUncreated(const FlowGraph &Graph, const Node &Call,
                                   const Access &Use, const Operand &Origin) {
  const bool IsNull = Origin.Kind == Operand::Number;
  PathFault Found = {
      PathFault::Faulty,
      formatv("'{0}' is given '{1}' before it has been created, so the call "
              "{2}; create it first",
              Call.Name.str(), Use.Text.str(),
              IsNull ? "fails" : "fails or crashes"),
      {{Origin.Loc,
        IsNull ? formatv("'{0}' is set to null here", Use.Text.str()).str()
               : formatv("'{0}' is declared here, without a value",
                         Origin.Name.str())
                     .str()}}};
  for (const Node &N : Graph.Nodes)
    for (const Access &Each : N.Accesses)
      if (Each.does(Effect::Creates) &&
          Each.Of == Graph.Operands[Use.Of].First && Found.Notes.size() == 1)
        Found.Notes.push_back(
            {N.Loc, "it is created here, but not on the way to that call"});
  return Found;
}

static PathFault describeDestroyed(const Node &Call, const Access &Use,
                                   const Node &Release) {
  // A macro that evaluates its argument twice is cuda-faulty-check's to report.
  if (&Release != &Call && Release.Loc == Call.Loc)
    return {};
  return {
      PathFault::Faulty,
      formatv(
          Use.does(Effect::Destroys)
              ? "'{0}' destroys '{1}' a second time, which can corrupt the "
                "heap; remove one of the calls"
              : "'{0}' is given '{1}' after it has been destroyed, so the call "
                "fails or reads freed memory; destroy it after its last use",
          Call.Name.str(), Use.Text.str()),
      {{Release.Loc, formatv("'{0}' is destroyed here", Use.Text.str())}}};
}

static PathFault checkDevice(const Node &Call, const Access &Use,
                             const ArgumentsOnPath &Path,
                             const Value &Creation) {
  const Value Home = Path.Table[Creation.First];
  const Value Now = Path.Table[Path.Known.device()];
  if (Home.Kind != Value::At || Now.Kind != Value::At)
    return {};
  const std::optional<int64_t> Own = Path.Table.numberOf(Home.First);
  const std::optional<int64_t> Current = Path.Table.numberOf(Now.First);
  if (!Own || !Current || Own == Current)
    return {};
  return {PathFault::Faulty,
          formatv("'{0}' is given '{1}', which belongs to device {2}, while "
                  "device {3} is current; select device {2} first, or create a "
                  "handle for each device",
                  Call.Name.str(), Use.Text.str(), *Own, *Current),
          {{Home.node().Loc, formatv("device {0} is selected here", *Own)},
           {Creation.node().Loc,
            formatv("'{0}' is created on it here", Use.Text.str())},
           {Now.node().Loc, formatv("device {0} is selected here", *Current)}}};
}

static Verdict judgeUse(ProjectFlow &Project, NodeRef At, Finding &Found) {
  const Node &Call = Project.program().node(At);
  const Access *Use = llvm::find_if(Call.Accesses, [&](const Access &Each) {
    return needsWorkingHandle(Each) && Each.Position == Found.Argument;
  });
  if (Use == Call.Accesses.end())
    return Verdict::Dismissed;
  const auto Ask = [&](const ArgumentsOnPath &Path) {
    const ValueId Handle = Path.Table.untyped(Path.Of);
    const Value Held = Path.Table[Handle];
    if (Held.Kind == Value::Unset ||
        (Use->RejectsNull && Path.Table.numberOf(Handle) == 0 && Held.Site))
      return describeUncreated(Project.program().graph(At.Function), Call, *Use,
                               Held.operand());
    if (const ValueId Release = Path.Known.objectOf(Destroyed, Handle))
      return describeDestroyed(Call, *Use, Path.Table[Release].node());
    if (const ValueId Creation = Path.Known.objectOf(Live, Handle);
        Creation != NoValue && Use->NeedsOwnDevice)
      return checkDevice(Call, *Use, Path, Path.Table[Creation]);
    return PathFault::unlessGiven(Path);
  };
  return Project.arguments().judge(
      At, Use, Ask, "the handle gets there through this call", Found);
}

static Verdict judgeLeak(ProjectFlow &Project, NodeRef Creation,
                         Finding &Found) {
  const FlowGraph &Graph = Project.program().graph(Creation.Function);
  const FunctionId Creator =
      Project.program().calleeAt(Creation).value_or(Creation.Function);
  if (!Project.resources().footprints().Creates.test(Creator))
    return Verdict::Dismissed;
  // What main creates once, the end of the process takes back.
  const auto Repeats = [&] {
    return walk<NodeId>(
               Graph.Nodes[Creation.Id].Next,
               [&](NodeId Id, auto &Way) { Way.follow(Graph.Nodes[Id].Next); })
        .reached(Creation.Id);
  };
  if ((Graph.IsMain && !Repeats()) ||
      llvm::any_of(Graph.Nodes,
                   [](const Node &N) { return N.is(Trait::DestroysAll); }))
    return Verdict::Dismissed;
  const std::optional<Leak> Lost = findLeak(Project.resources(), Creation);
  if (!Lost || (Graph.IsMain && Lost->Bypass.isValid()))
    return Verdict::Dismissed;
  if (Lost->IsCommon)
    Found.Level = Severity::Warning;
  const StringRef Name = Lost->Variable->Name.str();
  if (Lost->Bypass.isValid()) {
    Found.Message = formatv("'{0}' creates '{1}', which leaks on a path where "
                            "nothing has failed; destroy it on that path too",
                            Found.Subject, Name);
    Found.Notes = {
        {Lost->Bypass,
         formatv("on one side of this condition, nothing destroys '{0}'", Name),
         Note::StepAfter}};
    return Verdict::Confirmed;
  }
  Found.Message =
      formatv("'{0}' creates '{1}', which is never destroyed, so it leaks each "
              "time this runs; destroy it after its last use",
              Found.Subject, Name);
  if (Lost->Overwrite.isValid())
    Found.Notes = {{Lost->Overwrite, formatv("'{0}' is overwritten here", Name),
                    Note::StepAfter}};
  else
    Found.Notes = {
        {Lost->Variable->Loc,
         formatv("'{0}' is local, and no copy of it is kept", Name)}};
  return Verdict::Confirmed;
}

static Judge judgeBadHandles(ProjectFlow &Project) {
  return [&Project](FindingKind Kind, NodeRef At, Finding &Found) {
    return Kind == HandleKind::Leak ? judgeLeak(Project, At, Found)
                                    : judgeUse(Project, At, Found);
  };
}

const CheckDefinition HandleLifetimeCheck = {
    .Name = "cuda-handle-lifetime",
    .Summary =
        "A handle is used outside its lifetime or its device, or is leaked.",
    .Level = Severity::Error,
    .Find = findBadHandles,
    .MakeJudge = judgeBadHandles,
    .AsksForArguments = true};

} // namespace cudatidy
