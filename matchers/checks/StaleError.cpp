// cuda-stale-error: a last-error check that gets the wrong error.

#include "matchers/checks/StaleError.h"
#include "matchers/ast/Macros.h"
#include "matchers/ast/Rules.h"
#include "matchers/checks/Definition.h"
#include "matchers/checks/Finder.h"
#include "matchers/checks/ProjectFlow.h"
#include "matchers/failure/Neighbours.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace cudatidy {

/// The project's macro or function that is given the call's status. One clear
/// there does for all of its uses.
static SourceLocation checkerAround(const Finder &F, const CallExpr *Call) {
  if (const auto *Outer = dyn_cast_or_null<CallExpr>(F.Source.user(Call));
      Outer && Outer->getDirectCallee() &&
      F.U.Owners.isProject(Outer->getDirectCallee()->getLocation()))
    return Outer->getDirectCallee()->getLocation();
  const Stmt *User = F.Source.user(Call);
  return User ? inOwnMacro(F.U, User->getBeginLoc()) : SourceLocation();
}

static void findStaleErrors(Finder &F) {
  for (const auto &[Call, Info] : F.statusCalls())
    // "Not ready" is never recorded.
    if (Info.is(Trait::Records) &&
        !Info.is(Trait::Queries | Trait::FailsForGood) &&
        (F.Source.useOf(Call) == ValueUse::Used ||
         (F.Source.useOf(Call) == ValueUse::DroppedOnPurpose &&
          Info.is(Trait::Answers))))
      F.report({.Kind = Info.is(Trait::ReadsLastError)
                            ? StaleKind::SecondRead
                            : StaleKind::PendingFailure,
                .Culprit = Call,
                .Subject = Info.Name,
                .Lib = Info.Status,
                .Judged = Call,
                .Cause = checkerAround(F, Call)});
}

static Verdict confirmSecondRead(ProjectFlow &Project, NodeRef Read,
                                 Finding &Found) {
  FailureSolver &Flow = Project.failures();
  const Program &Whole = Flow.program();
  if (!Flow.isLastErrorCheck(Read))
    return Verdict::Dismissed;
  const auto [Earlier, WasCut] = operationsBefore(Flow, Read);
  if (WasCut)
    return Verdict::Undecided;
  // Two reads at one place are a loop, or a macro for cuda-faulty-check.
  const auto Resets = [&](NodeRef At) {
    return Whole.node(At).is(Trait::ReadsLastError) &&
           Whole.node(At).is(Trait::ResetsLastError) &&
           Whole.node(At).Loc != Whole.node(Read).Loc;
  };
  if (!llvm::all_of(Earlier, Resets))
    return Verdict::Dismissed;
  // After a check that leaves on any error, or does about it what this one
  // would, a second one is only redundant.
  const Reactions &Reacts = Project.reactions();
  const std::optional<StateId> Again = Flow.failureOf(Read);
  const auto *First = llvm::find_if(Earlier, [&](NodeRef At) {
    const AfterFailure When = followsFailure(Flow, At, Read);
    const std::optional<StateId> Failed = Flow.failureOf(At);
    if (When != AfterFailure::OnceHandled || !Failed || !Again)
      return When != AfterFailure::Never;
    return Reacts.isHandledAndSurvived(*Again) != Verdict::Confirmed ||
           Reacts.to(*Failed) != Reacts.to(*Again);
  });
  if (First == Earlier.end())
    return Verdict::Dismissed;
  Found.Message = llvm::formatv(
      "'{0}' reads an error that has just been reset, so it always says \"no "
      "error\"; keep the result of the first read",
      Found.Subject);
  Found.Notes = {
      {Whole.node(*First).Loc, "this read resets the error", Note::StepBefore}};
  return Verdict::Confirmed;
}

/// Thrust and CUB check the last error themselves.
static bool consumes(const Node &N) {
  return N.is(Trait::ResetsLastError) && !N.is(Trait::ReadsLastError);
}

