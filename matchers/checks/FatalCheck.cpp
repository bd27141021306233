// cuda-fatal-check: a check that ends a program which could go on.

#include "matchers/checks/FatalCheck.h"
#include "matchers/ast/Expressions.h"
#include "matchers/base/Walk.h"
#include "matchers/checks/Definition.h"
#include "matchers/checks/Finder.h"
#include "matchers/checks/ProjectFlow.h"
#include "matchers/failure/Neighbours.h"
#include "matchers/failure/Unavoidable.h"
#include "matchers/summary/Terms.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace cudatidy {

/// Whether the call counts the devices for a function that returns whether
/// there are any. With none, it fails.
static bool asksForAnyDevice(const Finder &F, const CallExpr *Call,
                             const CallInfo &Info) {
  const VarDecl *Count = Info.is(Trait::Answers) &&
                                 Info.is(Trait::FailsForGood) &&
                                 Call->getNumArgs() == 1
                             ? addressedBy(Call->getArg(0))
                             : nullptr;
  return Count &&
         llvm::any_of(
             F.Source.all<ReturnStmt>(), [&](const ReturnStmt *Return) {
               const auto *Binary =
                   Return->getRetValue()
                       ? dyn_cast<BinaryOperator>(
                             Return->getRetValue()->IgnoreParenCasts())
                       : nullptr;
               const auto Test =
                   Binary ? comparisonOf(*Binary, F.U.Context) : std::nullopt;
               return Test && variableOf(Test->Subject) == Count &&
                      holds(Test->How, 0, Test->Number) !=
                          holds(Test->How, 1, Test->Number);
             });
}

static void findFatalChecks(Finder &F) {
  for (const auto &[Call, Info] : F.statusCalls()) {
    if (F.Source.useOf(Call) != ValueUse::Used)
      continue;
    if (Info.is(Trait::Queries | Trait::MayBeDone) ||
        asksForAnyDevice(F, Call, Info))
      F.report({.Kind = FatalKind::FatalAnswer,
                .Culprit = Call,
                .Subject = Info.Name,
                .Lib = Info.Status,
                .Judged = Call});
    if (F.U.Context.getLangOpts().CPlusPlus)
      F.report({.Kind = FatalKind::EndsInCleanUp,
                .Culprit = Call,
                .Subject = Info.Name,
                .Lib = Info.Status,
                .Judged = Call});
  }
}

/// In a library, other code of the process may have done it first.
static Verdict confirmAlreadyDone(ProjectFlow &Project, NodeRef Call,
                                  Finding &Found) {
  const std::optional<StateId> Done = Project.failures().answerOf(Call);
  Found.Message =
      llvm::formatv("this check is fatal when '{0}' only says \"already "
                    "enabled\", as it does if any other code in the process "
                    "came first; accept that status, and clear it",
                    Found.Subject);
  return confirmedIf(Done && !Project.program().isBesideMain(Call.Function) &&
                     Project.reactions().isFatal(*Done));
}

static Verdict confirmNoDevice(ProjectFlow &Project, NodeRef Call,
                               Finding &Found) {
  const std::optional<StateId> Failed = Project.failures().failureOf(Call);
  Found.Message = llvm::formatv(
      "this check is fatal when '{0}' only says \"no device\", so the function "
      "can never answer that there is none; take a failure for a count of zero",
      Found.Subject);
  return confirmedIf(Failed && Project.reactions().isFatal(*Failed));
}

static Verdict confirmNotReady(ProjectFlow &Project, NodeRef Query,
                               Finding &Found) {
  FailureSolver &Flow = Project.failures();
  const std::optional<StateId> NotReady = Flow.answerOf(Query);
  if (!NotReady || !Project.reactions().isFatal(*NotReady))
    return Verdict::Dismissed;
  // After a wait or a polling loop, the work is known to have finished.
  const auto [Earlier, WasCut] = operationsBefore(Flow, Query);
  if (WasCut)
    return Verdict::Undecided;
  if (llvm::any_of(Earlier, [&](NodeRef At) {
        return At != Query &&
               Flow.program().node(At).is(Trait::WaitsForDevice |
                                          Trait::WaitsForArgument |
                                          Trait::Blocks | Trait::Queries) &&
               (!Flow.answerOf(At) ||
                !Project.reactions().isFatal(*Flow.answerOf(At)));
      }))
    return Verdict::Dismissed;
  Found.Message =
      llvm::formatv("this check is fatal when '{0}' only says \"not ready\", "
                    "so the program fails whenever the GPU is still busy; "
                    "accept that status, or wait instead",
                    Found.Subject);
  return Verdict::Confirmed;
}

