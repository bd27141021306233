// cuda-faulty-check, for tests of a status that let a failure through.

#include "matchers/ast/Macros.h"
#include "matchers/ast/Matchers.h"
#include "matchers/base/Limits.h"
#include "matchers/base/Walk.h"
#include "matchers/checks/FaultyCheck/FaultyCheck.h"
#include "matchers/checks/Finder.h"
#include "matchers/checks/ProjectFlow.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace cudatidy {

/// Whether the variable is read as a number, and not only as a truth.
static bool isReadAsCode(const Finder &F, const VarDecl *Variable) {
  const auto Zero = ignoringParenImpCasts(integerLiteral(equals(0)));
  const auto UsesTruth = stmt(
      anyOf(ifStmt(), whileStmt(), doStmt(), conditionalOperator(),
            unaryOperator(hasOperatorName("!")),
            binaryOperator(hasAnyOperatorName("=", "&&", "||", "|=", "+=")),
            binaryOperator(isComparisonOperator(), hasEitherOperand(Zero))));
  return llvm::any_of(F.Source.all<DeclRefExpr>(), [&](const DeclRefExpr *Use) {
    const Stmt *User =
        Use->getDecl() == Variable ? F.Source.user(Use) : nullptr;
    return User &&
           (Variable->getType()->isBooleanType() ||
            !F.Source.wrapped(Use)->getType()->isBooleanType()) &&
           !matchAt(UsesTruth, User, F.U.Context);
  });
}

/// `if ((code = call != success))`, where `!=` binds before `=`.
static void findStoredTruth(Finder &F, const StatusCall &Checked) {
  const auto *Comparison =
      dyn_cast_or_null<BinaryOperator>(F.Source.user(Checked.Call));
  const Stmt *Store = Comparison && Comparison->isEqualityOp()
                          ? F.Source.user(Comparison)
                          : nullptr;
  if (!Store)
    return;
  const auto Report = [&](std::string Message) {
    F.report({.Kind = FaultyKind::StoredTruth,
              .Culprit = Comparison,
              .Loc = Checked.Call->getExprLoc(),
              .Subject = Checked.Info.Name,
              .Message = std::move(Message),
              .Related = Store,
              .Cause = inOwnMacro(F.U, Comparison->getOperatorLoc())});
  };
  if (const auto *Cast = dyn_cast<ExplicitCastExpr>(Store);
      Cast && F.U.Libraries.statusOf(Cast->getType()))
    return Report(
        llvm::formatv("the result of the comparison, 0 or 1, is taken for "
                      "the status of '{0}'; keep the status itself",
                      Checked.Info.Name.str()));
  const auto Bare = ignoringImpCasts(equalsNode(Comparison));
  const auto Assignment = binaryOperator(
      hasOperatorName("="),
      hasLHS(declRefExpr(
          to(varDecl(unless(hasType(booleanType()))).bind("variable")))),
      hasRHS(Bare));
  const auto Declaration =
      declStmt(hasSingleDecl(varDecl(hasInitializer(Bare)).bind("variable")));
  const auto *Variable = boundAt<VarDecl>(
      "variable", stmt(anyOf(Assignment, Declaration)), Store, F.U.Context);
  if (!Variable)
    return;
  const bool IsInCondition =
      isa<Expr>(Store)
          ? F.Source.useOf(cast<Expr>(Store)) == ValueUse::Used
          : isa_and_nonnull<IfStmt, WhileStmt>(F.Source.parent(Store)) &&
                (!Variable->getType()->isBooleanType() ||
                 Variable->getType()->getContainedAutoType());
  if (F.U.Libraries.statusOf(Variable->getType()) ||
      (IsInCondition && isReadAsCode(F, Variable)))
    Report(llvm::formatv(
        "'{0}' receives the result of the comparison, 0 or 1, and "
        "not the status of '{1}'; assign before comparing",
        Variable->getName(), Checked.Info.Name.str()));
}

namespace {

/// Follows a failure that no test names, from a call until its status is dead.
class UnlistedWalk {
public:
  /// Call is the entry if Status is a parameter.
  UnlistedWalk(const FlowGraph &Graph, const Liveness &Live, NodeId Call,
               Slot Status);