/// Whether a last-error check is about to take a failure that the program deals
/// with elsewhere for a failure of its own.
static bool isMisled(ProjectFlow &Project, StateId Id) {
  FailureSolver &Flow = Project.failures();
  const RunPoint Now = Flow.state(Id);
  if (!Now.is(Mark::Pending) || Now.is(Mark::Uncertain | Mark::FromHandler) ||
      !(Flow.isAtLastErrorCheck(Id) || consumes(Flow.node(Id))) ||
      Flow.isInHandler(Now.At))
    return false;
  if (consumes(Flow.node(Id)))
    return Now.is(Mark::Handled);
  if (Now.is(Mark::Handled) && Now.is(Mark::MovedOn))
    return true;
  // With nothing in between, the check may be meant for this very failure. It
  // does harm if it ends a program that had a way to go on.
  const std::optional<StateId> Failed = Flow.failureOf(Now.At);
  if (!Failed || !Project.reactions().isFatal(*Failed))
    return false;
  if (Now.is(Mark::Handled))
    return !Now.is(Mark::Printed);
  const std::optional<StateId> Otherwise = Flow.bypassOf(Id);
  return Otherwise && Project.reactions().isHandledAndSurvived(*Otherwise) ==
                          Verdict::Confirmed;
}

/// Whether a library is about to return with a failure pending that its user
/// has not been told of. For a probe, an answer such as false does not tell.
static bool leavesLibrary(FailureSolver &Flow, StateId Id, bool IsProbe) {
  const RunPoint Now = Flow.state(Id);
  if (!isUnseen(Now) || Now.IsEntered ||
      Now.is(Mark::Uncertain | Mark::Published | Mark::Printed) ||
      !Flow.program().isEntryPoint(Now.At.Function))
    return false;
  return llvm::any_of(Flow.exitsAt(Id), [&](const FailureSolver::Exit &Each) {
    const FailureSolver::Ending &End = *Each.End;
    if (End.How != Op::Return || End.is(Mark::Uncertain))
      return false;
    if (!FailureSolver::remembers(End.Known))
      return Now.is(Mark::Handled) && Flow.hasSettled(Id);
    return IsProbe && End.Known.front().From == Fact::Derived;
  });
}

namespace {

class StaleJudge {
public:
  explicit StaleJudge(ProjectFlow &Project)
      : Project(Project), Flow(Project.failures()) {}

  Verdict operator()(FindingKind Kind, NodeRef Call, Finding &Found);

private:
  enum class Victim : uint8_t { Check, User, UserOfProbe };

  /// The paths do not rest on a code whose mark is among Impossible.
  const Search &search(Victim Sought, MarkSet Impossible);
  const Search &searchFrom(NodeRef Call, Victim Sought);
  void describe(const Search::Path &Path, Victim Hit, Finding &Found);
  Severity levelOf(NodeRef Call, NodeRef End, Victim Hit);

  ProjectFlow &Project;
  FailureSolver &Flow;
  std::map<std::pair<Victim, MarkSet>, Search> Made;
};

} // namespace

const Search &StaleJudge::search(Victim Sought, MarkSet Impossible) {
  if (const auto Known = Made.find({Sought, Impossible}); Known != Made.end())
    return Known->second;
  const auto IsGoal = [&](StateId Id) {
    return !Flow.state(Id).is(Impossible) &&
           (Sought == Victim::Check
                ? isMisled(Project, Id)
                : leavesLibrary(Flow, Id, Sought == Victim::UserOfProbe));
  };
  return Made
      .try_emplace(
          {Sought, Impossible}, Flow, IsGoal,
          [&](StateId Id) { return !Flow.state(Id).is(Mark::Pending); })
      .first->second;
}

/// A call is blamed only for the codes that it can return.
const Search &StaleJudge::searchFrom(NodeRef Call, Victim Sought) {
  if (const Search &Any = search(Sought, {});
      !Any.mayReach(Flow.failureOf(Call)))
    return Any;
  MarkSet Impossible;
  for (const auto [Index, Codes] : llvm::enumerate(runtime().Rare))
    if (!matchesAny(Codes.Calls, Flow.program().node(Call).Name.str()))
      Impossible.add(markOfRareCodes(Index));
  return search(Sought, Impossible);
}