namespace {

class FatalJudge {
public:
  explicit FatalJudge(ProjectFlow &Project);

  Verdict operator()(FindingKind Kind, NodeRef Call, Finding &Found);

private:
  bool terminates(StateId Id) const;
  bool isAside(StateId Id) const;
  Search findTerminating(bool MayBeUncertain) const;
  Verdict confirmThrow(NodeRef Call, Finding &Found);
  Verdict confirmAtUnload(NodeRef Call, Finding &Found);

  ProjectFlow &Project;
  FailureSolver &Flow;
  const Program &Whole;
  /// The deleters and exit handlers.
  llvm::DenseMap<FunctionId, const Reference *> MayNotThrow;
  /// What the destructors of static objects run, and the objects.
  llvm::DenseMap<FunctionId, const Reference *> AtUnload;
  std::optional<Search> Certain;
  std::optional<Search> Any;
};

} // namespace

FatalJudge::FatalJudge(ProjectFlow &Project)
    : Project(Project), Flow(Project.failures()), Whole(Project.program()) {
  llvm::SmallVector<FunctionId, 4> Destructors;
  llvm::BitVector Operating = Whole.functionsWith(Trait::Operates);
  Whole.addCallers(Operating);
  const auto MayOperate = [&](std::optional<FunctionId> Maker) {
    return !Maker || Operating.test(*Maker);
  };
  for (const auto &[Function, How, Makers] : Whole.handovers())
    if (How->Why == Reference::Deleter || How->Why == Reference::ExitHandler)
      MayNotThrow.try_emplace(Function, How);
    else if (How->Why == Reference::StaticObject &&
             llvm::none_of(Makers, MayOperate) &&
             AtUnload.try_emplace(Function, How).second)
      Destructors.push_back(Function);
  walk<FunctionId>(Destructors, [&](FunctionId Caller, auto &Way) {
    for (NodeRef At = {Caller, 0}; At.Id != Whole.graph(Caller).Nodes.size();
         ++At.Id)
      if (const std::optional<FunctionId> Called = Whole.directCalleeAt(At);
          Called && !Flow.isInHandler(At) && !Whole.node(At).Unwind) {
        AtUnload.try_emplace(*Called, AtUnload.lookup(Caller));
        Way.follow(*Called);
      }
  });
}

bool FatalJudge::terminates(StateId Id) const {
  const RunPoint Now = Flow.state(Id);
  return Now.IsUnwinding && !Now.IsEntered &&
         (Flow.endsBy(Id, Op::Stop) || (MayNotThrow.contains(Now.At.Function) &&
                                        Flow.endsBy(Id, Op::Throw)));
}

/// Whether the exception comes from something that a handler does on the way,
/// such as logging, and that can as well return.
bool FatalJudge::isAside(StateId Id) const {
  const RunPoint Now = Flow.state(Id);
  const std::optional<FunctionId> Called =
      Now.IsUnwinding ? Whole.calleeAt(Now.At) : std::nullopt;
  return Called && Flow.isInHandler(Now.At) &&
         !Whole.graph(Now.At.Function).passesStatus(Flow.node(Id)) &&
         Flow.endingsOf(*Called, {}, {}).any([](const auto &End) {
           return End.How == Op::Return;
         });
}

Search FatalJudge::findTerminating(bool MayBeUncertain) const {
  // A status that is returned is its caller's to check, and a source there.
  const auto EndsCheck = [&](StateId Id) {
    return Flow.hasSettled(Id) || Flow.endsBy(Id, Op::Return) || isAside(Id) ||
           (Flow.state(Id).IsUnwinding && Flow.node(Id).Unwind);
  };
  return {Flow,
          [&](StateId Id) {
            return terminates(Id) && !isAside(Id) &&
                   (MayBeUncertain || !Flow.state(Id).is(Mark::Uncertain));
          },
          EndsCheck, /*EntersCalls=*/false};
}

