// cuda-unchecked-call: a status that nothing receives.

#include "matchers/ast/Matchers.h"
#include "matchers/checks/Definition.h"
#include "matchers/checks/Finder.h"
#include "matchers/checks/ProjectFlow.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace cudatidy {

static StringRef consequenceOf(const CallInfo &Info) {
  if (!Info.IsOpaque)
    return "a failure inside it goes unnoticed";
  if (Info.is(Trait::WaitsForDevice | Trait::WaitsForArgument))
    return "a fault in the work that it waits for goes unnoticed";
  if (Info.is(Trait::Releases))
    return "a failed release, or an earlier fault that it reports, goes "
           "unnoticed";
  return "if it fails the program carries on as if it had worked";
}

/// The status parameter that receives Call and that its function never names:
/// a wrapper whose body this build leaves out.
static const ParmVarDecl *ignoringParameter(const Finder &F,
                                            const CallExpr *Call) {
  const auto DirectCall = callExpr(
      unless(cxxOperatorCallExpr()),
      callee(functionDecl(unless(anyOf(ast_matchers::isTemplateInstantiation(),
                                       cxxMethodDecl(isVirtual()))))
                 .bind("callee")));
  const auto *Callee = boundAt<FunctionDecl>("callee", DirectCall,
                                             F.Source.user(Call), F.U.Context);
  if (!Callee || !Callee->hasBody(Callee) ||
      !F.U.Owners.isProject(Callee->getLocation()))
    return nullptr;
  const auto *Outer = cast<CallExpr>(F.Source.user(Call));
  for (const auto [Parameter, Argument] :
       llvm::zip(Callee->parameters(), Outer->arguments()))
    if (Argument == F.Source.wrapped(Call) &&
        F.U.Libraries.statusOf(Parameter->getType()) &&
        !Parameter->isReferenced() && !Parameter->hasAttr<UnusedAttr>())
      return Parameter;
  return nullptr;
}

/// Whether it fetches and resets the last error, or is a function that does
/// nothing but return that.
static bool onlyClears(ParsedUnit &U, const CallInfo &Info) {
  const auto Clears = [](const CallInfo &Called) {
    return Called.is(Trait::ReadsLastError) &&
           Called.is(Trait::ResetsLastError);
  };
  const auto *Block =
      Info.Callee && !Info.IsOpaque
          ? dyn_cast_or_null<CompoundStmt>(Info.Callee->getBody())
          : nullptr;
  const auto *Return = Block && Block->size() == 1
                           ? dyn_cast<ReturnStmt>(Block->body_front())
                           : nullptr;
  const auto *Inner =
      Return && Return->getRetValue()
          ? dyn_cast<CallExpr>(Return->getRetValue()->IgnoreParenImpCasts())
          : nullptr;
  return Clears(Inner ? U.Callees.of(*Inner) : Info);
}

static void findUncheckedCalls(Finder &F) {
  for (const auto &[Call, Info] : F.statusCalls()) {
    // Clearing the last error and nudging a stream are idioms.
    if (Info.is(Trait::Queries | Trait::Describes) || onlyClears(F.U, Info))
      continue;
    Match Found = {.Culprit = Call,
                   .Subject = Info.Name,
                   .Lib = Info.Status,
                   .Judged = Call};
    if (F.Source.useOf(Call) == ValueUse::Discarded) {
      Found.Message = llvm::formatv(
          "the status of '{0}' is discarded, so {1}; check it", Info.Name.str(),
          Info.is(Trait::ReadsLastError) ? "the call does nothing"
                                         : consequenceOf(Info));
    } else if (const ParmVarDecl *Parameter = ignoringParameter(F, Call)) {
      Found.Message = llvm::formatv("the status of '{0}' goes to a function "
                                    "that ignores it, so {1}; check it",
                                    Info.Name.str(), consequenceOf(Info));
      Found.Notes = {
          F.noteAt(Parameter->getLocation(), "this parameter is never read")};
    } else {
      continue;
    }
    F.report(std::move(Found));
  }
}

namespace {

/// What a function does about the statuses that arise in it.
enum class Handling : uint8_t {
  /// It may return a failure that it has not acted on.
  PassesOn,
  /// It is a stub, which another build may fill in.
  None,
  /// It works, and returns only success, a parameter or a last error that it
  /// has reported.
  KeepsAll,
};

} // namespace