void StaleJudge::describe(const Search::Path &Path, Victim Hit,
                          Finding &Found) {
  const Program &Whole = Flow.program();
  const RunPoint End = Flow.state(Path.Goal);
  const Node &Last = Flow.node(Path.Goal);
  const char *Format =
      "a failure of '{0}' is handled but stays pending, so a later last-error "
      "check blames other code for it; clear it with {1}() where it is handled";
  std::string AtEnd = "this check then reports the old failure";
  if (Hit != Victim::Check) {
    Format = "a failure of '{0}' is tolerated but stays pending, so the "
             "caller's next last-error check blames other code for it; clear "
             "it with {1}() where it is tolerated";
    AtEnd = llvm::formatv(
        "'{0}' returns here, to callers that are not in the build",
        Whole.graph(End.At.Function).Name.str());

  } else if (consumes(Last)) {
    AtEnd = llvm::formatv("'{0}' checks the last error itself, and then fails",
                          Last.Name.str());
  } else if (!End.is(Mark::Handled)) {
    Format = "a failure of '{0}' is allowed for, but a fatal last-error check "
             "sees it first; clear the error instead of checking it";
    AtEnd = "this check stops the program before the fallback";
  }

  Found.Message =
      llvm::formatv(false, Format, Found.Subject, runtime().GetLastError);
  if (Path.Caller)
    Found.Notes.push_back({Whole.node(*Path.Caller).Loc,
                           "the error is still pending after this call"});
  if (Path.Call)
    Found.Notes.push_back(
        {Whole.node(*Path.Call).Loc,
         llvm::formatv("it is still pending when '{0}' is called",
                       Whole.node(*Path.Call).Name.str())});
  Found.Notes.push_back({Last.Loc, AtEnd});
  markAll(Found.Notes, Note::StepAfter);
}

Severity StaleJudge::levelOf(NodeRef Call, NodeRef End, Victim Hit) {
  const Node &N = Flow.program().node(Call);
  const bool IsShown =
      Project.reactions().mayPrint(Flow.failureOf(Call).value_or(0));
  const bool IsExpected =
      N.is(Trait::Answers) ||
      llvm::any_of(runtime().Rare, [&](const RareCodes &Codes) {
        return matchesAny(Codes.Calls, N.Name.str());
      });
  if (Hit != Victim::Check)
    return IsExpected ? Severity::Warning : Severity::Note;
  // After the real failure has been shown, one more message misleads little.
  const std::optional<StateId> Blamed = Flow.failureOf(End);
  const bool IsFatal = consumes(Flow.program().node(End)) ||
                       (Blamed && Project.reactions().isFatal(*Blamed));
  return !IsShown || (IsFatal && IsExpected) ? Severity::Error : Severity::Note;
}

Verdict StaleJudge::operator()(FindingKind Kind, NodeRef Call, Finding &Found) {
  if (Kind == StaleKind::SecondRead)
    return confirmSecondRead(Project, Call, Found);
  const Node &N = Flow.program().node(Call);
  const std::optional<StateId> Failed = Flow.failureOf(Call);
  for (const Victim Sought :
       {Victim::Check,
        N.is(Trait::Answers) ? Victim::UserOfProbe : Victim::User}) {
    const Search &Paths = searchFrom(Call, Sought);
    // A library that logs a failure has not swallowed it.
    if (Sought != Victim::Check && Paths.mayReach(Failed) &&
        Project.reactions().mayPrint(Failed.value_or(0)))
      break;
    if (Paths.wasCut(Failed))
      return Verdict::Undecided;
    if (const std::optional<Search::Path> Path =
            Paths.hasWitness(Failed) ? Paths.from(Failed) : std::nullopt) {
      describe(*Path, Sought, Found);
      Found.Level = levelOf(Call, Flow.state(Path->Goal).At, Sought);
      return Verdict::Confirmed;
    }
  }
  return Verdict::Dismissed;
}

static Judge judgeStaleErrors(ProjectFlow &Project) {
  return StaleJudge(Project);
}

const CheckDefinition StaleErrorCheck = {
    .Name = "cuda-stale-error",
    .Summary = "A read of the last error gets an old error, or none.",
    .Level = Severity::Error,
    .Find = findStaleErrors,
    .MakeJudge = judgeStaleErrors,
    .Serves = Check::UncheckedLaunch};

} // namespace cudatidy