  /// The first test against a particular code, and against success.
  std::optional<NodeId> Listing;
  std::optional<NodeId> SuccessTest;
  /// The status is read in some other way.
  bool IsUnclear = false;
  bool WasCut = false;
  bool GoesOn = false;
  bool RepeatsCall = false;

private:
  bool passes(NodeId Id, Slot &Holder);

  const FlowGraph &Graph;
  NodeId Start;
  int64_t Success;
};

} // namespace

bool UnlistedWalk::passes(NodeId Id, Slot &Holder) {
  const Node &N = Graph.Nodes[Id];
  if (!N.reads(Holder))
    return true;
  if (N.Kind == Op::Assign && N.Value.Kind == Relation::Value &&
      !Graph.Slots[N.Target].Escapes &&
      Graph.storeAfter(Graph.Nodes[Start]) == &N) {
    Holder = N.Target;
    return true;
  }
  if (N.Kind != Op::Assume ||
      (N.Value.Kind != Relation::Equal && N.Value.Kind != Relation::NotEqual)) {
    IsUnclear = true;
    return false;
  }
  std::optional<NodeId> &First =
      N.Value.Number == Success ? SuccessTest : Listing;
  First = First.value_or(Id);
  return N.Value.Kind == Relation::NotEqual;
}

UnlistedWalk::UnlistedWalk(const FlowGraph &Graph, const Liveness &Live,
                           NodeId Call, Slot Status)
    : Graph(Graph), Start(Call),
      Success(Graph.Slots[Status].Success.value_or(0)) {
  // A node, and the slot that holds the status there.
  using Visit = std::pair<NodeId, Slot>;
  const auto After = [&](NodeId Id, Slot Holder) {
    return llvm::map_range(Graph.Nodes[Id].Next,
                           [=](NodeId Next) { return Visit(Next, Holder); });
  };
  const bool Polls =
      Graph.Nodes[Call].is(Trait::Queries) && nodesInLoops(Graph).test(Call);
  const auto Pass = [&](Visit Next, auto &Way) {
    auto [Id, Holder] = Next;
    const Node &N = Graph.Nodes[Id];
    RepeatsCall |= Id == Call;
    if (!Live.isLiveBefore(Id, Holder))
      Holder = NoSlot;
    if (Id == Call || (Holder != NoSlot && !passes(Id, Holder)))
      return;
    GoesOn |= N.Kind == Op::Return || (Holder == NoSlot && N.Next.size() > 1);
    // Once the status is dead, only a poll in a loop needs to be followed.
    if (Holder != NoSlot || !GoesOn || Polls)
      Way.follow(After(Id, Holder));
  };
  WasCut = walk<Visit>(After(Call, Status), Pass, limits::NearbyNodes).wasCut();
}

/// `status != SomeFailure` is how a test asserts the failure that it expects.
static bool listsFailures(const Finder &F, const Stmt *Test) {
  const auto Equality =
      expr(ignoringParenImpCasts(binaryOperator(hasOperatorName("=="))));
  return matchAt(stmt(anyOf(switchStmt(), Equality)), Test, F.U.Context)
      .has_value();
}

static void findUnlistedFailures(Finder &F, const StatusCall &Checked,
                                 const Liveness &Live) {
  const UnlistedWalk Tests(F.Flow.Graph, Live,
                           F.Flow.Nodes.lookup(Checked.Call),
                           F.nodeOf(Checked.Call)->Target);
  if (Tests.IsUnclear)
    return;
  if (Tests.WasCut)
    return F.report({.Kind = FaultyKind::UnlistedFailures,
                     .Culprit = Checked.Call,
                     .IsUndecided = true});
  const bool IsQuery = Checked.Info.is(Trait::Queries);
  const Stmt *Test = nullptr;
  const char *Format = nullptr;
  if (Tests.Listing && !Tests.SuccessTest &&
      (Tests.GoesOn || Tests.RepeatsCall)) {
    Test = F.Flow.Tests.lookup(*Tests.Listing);
    if (!IsQuery && !listsFailures(F, Test))
      return;
    Format = IsQuery
                 ? "this test takes a real error from '{0}' for \"done\"; also "
                   "compare the status with {1}"
                 : "this test names only some failures of '{0}', so any other "
                   "passes as success; also compare the status with {1}";
  } else if (IsQuery && Tests.SuccessTest && !Tests.Listing &&
             Tests.RepeatsCall) {
    Test = F.Flow.Tests.lookup(*Tests.SuccessTest);
    Format = "this loop takes a real error from '{0}' for \"not yet\", and may "
             "never end; go round again only for {2}";
  } else {
    return;
  }
  const Library &Lib = *Checked.Info.Status;
  Match Found = {.Kind = FaultyKind::UnlistedFailures,
                 .Culprit = Test,
                 .Loc = Test->getBeginLoc(),
                 .Subject = Checked.Info.Name,
                 .Message =
                     llvm::formatv(false, Format, Checked.Info.Name.str(),
                                   Lib.Success, Lib.NotReady),
                 .Judged = Tests.SuccessTest ? nullptr : Checked.Call,
                 .Level = Severity::Warning,
                 .Cause = inOwnMacro(F.U, Test->getEndLoc())};
  if (!F.Source.contains(Test, Checked.Call))
    Found.Notes = {F.noteAt(Checked.Call->getExprLoc(),
                            "the status comes from this call")};
  F.report(std::move(Found));
}