Verdict FatalJudge::confirmThrow(NodeRef Call, Finding &Found) {
  const std::optional<StateId> Failed = Flow.failureOf(Call);
  if (!Any)
    Any = findTerminating(/*MayBeUncertain=*/true);
  if (!Failed || !Any->mayReach(Failed))
    return Verdict::Dismissed;
  // What is not followed does not matter if no path survives, as where the
  // status is only named.
  const bool IsFatal = Project.reactions().isFatal(*Failed);
  if (!IsFatal && !Certain)
    Certain = findTerminating(/*MayBeUncertain=*/false);
  const Search &Paths = *(IsFatal ? Any : Certain);
  const std::optional<Search::Path> Path = Paths.from(Failed);
  if (!Path || !Paths.hasWitness(Failed))
    return Paths.verdictFor(Failed);
  const FunctionId Function = Flow.state(Path->Goal).At.Function;
  const FlowGraph &Holder = Whole.graph(Function);
  Found.Message = llvm::formatv(
      "if '{0}' fails, its check throws out of '{1}', which may not throw, so "
      "the program is terminated; report the failure and go on",
      Found.Subject, Holder.Name.str());
  if (Path->Caller)
    Found.Notes.push_back({Flow.node(Path->Goal).Loc,
                           "the exception comes out of this call",
                           Note::StepAfter});
  if (const Reference *How = MayNotThrow.lookup(Function);
      How && !Holder.IsNoThrow)
    Found.Notes.push_back(
        {How->Loc.isValid() ? How->Loc : Holder.Loc,
         How->Why == Reference::Deleter
             ? "a smart pointer calls its deleter from a noexcept destructor"
             : "nothing can catch what an exit handler throws",
         Note::StepAfter});
  else
    Found.Notes.push_back(
        {Holder.Loc,
         Holder.Name.str().contains('~')
             ? "a destructor is noexcept unless it says otherwise"
             : "this function is noexcept",
         Note::StepAfter});
  return Verdict::Confirmed;
}

Verdict FatalJudge::confirmAtUnload(NodeRef Call, Finding &Found) {
  const Reference *Object = AtUnload.lookup(Call.Function);
  const std::optional<StateId> Failed = Flow.failureOf(Call);
  if (!Object || !Failed || !Whole.node(Call).is(Trait::Records) ||
      Flow.isInHandler(Call) || !Project.reactions().isFatal(*Failed))
    return Verdict::Dismissed;
  // The program may have run this before the end, and left it nothing to do.
  const bool HasOtherCallers =
      llvm::any_of(Whole.callers(Call.Function), [&](NodeRef From) {
        return !AtUnload.contains(From.Function);
      });
  if (HasOtherCallers && !Whole.graph(Call.Function).Destroys &&
      !llvm::is_contained(unavoidableNodes(Flow, Call.Function), Call.Id))
    return Verdict::Dismissed;
  Found.Message =
      llvm::formatv("'{0}' fails once the runtime has unloaded, which can be "
                    "before '{1}' is destroyed, and this check then ends a "
                    "good run with a failure; report it and go on",
                    Found.Subject, Object->Via.str());
  Found.Notes = {{Object->Loc,
                  "this object is destroyed after 'main' has returned",
                  Note::StepBefore}};
  return Verdict::Confirmed;
}

Verdict FatalJudge::operator()(FindingKind Kind, NodeRef Call, Finding &Found) {
  if (Kind == FatalKind::FatalAnswer &&
      Whole.node(Call).is(Trait::FailsForGood))
    return confirmNoDevice(Project, Call, Found);
  if (Kind == FatalKind::FatalAnswer)
    return Whole.node(Call).is(Trait::Queries)
               ? confirmNotReady(Project, Call, Found)
               : confirmAlreadyDone(Project, Call, Found);
  const Verdict Throws = confirmThrow(Call, Found);
  return Throws == Verdict::Dismissed ? confirmAtUnload(Call, Found) : Throws;
}

static Judge judgeFatalChecks(ProjectFlow &Project) {
  return FatalJudge(Project);
}

const CheckDefinition FatalCheckCheck = {
    .Name = "cuda-fatal-check",
    .Summary = "A check ends a program that could go on.",
    .Level = Severity::Error,
    .Find = findFatalChecks,
    .MakeJudge = judgeFatalChecks};

} // namespace cudatidy
