// The members of Solver. Only the file that instantiates it for a domain's
// facts needs them.

#ifndef CUDA_TIDY_MATCHERS_PROGRAM_SOLVERIMPL_H
#define CUDA_TIDY_MATCHERS_PROGRAM_SOLVERIMPL_H

#include "matchers/program/Solver.h"
#include "llvm/Support/SaveAndRestore.h"
#include <queue>

namespace cudatidy {

template <class Fact> StateId Solver<Fact>::find(const State &Wanted) const {
  StateId Id = firstAt(Wanted);
  while (Id != NoState && !factsOf(Id).equals(Wanted.Known))
    Id = Records[Id].NextAlike;
  return Id;
}

template <class Fact> StateId Solver<Fact>::findOrAdd(const State &New) {
  const StateId Equal = find(New);
  return Equal != NoState
             ? Equal
             : addRecord(New, Slice::append<Fact>(Pool, New.Known));
}

/// A widened state that is still waiting need not be explored beside a wider
/// one.
template <class Fact> void Solver<Fact>::supersede(StateId Old, StateId Wider) {
  if (!Records[Old].IsWidened || Records[Old].IsExpanded || Old == Wider)
    return;
  State Both = withFacts(Old);
  const Doubt Doubted = widen(Both, factsOf(Wider));
  dropIrrelevant(Both);
  if (!factsOf(Wider).equals(Both.Known))
    return;
  Records[Old].IsExpanded = true;
  Records[Old].Next =
      Slice::append<Step>(Steps, Step{Wider, Step::Along, Doubted});
}

template <class Fact>
std::pair<StateId, Doubt> Solver<Fact>::intern(State &New, bool &IsCut) {
  dropIrrelevant(New);
  unsigned Count = 0;
  for (StateId Id = firstAt(New); Id != NoState;
       Id = Records[Id].NextAlike, ++Count)
    if (factsOf(Id).equals(New.Known))
      return {Id, Doubt::None};

  const unsigned Exact =
      New.IsEntered ? Budget.ExactStatesInCalls : Budget.ExactStates;
  // The partner for widening is the newest state that was widened, if any was.
  unsigned Mergeable = 0;
  StateId Partner = NoState;
  const auto RankOf = [&](StateId Id) {
    return std::pair(bool{Records[Id].IsWidened}, Id);
  };
  for (StateId Id = Count < Exact ? NoState : firstAt(New); Id != NoState;
       Id = Records[Id].NextAlike)
    if (mayMerge(New.Known, factsOf(Id))) {
      ++Mergeable;
      if (Partner == NoState || RankOf(Id) > RankOf(Partner))
        Partner = Id;
    }
  if (Mergeable < Exact && Count < Budget.WidenedStates)
    return {addRecord(New, Slice::append<Fact>(Pool, New.Known)), Doubt::None};

  Doubt Doubted = Doubt::None;
  if (Partner != NoState) {
    Doubted = widen(New, factsOf(Partner));
    dropIrrelevant(New);
    if (const StateId Equal = find(New); Equal != NoState)
      return {Equal, Doubted};
    if (Count < Budget.WidenedStates) {
      const StateId Wider = findOrAdd(New);
      Records[Wider].IsWidened = true;
      supersede(Partner, Wider);
      return {Wider, Doubted};
    }
  }
  const FactList Before = New.Known;
  forget(New);
  if (Count >= Budget.AllStates && find(New) == NoState && !New.Known.empty()) {
    New.Known.clear();
    IsCut = true;
  }
  return {findOrAdd(New), New.Known == Before ? Doubted : Doubt::Guessed};
}

template <class Fact>
Step Solver<Fact>::Successors::add(State New, Step::Way How, Doubt Doubted) {
  if (How != Step::Along && Owner.Whole.graph(New.At.Function).IsDamaged)
    Doubted = Doubt::Guessed;
  const auto [Id, Widened] = Owner.intern(New, IsCut);
  Next.push_back({Id, How, std::max(Doubted, Widened)});
  return Next.back();
}

template <class Fact>
void Solver<Fact>::Successors::advance(const State &Now, Step::Way How,
                                       Doubt Doubted) {
  assert(!Now.IsUnwinding && "an exception takes no ordinary edge");
  for (const NodeId To : Owner.Whole.node(Now.At).Next) {
    State Moved = Now;
    Moved.At.Id = To;
    add(std::move(Moved), How, Doubted);
  }
}

template <class Fact>
void Solver<Fact>::Successors::returnToCallers(
    const State &Now, llvm::function_ref<State(NodeRef)> AtCall) {
  if (!Now.IsEntered)
    for (const NodeRef Call : Owner.Whole.callers(Now.At.Function))
      advance(AtCall(Call), Step::Out, Doubt::None);
}

template <class Fact>
void Solver<Fact>::Successors::unwind(
    State Now, FactList Known, llvm::function_ref<State(NodeRef)> AtCall) {
  assert(Now.IsUnwinding);
  if (const std::optional<NodeId> Handlers = Owner.Whole.node(Now.At).Unwind) {
    Now.At.Id = *Handlers;
    Now.IsUnwinding = false;
    add(std::move(Now), Step::Along, Doubt::None);
    return;
  }
  const bool Terminates = Owner.Whole.graph(Now.At.Function).IsNoThrow;
  end({Terminates ? Op::Stop : Op::Throw, Now.Marks, std::move(Known)});
  if (Terminates || Now.IsEntered)
    return;
  for (const NodeRef Call : Owner.Whole.callers(Now.At.Function)) {
    State Thrown = AtCall(Call);
    Thrown.IsUnwinding = true;
    add(std::move(Thrown), Step::Out, Doubt::None);
  }
}

template <class Fact>
bool Solver<Fact>::Successors::call(
    const State &Now, State Entry,
    llvm::function_ref<bool(State &, const Ending &, const Summary &)> Resume) {
  assert(Entry.At.Id == 0 && !Entry.IsUnwinding);
  Entry.IsEntered = true;
  const Step In = add(std::move(Entry), Step::Into, Doubt::None);
  const std::optional<Summary> Inside = Owner.summarise(In.Other);
  IsCut |= !Inside || Inside->IsCut;
  if (!Inside)
    return false;
  for (const auto &[End, OnTheWay] : Inside->Exits) {
    State After = Now;
    if (!Resume(After, *End, *Inside))
      continue;
    const Doubt Doubted = std::max(In.Doubted, OnTheWay);
    if (End->How == Op::Stop)
      end({Op::Stop, After.Marks}, Doubted);
    else if (End->How == Op::Throw)
      raise(std::move(After), Doubted);
    else
      advance(After, Doubted);
  }
  return true;
}

template <class Fact> void Solver<Fact>::expand(StateId Id) {
  if (Records[Id].IsTentative)
    RestsOn = std::min(RestsOn, TentativeStates.lookup(Id));
  if (Records[Id].IsExpanded)
    return;
  const unsigned Outer = std::exchange(RestsOn, Closed);
  Successors Out(*this, Id);
  State Now = withFacts(Id);
  transfer(Now, Out);

  Record &Expanded = Records[Id];
  Expanded.IsExpanded = true;
  Expanded.IsCut = Out.IsCut;
  Expanded.Next = Slice::append<Step>(Steps, Out.Next);
  Expanded.Ends = Slice::append<Exit>(Exits, Out.Ends);
  Expanded.IsTentative = RestsOn != Closed;
  if (Expanded.IsTentative) {
    TentativeStates[Id] = RestsOn;
    TentativeOrder.push_back(Id);
  }
  RestsOn = std::min(RestsOn, Outer);
}

template <class Fact>
auto Solver<Fact>::explore(llvm::ArrayRef<StateId> Starts,
                           llvm::function_ref<void(StateId)> Visit) -> Summary {
  // Witnesses come first, so that they get the exact states. Nodes are numbered
  // roughly in the order in which they run, so states meet before they go on.
  using Item = std::tuple<Doubt, NodeId, StateId>;
  std::priority_queue<Item, llvm::SmallVector<Item, 16>, std::greater<>> Work;
  for (const StateId Id : Starts)
    Work.emplace(Doubt::None, state(Id).At.Id, Id);
  const unsigned Number = ++Walks;
  Summary Found;
  while (!Work.empty()) {
    const auto [Doubted, At, Id] = Work.top();
    Work.pop();
    if (Records[Id].LastWalk == Number)
      continue;
    expand(Id);
    Records[Id].LastWalk = Number;
    Records[Id].Reached = std::min(doubtOf(Id), Doubted);
    if (Visit)
      Visit(Id);
    Found.IsCut |= isCut(Id);
    for (const Exit &Each : exitsAt(Id))
      Found.add({Each.End, std::max(Doubted, Each.Doubted)});
    for (const Step &To : next(Id))
      if (To.How == Step::Along && Records[To.Other].LastWalk != Number)
        Work.emplace(std::max(Doubted, To.Doubted), state(To.Other).At.Id,
                     To.Other);
  }
  return Found;
}

/// Accepts what was worked out since the start of a recursion, or has it worked
/// out again.
template <class Fact>
void Solver<Fact>::closeRecursion(size_t FirstEntry, size_t FirstState,
                                  bool IsSolved, bool IsCut) {
  for (const StateId Entry : llvm::drop_begin(TentativeEntries, FirstEntry)) {
    Summaries[Entry].Stage = IsSolved ? Progress::Done : Progress::Open;
    Summaries[Entry].Result.IsCut |= IsCut;
  }
  for (const StateId Id : llvm::drop_begin(TentativeOrder, FirstState)) {
    // It may have been expanded again, for good.
    if (!Records[Id].IsTentative)
      continue;
    Records[Id].IsTentative = false;
    Records[Id].IsExpanded = IsSolved;
    Records[Id].IsCut |= IsCut;
    TentativeStates.erase(Id);
  }
  TentativeEntries.resize(FirstEntry);
  TentativeOrder.resize(FirstState);
}

template <class Fact>
auto Solver<Fact>::summarise(StateId Entry) -> std::optional<Summary> {
  assert(state(Entry).IsEntered && state(Entry).At.Id == 0);
  if (const Progress &Known = Summaries[Entry]; Known.Stage != Progress::Open) {
    if (Known.Stage != Progress::Done)
      RestsOn = std::min(RestsOn, Known.RestsOn);
    return Known.Result;
  }
  if (Depth == Budget.CallDepth)
    return std::nullopt;
  const llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  const unsigned Index = Entries++;
  const unsigned Outer = RestsOn;
  const size_t FirstEntry = TentativeEntries.size();
  const size_t FirstState = TentativeOrder.size();
  const unsigned GrowthOutside = Growth;
  for (unsigned Round = 1;; ++Round) {
    Summaries[Entry].Stage = Progress::Running;
    Summaries[Entry].RestsOn = Index;
    RestsOn = Closed;
    Growth = 0;
    const Summary Found = explore(Entry);
    Progress &Known = Summaries[Entry];
    for (const Exit &Each : Found.Exits)
      Growth += Known.Result.add(Each);
    Growth += Found.IsCut && !std::exchange(Known.Result.IsCut, true);
    TentativeEntries.push_back(Entry);
    if (RestsOn < Index) {
      // A caller will say when this is final.
      Known.Stage = Progress::Tentative;
      Known.RestsOn = RestsOn;
      RestsOn = std::min(RestsOn, Outer);
      Growth += GrowthOutside;
      return Known.Result;
    }
    const bool IsSolved = RestsOn == Closed || Growth == 0;
    const bool IsCut = !IsSolved && Round == Budget.RecursionRounds;
    closeRecursion(FirstEntry, FirstState, IsSolved || IsCut, IsCut);
    if (IsSolved || IsCut)
      break;
  }
  RestsOn = Outer;
  Growth = GrowthOutside;
  return Summaries[Entry].Result;
}

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_PROGRAM_SOLVERIMPL_H