/// A function that takes a status and acts on only some failures. Its judge
/// asks whether any caller leaves the whole check to it.
static void findPartialWrapper(Finder &F, const Liveness &Live) {
  const FunctionDecl &Function = F.Source.function();
  for (const auto [Parameter, Status] :
       llvm::zip(Function.parameters(), F.Flow.Graph.Parameters)) {
    const Library *Lib = F.U.Libraries.statusOf(Parameter->getType());
    if (!Lib || !Function.getReturnType()->isVoidType())
      continue;
    const UnlistedWalk Tests(F.Flow.Graph, Live, 0, Status);
    const Stmt *Test =
        Tests.Listing ? F.Flow.Tests.lookup(*Tests.Listing) : nullptr;
    if (Test && !Tests.IsUnclear && !Tests.WasCut && !Tests.SuccessTest &&
        Tests.GoesOn && listsFailures(F, Test))
      F.report({.Kind = FaultyKind::UnlistedFailures,
                .Culprit = Test,
                .Loc = Test->getBeginLoc(),
                .Subject = F.Flow.Graph.Name,
                .Message = llvm::formatv(
                    "'{0}' tests for only some failures, so any other passes "
                    "as success; also compare the status with {1}",
                    F.Flow.Graph.Name.str(), Lib->Success),
                .Judged = Test,
                .Level = Severity::Warning});
  }
}

void findFaultyTests(Finder &F) {
  if (llvm::none_of(F.Flow.Graph.Slots, [](const SlotInfo &Info) {
        return Info.Success.has_value();
      }))
    return;
  const Liveness Live(F.Flow.Graph);
  findPartialWrapper(F, Live);
  for (const StatusCall &Checked : F.statusCalls()) {
    findStoredTruth(F, Checked);
    if (const Node *N = F.nodeOf(Checked.Call);
        N && Live.isLiveAfter(*N, N->Target))
      findUnlistedFailures(F, Checked, Live);
  }
}

/// Whether the function called picks every status that it returns, so that its
/// callers can know them all.
static bool returnsOwnCodes(const Program &Whole, NodeRef Call) {
  const std::optional<FunctionId> Called = Whole.directCalleeAt(Call);
  return Called && llvm::all_of(Whole.graph(*Called).Nodes, [](const Node &N) {
           return N.Kind != Op::Return || N.Value.Kind == Relation::Constant;
         });
}

Verdict judgeUnlistedFailures(ProjectFlow &Project, NodeRef At,
                              Finding &Found) {
  const Program &Whole = Project.program();
  const LastError &Next = Project.lastError(Deadline::BeforeNextOperation);
  if (Whole.node(At).Kind != Op::Assume)
    return returnsOwnCodes(Whole, At) ? Verdict::Dismissed : Next.isLost(At);
  for (const NodeRef Call : Whole.callers(At.Function)) {
    const NodeRef Source = {Call.Function, Whole.before(Call).empty()
                                               ? 0
                                               : Whole.before(Call).front()};
    if (Whole.graph(Call.Function).yieldsStatus(Whole.node(Source)) &&
        Whole.node(Call).reads(Whole.node(Source).Target) &&
        Next.isLost(Source) == Verdict::Confirmed) {
      Found.Notes = {
          {Whole.node(Source).Loc, "it is the only check of this call"}};
      return Verdict::Confirmed;
    }
  }
  return Verdict::Dismissed;
}

} // namespace cudatidy
