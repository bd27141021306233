// cuda-unobserved-fault: a program ends without having asked whether its last
// kernel ran to its end.

#include "matchers/base/Walk.h"
#include "matchers/checks/Definition.h"
#include "matchers/checks/Finder.h"
#include "matchers/checks/ProjectFlow.h"
#include "matchers/failure/Conditions.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace cudatidy {

namespace {
/// Whether cuda-unchecked-call is on. Its finding then stands for a wait whose
/// status is discarded by mistake.
enum class UnobservedKind : uint8_t { BesideUncheckedCall, Alone };
} // namespace

static bool doesNothing(const FunctionDecl *Kernel) {
  if (const FunctionDecl *Pattern =
          Kernel ? Kernel->getTemplateInstantiationPattern() : nullptr)
    Kernel = Pattern;
  return Kernel && Kernel->hasBody() && Kernel->getBody()->children().empty();
}

static void findLastKernels(Finder &F) {
  for (const CallExpr *Call : F.Source.all<CallExpr>())
    if (const Node *N = F.nodeOf(Call);
        N && N->launches() && !F.Source.runsOnDevice() &&
        !(N->Kind == Op::Launch && doesNothing(Call->getDirectCallee())))
      F.report({.Kind = F.U.Settings.Checks.contains(Check::UncheckedCall)
                            ? UnobservedKind::BesideUncheckedCall
                            : UnobservedKind::Alone,
                .Culprit = Call,
                .Subject = N->Name,
                .Judged = Call});
}

namespace {

/// What happens in one function after a launch, or after a call that returns
/// with one running.
struct Aftermath {
  /// Where the function returns or the program ends with nothing in between
  /// that would see a fault.
  std::optional<NodeId> End;
  /// A wait whose status is discarded.
  const Node *Unchecked = nullptr;
};

} // namespace

static bool discardsStatus(const FlowGraph &Graph, const Node &Call) {
  return Call.Kind == Op::Api && Call.Target != NoSlot &&
         llvm::none_of(Graph.Nodes, [&](const Node &N) {
           return N.Kind != Op::Drop && N.reads(Call.Target);
         });
}

static Aftermath aftermathOf(ProjectFlow &Project, NodeRef Start,
                             const Node *Unchecked, FindingKind Kind) {
  const Program &Whole = Project.program();
  const FlowGraph &Graph = Whole.graph(Start.Function);
  const Footprints &Does = Project.resources().footprints();
  const auto Calls = [&](NodeId Id, const llvm::BitVector &Any) {
    const std::optional<FunctionId> Called =
        Whole.calleeAt({Start.Function, Id});
    return Called && Any.test(*Called);
  };
  const auto IsEnd = [&](NodeId Id) {
    return Graph.Nodes[Id].Kind == Op::Return ||
           Graph.Nodes[Id].Kind == Op::Stop;
  };
  Aftermath Found = {.Unchecked = Unchecked};
  llvm::SmallVector<NodeId, 4> Observers;
  // The second part says that a wait has left the fault as the last error.
  using Point = std::pair<NodeId, unsigned>;
  walk<Point>(
      Point(Start.Id, Unchecked != nullptr),
      [&, IsFirst = true](Point At, auto &Way) mutable {
        auto [Id, IsPending] = At;
        const Node &N = Graph.Nodes[Id];
        if (!std::exchange(IsFirst, false)) {
          if (Id == Start.Id ||
              Project.failures().isInHandler({Start.Function, Id}))
            return;
          const bool Waits = Does.mayWait({Start.Function, Id});
          // A later kernel has a finding of its own.
          if (N.launches() || Calls(Id, Does.Launches) ||
              (Waits && (!discardsStatus(Graph, N) ||
                         (Kind == UnobservedKind::BesideUncheckedCall &&
                          !N.is(Detail::CastToVoid)))) ||
              (IsPending &&
               (N.is(Trait::ReadsLastError) || Calls(Id, Does.ReadsLastError))))
            return Observers.push_back(Id);
          IsPending |= Waits;
          if (!Found.Unchecked && N.is(Trait::WaitsForDevice |
                                       Trait::WaitsForArgument | Trait::Blocks))
            Found.Unchecked = &N;
          if (IsEnd(Id) && !Found.End)
            Found.End = Id;
        }
        for (const NodeId Next : N.Next)
          Way.follow(Point(Next, IsPending));
      });
  return Graph.IsDamaged || leadsTo(Project.failures(), Observers, Start, IsEnd)
             ? Aftermath()
             : Found;
}

