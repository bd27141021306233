#include "matchers/resources/ResourceSolver.h"
#include "matchers/base/Walk.h"
#include "matchers/program/SolverImpl.h"
#include "llvm/ADT/SmallBitVector.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace cudatidy {

using enum ResourceFact::Property;

template class Solver<ResourceFact>;

ResourceSolver::ResourceSolver(const Program &Whole, SolverBudget Budget)
    : Solver(Whole, Budget), Table(Whole), Does(Whole), Reads(Whole.size()) {}

const ResourceSolver::State &ResourceSolver::entryOf(FunctionId Function) {
  const auto [Known, IsNew] = EntryStates.try_emplace(
      Function, State{{.At = {Function, 0}, .IsEntered = true}});
  State &Entry = Known->second;
  if (!IsNew)
    return Entry;
  Memory Here = memoryAt(Entry.At, Entry.Known);
  const std::vector<Operand> &Operands = Whole.graph(Function).Operands;
  for (const auto [Id, Each] : llvm::enumerate(Operands))
    if (Each.Kind == Operand::Local && Each.Value != 0)
      Here.bind(Here.evaluate(Id, 0),
                Table.make({.Kind = Value::Argument, .Amount = Each.Value}),
                !Each.Name.empty());
  return Entry;
}

void ResourceSolver::solve(FunctionId Function) {
  summarise(start(entryOf(Function)));
}

llvm::SmallVector<ValueId, 4>
ResourceSolver::valuesAt(StateId Id, llvm::ArrayRef<OperandId> Wanted) {
  ResourceFacts Known(factsOf(Id));
  Memory Here = memoryAt(state(Id).At, Known);
  Here.forgetLastRun();
  // A value that is loaded for the first time is named after that access.
  for (const auto [Index, Each] : llvm::enumerate(node(Id).Accesses))
    if (Each.Kind > Access::Library || Each.Kind == Access::Pass)
      Here.evaluate(Each.Of, Index);
  return llvm::map_to_vector<4>(
      Wanted, [&](OperandId Each) { return Here.evaluate(Each, 0); });
}

/// For each operand, the Locals that it is made of.
static std::vector<llvm::SmallVector<OperandId, 2>>
localsIn(const FlowGraph &Graph) {
  std::vector<llvm::SmallVector<OperandId, 2>> Locals(Graph.Operands.size());
  for (const auto [Id, Each] : llvm::enumerate(Graph.Operands)) {
    if (Each.Kind == Operand::Local)
      Locals[Id].push_back(Id);
    else if (Id != NoOperand)
      std::ranges::set_union(Locals[Each.First], Locals[Each.Second],
                             std::back_inserter(Locals[Id]));
  }
  return Locals;
}

static LiveSet findReads(const FlowGraph &Graph) {
  using Read = LiveSet::Member;
  const auto Locals = localsIn(Graph);
  std::vector<Read> Reads;
  LiveSet Sets;
  for (const auto [Id, N] : llvm::enumerate(Graph.Nodes))
    for (const Access &Each : N.Accesses) {
      const bool SetsLocal =
          Each.writes() && Graph.Operands[Each.Of].Kind == Operand::Local;
      for (const OperandId Whole : {SetsLocal ? NoOperand : Each.Of, Each.With})
        for (const OperandId Part : Locals[Whole])
          if (!Sets.contains({Id, Part}))
            Reads.emplace_back(Id, Part);
      const OperandId Tested =
          Each.Kind == Access::Test ? Graph.subjectOf(Each.Of) : Each.With;
      if (Graph.Operands[Tested].Kind == Operand::Load &&
          Graph.Operands[Graph.Operands[Tested].First].Kind != Operand::Local)
        Reads.emplace_back(Id, Tested);
      if (SetsLocal)
        Sets.insert({Id, Each.Of});
    }
  const Predecessors Before(Graph, /*WithExceptions=*/true);
  return walk<Read, LiveSet>(Reads,
                             [&](Read Later, auto &Way) {
                               for (const NodeId From : Before[Later.first])
                                 if (!Sets.contains({From, Later.second}))
                                   Way.follow(Read(From, Later.second));
                             })
      .takeReached();
}