static Handling handlingOf(FailureSolver &Flow, FunctionId Function) {
  bool Works = false;
  const FlowGraph &Graph = Flow.program().graph(Function);
  llvm::SmallVector<StateId, 8> Calls;
  llvm::SmallVector<StateId, 8> Reads;
  for (const auto [Id, N] : llvm::enumerate(Graph.Nodes)) {
    const NodeRef At = {Function, static_cast<NodeId>(Id)};
    if (N.Kind == Op::Return &&
        (N.Value.Kind == Relation::Unknown || Graph.Slots[N.Value.Of].Escapes ||
         (N.Value.Kind == Relation::Constant && N.Value.Number != 0)))
      return Handling::PassesOn;
    if (N.Kind == Op::Assign && Graph.Slots[N.Target].Success &&
        N.Value.Kind == Relation::Constant &&
        Graph.Slots[N.Target].Success != N.Value.Number)
      return Handling::PassesOn;
    Works |=
        N.is(Trait::Operates) || N.Kind == Op::Call || N.Kind == Op::Effect;
    if (const std::optional<StateId> Failed = Flow.failureOf(At);
        Failed && N.Kind != Op::Launch && Flow.readers().isExamined(At))
      (N.is(Trait::ReadsLastError) ? Reads : Calls).push_back(*Failed);
  }
  const FailureSolver::Summary AfterCalls = Flow.explore(Calls);
  const FailureSolver::Summary AfterReads = Flow.explore(Reads);
  if (AfterCalls.IsCut || AfterReads.IsCut ||
      AfterCalls.any(FailureSolver::handsOnFailure) ||
      AfterReads.any([](const auto &End) {
        return FailureSolver::handsOnFailure(End) && !End.is(Mark::Printed);
      }))
    return Handling::PassesOn;
  return Works || !Calls.empty() ? Handling::KeepsAll : Handling::None;
}

/// Whether the function called is a wrapper: it returns no failure that it has
/// not already acted on.
static bool callsWrapper(FailureSolver &Flow, NodeRef Call,
                         std::map<FunctionId, Handling> &Known) {
  const Program &Whole = Flow.program();
  const std::optional<FunctionId> Called = Whole.directCalleeAt(Call);
  if (!Called)
    return false;
  const auto [Entry, IsNew] = Known.try_emplace(*Called);
  if (IsNew)
    Entry->second = handlingOf(Flow, *Called);
  if (Entry->second == Handling::PassesOn)
    return false;

  const FlowGraph &Graph = Whole.graph(Call.Function);
  if (!Graph.passesStatus(Whole.node(Call)))
    return Entry->second == Handling::KeepsAll;
  llvm::SmallVector<std::optional<Fact>, 4> Arguments;
  for (const Term &Argument : Whole.node(Call).Arguments) {
    const SlotInfo &Passed = Graph.Slots[Argument.Of];
    Arguments.push_back(Passed.Success ? Fact::failureOf(Passed)
                                       : evaluate({}, Argument, Graph));
  }
  return Flow.endingsOf(*Called, Arguments, Mark::Watched)
      .any([](const auto &End) {
        return End.How != Op::Return || End.is(Mark::Printed | Mark::MovedOn);
      });
}

static Judge judgeUncheckedCalls(ProjectFlow &Project) {
  return [&Project, Known = std::map<FunctionId, Handling>()](
             FindingKind, NodeRef Call, Finding &) mutable {
    const Node &N = Project.program().node(Call);
    if (N.Kind == Op::Call)
      return confirmedIf(!callsWrapper(Project.failures(), Call, Known));
    // A discarded status needs no witness: it is the excuse that must be shown.
    return confirmedIf(
        Project.lastError(Deadline::BeforeNextOperation).isLost(Call) !=
        Verdict::Dismissed);
  };
}

const CheckDefinition UncheckedCallCheck = {
    .Name = "cuda-unchecked-call",
    .Summary = "The status of a CUDA call is discarded.",
    .Find = findUncheckedCalls,
    .MakeJudge = judgeUncheckedCalls,
    .RestsOn = CheckDefinition::Reach::NextOperation};

} // namespace cudatidy
