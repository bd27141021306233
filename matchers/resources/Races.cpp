#include "matchers/resources/Races.h"
#include "matchers/base/Walk.h"
#include "matchers/failure/Conditions.h"
#include "matchers/resources/Arguments.h"
#include "matchers/resources/Buffers.h"

namespace cudatidy {

using enum ResourceFact::Property;

namespace {

/// The race that one Use of one node may start.
class RaceSearch {
public:
  RaceSearch(ResourceSolver &Resources, FailureSolver &Failures,
             ArgumentJudge &Arguments, NodeRef WorkAt, const Access &Work)
      : Resources(Resources), Failures(Failures), Arguments(Arguments),
        Whole(Resources.program()), Table(Resources.values()), WorkAt(WorkAt),
        Work(Work) {}

  /// MayGoOn says that a caller may have the other half of the race.
  void run(bool MayGoOn, Races &Found);

private:
  enum Position : uint8_t { OfPointer, OfSize, OfStream, OfHolder };

  OperandId holderOf(NodeRef At, OperandId Pointer) const;
  bool isNonBlocking(StateId Id, ValueId Stream) const;
  bool isShared(const Allocation &Buffer) const;
  bool isSharedByCaller() const;
  bool reaches(const Stretch &Way, StateId Id, const Access &Other);
  std::optional<Access> conflictAt(const Stretch &Way, StateId Id);
  bool mayWait(StateId Id);
  bool isCertain(NodeRef Start, NodeId Early) const;
  bool follow(const Stretch &Way, bool MayGoOn, Races &Found);