bool ResourceSolver::isReadLater(NodeRef At, OperandId Id) {
  if (!Reads[At.Function])
    Reads[At.Function] = findReads(Whole.graph(At.Function));
  return Reads[At.Function]->contains({At.Id, Id});
}

/// Drops the facts about fresh values that nothing holds, and about inputs that
/// nothing will test. A live handle that goes this way is Lost.
void ResourceSolver::collect(
    ResourceFacts &Known,
    llvm::function_ref<bool(const ResourceFact &)> IsStillTested) {
  // How often each fresh value is held, or leads to an address that holds one.
  llvm::SmallDenseMap<ValueId, unsigned, 16> Holders;
  const auto Hold = [&](ValueId Id) {
    Table.anyFresh(Id, [&](ValueId Part) {
      ++Holders[Part];
      return false;
    });
  };
  const auto IsReachable = [&](ValueId Id) {
    return !Table.anyFresh(
        Id, [&](ValueId Part) { return !Holders.contains(Part); });
  };
  llvm::SmallBitVector Counted(Known.size());
  for (bool Grew = true; std::exchange(Grew, false);)
    for (const auto [Index, Each] : llvm::enumerate(Known))
      if ((Each.Is == Holds || Each.Is == Result) && !Counted.test(Index) &&
          IsReachable(Each.Subject)) {
        Counted.set(Index);
        Hold(Each.Subject);
        Hold(Each.Object);
        Grew = true;
      }
  const auto Find = [&](ResourceFact::Property Is, ValueId Subject) {
    const auto *Found = llvm::find_if(Known, [&](const ResourceFact &Each) {
      return Each.Is == Is && Each.Subject == Subject;
    });
    return Found == Known.end() ? nullptr : Found;
  };
  const auto IsHeld = [&](ValueId Id) {
    return llvm::any_of(Known, [&](const ResourceFact &Each) {
      return (Each.Is == Holds || Each.Is == Result) &&
             (Table.untyped(Each.Object) == Id ||
              Table[Each.Object].First == Id);
    });
  };
  const auto IsKnownOf = [&](ValueId Id) {
    return llvm::any_of(
        Known, [&](const ResourceFact &Each) { return Each.Subject == Id; });
  };

  ResourceFacts Kept;
  for (const ResourceFact &Each : Known) {
    if (Each.Is == Live && !IsReachable(Each.Subject)) {
      // What an object out of reach holds is not lost: others may reach it.
      if (const ResourceFact *Name = Find(Named, Each.Subject);
          Name && !Find(Escaped, Each.Subject) && !IsHeld(Each.Subject))
        Kept.push_back(
            {.Is = Lost, .Subject = Each.Subject, .Object = Name->Object});
      continue;
    }
    // With no fact, a load gives a value of which nothing is known anyway. Of
    // the size of a workspace, and of some pointers, it is known where it came
    // from.
    const bool SaysNothing =
        Each.Is == Holds && Table[Each.Object].Kind == Value::Fresh &&
        Holders.lookup(Each.Object) == 1 && !IsKnownOf(Each.Object) &&
        Table[Each.Object].Amount != SizeTag && Table[Each.Object].Name.empty();
    const bool IsIdle = Each.Is == Satisfies && !Each.IsHandle &&
                        !IsHeld(Each.Subject) && !IsStillTested(Each);
    if (Each.Is == Lost || Each.Is == Capturing ||
        (IsReachable(Each.Subject) && !SaysNothing && !IsIdle))
      Kept.push_back(Each);
  }
  if (!llvm::is_sorted(Kept))
    llvm::sort(Kept);
  Known = std::move(Kept);
}

