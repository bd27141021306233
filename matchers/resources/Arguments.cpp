#include "matchers/resources/Arguments.h"
#include "matchers/base/Walk.h"
#include "matchers/failure/Unavoidable.h"
#include "matchers/resources/Binding.h"

namespace cudatidy {

using enum ResourceFact::Property;

bool ArgumentJudge::isUnavoidable(NodeRef At) {
  const auto [Entry, IsNew] = Unavoidable.try_emplace(
      At.Function, Resources.program().graph(At.Function).Nodes.size());
  if (IsNew)
    for (const NodeId Id : unavoidableNodes(Failures, At.Function))
      Entry->second.set(Id);
  return Entry->second.test(At.Id);
}

/// The operands become the Results 0 and 1, which a Binding takes along.
ArgumentJudge::Path ArgumentJudge::pathOf(StateId Id, const Access *Asked) {
  Path Found = {ResourceFacts(Resources.factsOf(Id)), Resources.doubtOf(Id),
                Resources.state(Id).is(ResourceMark::Failed)};
  Memory Here = Resources.memoryAt(Resources.state(Id).At, Found.Known);
  Here.forgetLastRun();
  for (const auto [Index, Operand] : llvm::enumerate(std::array{
           Asked ? Asked->Of : NoOperand, Asked ? Asked->With : NoOperand}))
    if (Operand != NoOperand)
      Here.add({.Is = Result,
                .Subject = Resources.values().number(Index),
                .Object = Here.evaluate(Operand, Index)});
  return Found;
}

PathFault ArgumentJudge::ask(Question Ask, NodeRef At, Path Each) {
  Values &Table = Resources.values();
  Memory Known = Resources.memoryAt(At, Each.Known);
  return Ask({Table, Known, At.Function,
              Known.objectOf(Result, Table.number(0)),
              Known.objectOf(Result, Table.number(1))});
}

ArgumentJudge::Context ArgumentJudge::contextAt(NodeRef Call,
                                                const Access *Asked) {
  Context Found = {Call, {}};
  for (const StateId Id : Resources.statesAt(Call))
    if (!Resources.state(Id).IsUnwinding)
      Found.second.insert(pathOf(Id, Asked));
  return Found;
}

ArgumentJudge::Context ArgumentJudge::contextInCaller(const Context &Inside,
                                                      NodeRef Call) {
  Context Found = {Call, {}};
  // As elsewhere, the rest of the callee is taken to succeed.
  const bool AllFail =
      llvm::all_of(Inside.second, std::mem_fn(&Path::HasFailed));
  for (const Path &Outer : contextAt(Call, nullptr).second)
    for (const Path &Inner : Inside.second) {
      if (Inner.HasFailed && !AllFail)
        continue;
      Path Both = {Outer.Known, std::max(Outer.Doubted, Inner.Doubted),
                   Outer.HasFailed || Inner.HasFailed};
      Memory Here = Resources.memoryAt(Call, Both.Known);
      if (!Binding(Resources.values(), Here, Resources.program().node(Call))
               .absorb(Inner.Known))
        continue;
      // Only what is known of the operands and the device is of use from here
      // on.
      Values &Table = Resources.values();
      const ValueId Of = Table.bare(Here.objectOf(Result, Table.number(0)));
      const ValueId With = Table.bare(Here.objectOf(Result, Table.number(1)));
      llvm::erase_if(Both.Known, [&](const ResourceFact &Each) {
        const bool IsOfRun = Each.Is == Result || Each.Is == Device ||
                             Each.Is == Capturing || Each.Is == EndedCapture;
        return !IsOfRun && (Each.Is == Holds || Each.Is == Written ||
                            (Each.Subject != Of && Each.Subject != With));
      });
      Found.second.insert(std::move(Both));
    }
  return Found;
}

Verdict ArgumentJudge::judge(NodeRef Call, const Access *Asked, Question Ask,
                             llvm::StringRef Through, Finding &Found,
                             bool AnyCaller) {
  const Program &Whole = Resources.program();
  Resources.solve(Call.Function);
  // Nearly always the first path settles it.
  if (const auto States = Resources.statesAt(Call);
      !States.empty() && Resources.doubtOf(States.front()) == Doubt::None &&
      ask(Ask, Call, pathOf(States.front(), Asked)).Is == PathFault::Sound)
    return Verdict::Dismissed;

  std::set<Context> Contexts = {contextAt(Call, Asked)};
  const Context *const Own = &*Contexts.begin();
  bool IsUndecided = false;

  const auto Visit = [&](const Context *Here, auto &Way) {
    std::optional<PathFault> Witness;
    // The least doubt of a path that is sound.
    std::optional<Doubt> Sound;
    bool IsOpen = false;
    std::set<std::string> Faults;
    std::set<Symbol> Replacements;
    for (const Path &Each : Here->second) {
      PathFault Said = ask(Ask, Here->first, Each);
      IsOpen |= Said.Is == PathFault::UpToCaller;
      if (Said.Is == PathFault::Sound)
        Sound = std::min(Sound.value_or(Each.Doubted), Each.Doubted);
      if (Said.Is != PathFault::Faulty)
        continue;
      Faults.insert(Said.Message);
      Replacements.insert(Said.Replacement);
      IsUndecided |= Here->second.size() == 1 && Each.Doubted == Doubt::Guessed;
      if (!Witness && Each.Doubted == Doubt::None)
        Witness = std::move(Said);
    }
    if (Witness && !Sound && !IsOpen && Faults.size() == 1) {
      Found.Message = Witness->Message;
      Found.Notes = Witness->Notes;
      Found.Level = Witness->Level.value_or(Found.Level);
      if (Here == Own && Replacements.size() == 1)
        Found.Replacement = Witness->Replacement;
      if (Here != Own)
        Found.Notes.push_back({Whole.node(Here->first).Loc, Through.str()});
      markAll(Found.Notes, Note::StepBefore);
      return Way.stop();
    }
    IsUndecided |= Witness && !IsOpen && Sound == Doubt::Guessed;
    if (Sound || !IsOpen || (!AnyCaller && !isUnavoidable(Here->first)))
      return;
    for (const NodeRef Caller : Whole.callers(Here->first.Function))
      if (Whole.node(Caller).How == Dispatch::Direct &&
          Whole.node(Caller).Loc.isValid()) {
        Resources.solve(Caller.Function);
        Way.follow(&*Contexts.insert(contextInCaller(*Here, Caller)).first);
      }
  };
  const auto Upward = walk<const Context *>(Own, Visit, limits::CallerContexts);
  if (Upward.wasStopped())
    return Verdict::Confirmed;
  return IsUndecided || Upward.wasCut() ? Verdict::Undecided
                                        : Verdict::Dismissed;
}

} // namespace cudatidy