  ResourceSolver &Resources;
  FailureSolver &Failures;
  ArgumentJudge &Arguments;
  const Program &Whole;
  Values &Table;
  NodeRef WorkAt;
  const Access &Work;
};

} // namespace

/// The member or global that the pointer is loaded from, if it keeps one
/// allocation until a call that waits.
OperandId RaceSearch::holderOf(NodeRef At, OperandId Pointer) const {
  const std::vector<Operand> &All = Whole.graph(At.Function).Operands;
  const Operand &Cell = All[All[Pointer].First];
  return All[Pointer].Kind == Operand::Load &&
                 (Cell.Kind == Operand::Field ||
                  Cell.Kind == Operand::Global) &&
                 Whole.originOf(Cell.Name)
             ? All[Pointer].First
             : NoOperand;
}

bool RaceSearch::isNonBlocking(StateId Id, ValueId Stream) const {
  return llvm::any_of(Resources.factsOf(Id), [&](const ResourceFact &Each) {
    return Each.Is == Described && Each.Subject == Stream &&
           (Table.numberOf(Table[Each.Object].First).value_or(0) &
            runtime().NonBlocking) != 0;
  });
}

/// Whether the device works on the very memory that the host has. What a kernel
/// is given it does, or else the host cannot touch it.
bool RaceSearch::isShared(const Allocation &Buffer) const {
  return Buffer.In == Space::Pinned || Buffer.In == Space::Managed ||
         (Buffer.In == Space::Unknown && Whole.node(WorkAt).Kind == Op::Launch);
}

bool RaceSearch::isSharedByCaller() const {
  const auto Ask = [&](const ArgumentsOnPath &Path) {
    return isShared(allocationOf(Table, Path.Of))
               ? PathFault{PathFault::Faulty}
               : PathFault::unlessGiven(Path);
  };
  Finding Said;
  return Arguments.judge(WorkAt, &Work, Ask, "", Said) == Verdict::Confirmed;
}

/// Whether the access is sure to be to a part that the work uses.
bool RaceSearch::reaches(const Stretch &Way, StateId Id, const Access &Other) {
  const auto Own = Resources.valuesAt(
      Id, {Other.Of, holderOf(Resources.state(Id).At, Other.Of)});
  const Allocation Used = allocationOf(Table, Way.Followed[OfPointer]);
  const Allocation Met = allocationOf(Table, Own[0]);
  if (Met.Base != Used.Base &&
      (Own[1] == NoValue || Own[1] != Way.Followed[OfHolder]))
    return false;
  const Extent Part = Met.IsAtStart ? Other.Part : Extent::Tail;
  return Part == Extent::Start ||
         isSameSize(Table, Way.Followed[OfSize], Used.Size) ||
         (Part == Extent::Anywhere && Whole.node(WorkAt).Kind == Op::Launch);
}

std::optional<Access> RaceSearch::conflictAt(const Stretch &Way, StateId Id) {
  const Allocation Used = allocationOf(Table, Way.Followed[OfPointer]);
  for (const Access &Touch : touchesAt(Whole, Resources.state(Id).At))
    if ((Touch.IsWrite || Work.IsWrite) && Used.In != Space::Device &&
        reaches(Way, Id, Touch))
      return Touch;
  const Node &N = Resources.node(Id);
  if (!N.transfers() || !Work.IsWrite)
    return std::nullopt;
  // Two streams are unordered if one is non-blocking, and the other is known to
  // be another.
  const ValueId First = Way.Followed[OfStream];
  const ValueId Second =
      Resources.valuesAt(Id, N.find(Access::Enqueue)->Of).front();
  const bool IsFirstFree = isNonBlocking(Way.States.front(), First);
  const bool IsSecondFree = isNonBlocking(Id, Second);
  if (First == Second ||
      !(IsFirstFree ? IsSecondFree || isDefaultStream(Table, Second)
                    : IsSecondFree && isDefaultStream(Table, First)))
    return std::nullopt;
  for (const Access &Use : N.Accesses)
    if (Use.Kind == Access::Use && !Use.IsWrite && Use.Of != NoOperand &&
        reaches(Way, Id, Use))
      return Use;
  return std::nullopt;
}

bool RaceSearch::mayWait(StateId Id) {
  const Node &N = Resources.node(Id);
  if (!N.enqueues() || N.find(Access::Wait))
    return Resources.footprints().mayWait(Resources.state(Id).At);
  return llvm::any_of(N.Accesses, [&](const Access &Each) {
    return Each.Kind == Access::Use && Each.Side != Space::Device &&
           allocationOf(Table, Resources.valuesAt(Id, Each.Of).front()).In <=
               Space::Pageable;
  });
}

/// Conditions that are not followed may keep the two apart, unless one runs
/// whenever the other does.
bool RaceSearch::isCertain(NodeRef Start, NodeId Early) const {
  const std::vector<DigraphEdge> OfWork = conditionsOf(Failures, Start);
  const std::vector<DigraphEdge> OfAccess =
      conditionsOf(Failures, {Start.Function, Early});
  return std::ranges::includes(OfWork, OfAccess) ||
         (Early > Start.Id && std::ranges::includes(OfAccess, OfWork));
}

bool RaceSearch::follow(const Stretch &Way, bool MayGoOn, Races &Found) {
  const NodeRef Start = Way.start();
  const Allocation Used = allocationOf(Table, Way.Followed[OfPointer]);
  const auto IsCaptured = [&](StateId Id) {
    return llvm::any_of(Resources.factsOf(Id), [](const ResourceFact &Each) {
      return Each.Is == Capturing;
    });
  };
  if (Used.Base == NoValue || !Used.IsAtStart || Table.numberOf(Used.Base) ||
      Used.In == Space::Pageable || Used.In == Space::Shadow ||
      llvm::any_of(Way.States, IsCaptured))
    return false;

  llvm::SmallVector<StateId, 4> Firsts;
  const auto Advance = [&](StateId Id, auto Add) {
    for (const Step &To : usualSteps(Resources, Id))
      if (To.Doubted == Doubt::None)
        Add(To.Other);
  };
  for (const StateId Id : Way.States)
    if (Resources.doubtOf(Id) == Doubt::None)
      Advance(Id, [&](StateId Next) { Firsts.push_back(Next); });
  std::map<NodeId, Access> Conflicts;
  llvm::SmallVector<NodeId, 4> Waits;
  bool Returns = false;
  const auto Visit = [&](StateId Id, auto &Walk) {
    const NodeRef At = Resources.state(Id).At;
    if (At == Start)
      return;
    if (const std::optional<Access> Early = conflictAt(Way, Id))
      Conflicts.try_emplace(At.Id, *Early);
    else if (mayWait(Id))
      Waits.push_back(At.Id);
    else if (Resources.endsBy(Id, Op::Return))
      Returns = true;
    else
      Advance(Id, [&](StateId Next) { Walk.follow(Next); });
  };
  if (walk<StateId>(Firsts, Visit, limits::StatesAfterWork).wasCut())
    return false;

  // A wait on any path between may be there for just this case. One before the
  // first access will serve for the later ones.
  for (const auto &[Early, Other] : Conflicts)
    if (!leadsTo(Failures, Waits, Start,
                 [&](NodeId Id) { return Id == Early; }) &&
        isCertain(Start, Early) &&
        (Other.Kind == Access::Use || isShared(Used) ||
         (Way.Starts.size() == 1 && isSharedByCaller()))) {
      Found.try_emplace({{Start.Function, Early}, Other.Loc.Offset}, Way, &Work,
                        Other);
      Waits.push_back(Early);
    }
  const FlowGraph &Graph = Whole.graph(Start.Function);
  return Returns && MayGoOn && !Graph.IsDamaged &&
         !leadsTo(
             Failures, Waits, Start,
             [&](NodeId Id) { return Graph.Nodes[Id].Kind == Op::Return; }) &&
         conditionsOf(Failures, Start, /*IgnoresGuards=*/true).empty();
}

void RaceSearch::run(bool MayGoOn, Races &Found) {
  const Access *Queue = Whole.node(WorkAt).find(Access::Enqueue);
  followOn(Resources, WorkAt,
           {Work.Of, Work.With, Queue ? Queue->Of : NoOperand,
            holderOf(WorkAt, Work.Of)},
           [&](const Stretch &Way) { return follow(Way, MayGoOn, Found); });
}

Races findRaces(ResourceSolver &Resources, FailureSolver &Failures,
                ArgumentJudge &Arguments) {
  const Program &Whole = Resources.program();
  // The functions that could have the other half of a race, and what they call.
  const llvm::BitVector HasAccess =
      Whole.functionsWith([&](NodeRef At, const Node &N) {
        return (N.mayTouch() && !touchesAt(Whole, At).empty()) || N.transfers();
      });
  llvm::BitVector MayGoOn(Whole.size());
  for (const FunctionId Id : HasAccess.set_bits())
    for (NodeRef At = {Id, 0}; At.Id != Whole.graph(Id).Nodes.size(); ++At.Id)
      if (const std::optional<FunctionId> Called = Whole.directCalleeAt(At))
        MayGoOn.set(*Called);
  Whole.addCallees(MayGoOn);

  Races Found;
  for (NodeRef At; At.Function != Whole.size(); ++At.Function) {
    if (!Whole.isActive(At.Function) ||
        !(HasAccess.test(At.Function) || MayGoOn.test(At.Function)))
      continue;
    for (At.Id = 0; At.Id != Whole.graph(At.Function).Nodes.size(); ++At.Id)
      if (Whole.node(At).enqueues())
        for (const Access &Each : Whole.node(At).Accesses)
          if (Each.Kind == Access::Use && Each.Of != NoOperand &&
              Each.Part == Extent::Start)
            RaceSearch(Resources, Failures, Arguments, At, Each)
                .run(MayGoOn.test(At.Function), Found);
  }
  return Found;
}

} // namespace cudatidy