void ResourceSolver::dropIrrelevant(State &New) {
  assert(llvm::is_sorted(New.Known) && New.IsEntered);
  const FlowGraph &Graph = Whole.graph(New.At.Function);
  const Memory Here = memoryAt(New.At, New.Known);
  const auto IsDead = [&](const ResourceFact &Each) {
    return Each.Is == Holds && Table[Each.Subject].Kind == Value::Local &&
           !isReadLater(New.At, &Table[Each.Subject].operand() -
                                    Graph.Operands.data()) &&
           !Here.isInMemory(Each.Subject);
  };
  const auto IsStillTested = [&](const ResourceFact &Each) {
    const ValueId Tested = Table[Each.Object].Second;
    return Tested != NoValue && isReadLater(New.At, Table[Tested].Amount);
  };
  // Most steps change nothing.
  const auto MayBeIdle = [&](const ResourceFact &Each) {
    return Each.Is == Satisfies && !Each.IsHandle &&
           Table[Each.Subject].Kind == Value::Initial && !IsStillTested(Each);
  };
  if (llvm::any_of(New.Known, IsDead))
    New.Known = llvm::filter_to_vector<ResourceFact::UsualCount>(
        New.Known, std::not_fn(IsDead));
  else if (New.Known == Collected && llvm::none_of(New.Known, MayBeIdle))
    return;
  collect(New.Known, IsStillTested);
}

ResourceFacts ResourceSolver::leaveFrame(ResourceFacts Known) {
  llvm::erase_if(Known, [&](const ResourceFact &Each) {
    return Each.Is == Named || Each.Is == Lost || Table.hasLocal(Each.Subject);
  });
  collect(Known, [](const ResourceFact &) { return false; });
  return Known;
}

Doubt ResourceSolver::widen(State &New, llvm::ArrayRef<ResourceFact> Other) {
  const ResourceFacts Own = std::exchange(New.Known, {});
  Memory Here = memoryAt(New.At, New.Known);
  // Two paths may come to the same thing at different places.
  const auto Agree = [&](const ResourceFact &A, const ResourceFact &B) {
    if (A.Is != B.Is || A.Subject != B.Subject)
      return false;
    return A.Is == Destroyed || A.Is == Capturing || A.Object == B.Object ||
           (A.Is == Holds && Table.numberOf(A.Object) &&
            Table.numberOf(A.Object) == Table.numberOf(B.Object));
  };
  const auto IsIn = [&](const ResourceFact &Each,
                        llvm::ArrayRef<ResourceFact> Facts) {
    return llvm::any_of(
        Facts, [&](const ResourceFact &Twin) { return Agree(Each, Twin); });
  };
  for (const ResourceFact &Each : Other)
    if (!Each.isPossibility() && IsIn(Each, Own))
      Here.add(Each);
  for (const ResourceFact &Each :
       llvm::concat<const ResourceFact>(Own, Other)) {
    if (Each.isPossibility())
      Here.add(Each);
    else if (Each.Is == Device && !IsIn(Each, New.Known))
      Here.setDevice(NoValue);
    else if (Each.Is == Holds && !IsIn(Each, New.Known))
      Here.escape(Each.Object);
  }
  // Any store stands for the others.
  for (const bool IsHandle : {false, true})
    if (llvm::is_contained(New.Known, ResourceFact{Written, IsHandle}))
      llvm::erase_if(New.Known, [&](const ResourceFact &Each) {
        return Each.Is == Written && Each.IsHandle == IsHandle &&
               Each.Subject != NoValue;
      });
  return Doubt::Guessed;
}

void ResourceSolver::forget(State &New) {
  New.Known.clear();
  Memory Here = memoryAt(New.At, New.Known);
  Here.clobber(/*IncludesHandles=*/true);
  Here.setDevice(NoValue);
  Here.endCaptures();
}

} // namespace cudatidy
