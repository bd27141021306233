// cuda-unread-info: a solver's numerical verdict that nothing reads.

#include "matchers/base/Walk.h"
#include "matchers/checks/Definition.h"
#include "matchers/checks/Finder.h"
#include "matchers/checks/ProjectFlow.h"
#include "matchers/resources/Buffers.h"
#include "matchers/resources/Stretches.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace cudatidy {

using enum ResourceFact::Property;

/// A call may have one for its arguments too. That comes first.
static const Access *verdictOf(const Node &Call) {
  for (const Access &Each : llvm::reverse(Call.Accesses))
    if (Each.does(Effect::GivesVerdict))
      return &Each;
  return nullptr;
}

static void findVerdicts(Finder &F) {
  for (const auto &[E, N] : F.accessNodes())
    if (verdictOf(*N))
      F.report({.Culprit = E, .Subject = N->Name, .Judged = E});
}

namespace {

/// What becomes of a buffer's contents in one function.
class InfoFate {
public:
  InfoFate(ResourceSolver &Resources, const Stretch &Way);

  bool MayBeRead = false;
  bool IsUndecided = false;
  bool Returns = false;
  /// The first call that overwrites or releases it.
  const Node *Loss = nullptr;

private:
  /// Sets MayBeRead if one of them is where other code can get it.
  bool hasHolder(StateId Id);
  /// Returns whether the contents are gone after the state's node.
  bool visitAccesses(StateId Id);

  ResourceSolver &Resources;
  ValueId Buffer;
};

} // namespace

bool InfoFate::hasHolder(StateId Id) {
  Values &Table = Resources.values();
  bool IsHeld = false;
  for (const ResourceFact &Each : Resources.factsOf(Id)) {
    MayBeRead |= Each.Is == Escaped && Each.Subject == Buffer;
    if (Each.Is != Holds || allocationOf(Table, Each.Object).Base != Buffer)
      continue;
    const Value Holder = Table[Each.Subject];
    MayBeRead |= Holder.Kind != Value::Local || Holder.operand().IsCopied ||
                 Holder.operand().IsInMemory;
    IsHeld = true;
  }
  return IsHeld;
}

bool InfoFate::visitAccesses(StateId Id) {
  const Node &N = Resources.node(Id);
  bool IsGone = false;
  for (const Access &Each : N.Accesses)
    for (const ValueId Given : Resources.valuesAt(Id, {Each.Of, Each.With})) {
      const Allocation Met = allocationOf(Resources.values(), Given);
      if (Met.Base != Buffer)
        continue;
      const bool Ends =
          Each.Kind == Access::Release || Each.does(Effect::Writes) ||
          Each.does(Effect::GivesVerdict) ||
          (Each.Kind == Access::Use && Each.IsWrite && N.Kind == Op::Api);
      IsGone |= Ends && Met.IsAtStart;
      MayBeRead |= !Ends && !Each.does(Effect::NeedsScalar);
    }
  if (IsGone && !Loss)
    Loss = &N;
  return IsGone;
}

InfoFate::InfoFate(ResourceSolver &Resources, const Stretch &Way)
    : Resources(Resources),
      Buffer(allocationOf(Resources.values(), Way.Followed.front()).Base) {
  // A function that was given it earlier may have kept it.
  for (const auto [Id, N] :
       llvm::enumerate(Resources.program().graph(Way.start().Function).Nodes))
    for (const Access &Each : N.Accesses)
      MayBeRead |=
          Each.Kind == Access::Pass && Id < Way.start().Id &&
          Resources.valuesAt(Way.States.front(), Each.Of).front() == Buffer;
  llvm::SmallVector<StateId, 4> Firsts;
  const auto Advance = [&](StateId Id, auto Add) {
    const bool IsHeld = hasHolder(Id);
    for (const Step &To : usualSteps(Resources, Id)) {
      IsUndecided |=
          IsHeld && To.Doubted == Doubt::Guessed && !hasHolder(To.Other);
      Add(To.Other);
    }
  };
  for (const StateId Id : Way.States)
    Advance(Id, [&](StateId Next) { Firsts.push_back(Next); });
  walk<StateId>(Firsts, [&](StateId Id, auto &Walk) {
    // The next round's verdict replaces this one, so the last may be all that
    // is wanted.
    if (Resources.state(Id).At == Way.start() || visitAccesses(Id))
      return;
    Returns |= Resources.endsBy(Id, Op::Return);
    Advance(Id, [&](StateId Next) { Walk.follow(Next); });
  });
}

static Verdict judgeVerdict(ProjectFlow &Project, NodeRef At, Finding &Found) {
  ResourceSolver &Resources = Project.resources();
  const Access &Info = *verdictOf(Project.program().node(At));
  std::map<NodeRef, Verdict> Said;
  std::map<NodeRef, std::vector<Note>> Notes;
  followOn(Resources, At, Info.Of, [&](const Stretch &Way) {
    const Allocation Buffer =
        allocationOf(Resources.values(), Way.Followed.front());
    const Value::Sort Kind = Resources.values()[Buffer.Base].Kind;
    const Origin *Holder = Buffer.Presumed;
    // Nothing that can name the member or global reads it.
    const bool IsNeverRead =
        Holder && !Holder->IsRead && (Holder->IsPrivate || Holder->IsConfined);
    Verdict One = confirmedIf(IsNeverRead);
    std::vector<Note> Story =
        Way.notesOnCalls(Project.program(), "the buffer is given by this call");
    if (Kind == Value::Buffer || Kind == Value::Argument) {
      const InfoFate Fate(Resources, Way);
      if (!Fate.MayBeRead && Fate.Returns && Kind == Value::Argument)
        return !Fate.IsUndecided;
      One = Fate.MayBeRead     ? Verdict::Dismissed
            : Fate.IsUndecided ? Verdict::Undecided
                               : confirmedIf(Fate.Loss || Fate.Returns);
      if (Fate.Loss)
        Story.push_back({Fate.Loss->Loc,
                         Fate.Loss->find(Access::Release)
                             ? "it is released here"
                             : "it is overwritten here",
                         Note::StepAfter});
    }
    // All the paths to one call have to agree.
    if (const auto [Entry, IsNew] = Said.try_emplace(Way.start(), One);
        Entry->second == Verdict::Confirmed)
      Entry->second = One;
    Notes[Way.start()] = std::move(Story);
    return false;
  });
  return anyConfirmed(Said, [&](const auto &Entry) {
    Found.Message = llvm::formatv(
        "'{0}' returns success even if the method fails on the matrix, and "
        "'{1}', which would tell, is never read; copy it to the host and test "
        "it for 0",
        Found.Subject,
        Info.Text.empty() ? Info.Parameter.str() : Info.Text.str());
    Found.Notes = Notes[Entry.first];
    return Entry.second;
  });
}

static Judge judgeVerdicts(ProjectFlow &Project) {
  return [&Project](FindingKind, NodeRef At, Finding &Found) {
    return judgeVerdict(Project, At, Found);
  };
}

const CheckDefinition UnreadInfoCheck = {
    .Name = "cuda-unread-info",
    .Summary = "A solver's info, which tells whether the method worked, is "
               "never read.",
    .Level = Severity::Warning,
    .Find = findVerdicts,
    .MakeJudge = judgeVerdicts,
    .AsksForArguments = true};

} // namespace cudatidy