static bool mayWaitAtExit(ProjectFlow &Project, llvm::ArrayRef<NodeRef> Chain) {
  const Program &Whole = Project.program();
  return llvm::any_of(Whole.handovers(), [&](const Program::Handover &Each) {
    return (Each.How->Why == Reference::ExitHandler ||
            Each.How->Why == Reference::StaticObject) &&
           Project.resources().footprints().MayWait.test(Each.Function) &&
           llvm::any_of(Chain, [&](NodeRef At) {
             return Whole.graph(At.Function).Loc.File == Each.How->Loc.File;
           });
  });
}

static void describeEnding(const Program &Whole, llvm::ArrayRef<NodeRef> Chain,
                           const Aftermath &Last, Finding &Found) {
  Found.Message = llvm::formatv(
      "the program ends with no checked wait after '{0}', so a fault in the "
      "kernel goes unnoticed; check {1}() before it ends",
      Found.Subject, runtime().Synchronise);
  for (const NodeRef Call : Chain.drop_front()) {
    Found.Notes.push_back(
        {Whole.node(Call).Loc, "this call returns without waiting for it"});
    if (Whole.callers(*Whole.calleeAt(Call)).size() != 1 ||
        nodesInLoops(Whole.graph(Call.Function)).test(Call.Id))
      Found.WhyNoFix = "a wait here would slow down the function's other calls";
  }
  if (Last.Unchecked)
    Found.Notes.push_back(
        {Last.Unchecked->Loc,
         llvm::formatv("'{0}' would tell, but its status is discarded",
                       Last.Unchecked->Name.str())});

  Found.Notes.push_back({Whole.node({Chain.back().Function, *Last.End}).Loc,
                         "the program ends here"});
  markAll(Found.Notes, Note::StepAfter);
}

static bool endsUnobserved(ProjectFlow &Project,
                           const llvm::BitVector &InProgram,
                           llvm::SmallVectorImpl<NodeRef> &Chain,
                           std::set<NodeRef> &Seen, const Node *Unchecked,
                           Finding &Found) {
  const Program &Whole = Project.program();
  const NodeRef Start = Chain.back();
  if (!InProgram.test(Start.Function) ||
      Chain.size() > limits::Resources.CallDepth ||
      !Seen.insert(Start).second || Project.failures().isInHandler(Start))
    return false;
  const Aftermath After = aftermathOf(Project, Start, Unchecked, Found.Kind);
  if (!After.End)
    return false;
  if (Whole.graph(Start.Function).IsMain ||
      Whole.node({Start.Function, *After.End}).Kind == Op::Stop) {
    if (mayWaitAtExit(Project, Chain))
      return false;
    describeEnding(Whole, Chain, After, Found);
    return true;
  }
  return llvm::any_of(Whole.callers(Start.Function), [&](NodeRef Call) {
    Chain.push_back(Call);
    const bool Ends =
        Whole.node(Call).How == Dispatch::Direct &&
        Whole.node(Call).Loc.isValid() &&
        endsUnobserved(Project, InProgram, Chain, Seen, After.Unchecked, Found);
    Chain.pop_back();
    return Ends;
  });
}

static Judge judgeLastKernels(ProjectFlow &Project) {
  const Program &Whole = Project.program();
  llvm::BitVector InProgram(Whole.size());
  for (FunctionId Id = 0; Id != Whole.size(); ++Id)
    InProgram[Id] = Whole.graph(Id).IsMain;
  Whole.addCallees(InProgram);
  return [&Project, InProgram](FindingKind, NodeRef Launch, Finding &Found) {
    llvm::SmallVector<NodeRef, 4> Chain = {Launch};
    std::set<NodeRef> Seen;
    return confirmedIf(
        endsUnobserved(Project, InProgram, Chain, Seen, nullptr, Found));
  };
}

const CheckDefinition UnobservedFaultCheck = {
    .Name = "cuda-unobserved-fault",
    .Summary = "A program ends with no checked wait after a kernel.",
    .Level = Severity::Warning,
    .Find = findLastKernels,
    .MakeJudge = judgeLastKernels};

} // namespace cudatidy
