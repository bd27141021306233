// cuda-faulty-check, for tests of a status that let a failure through.

#include "matchers/checks/Checks.h"
#include "matchers/checks/Finder.h"
#include "matchers/flow/ProjectFlow.h"
#include "clang/ASTMatchers/ASTMatchFinder.h"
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
           match(UsesTruth, *User, F.U.Context).empty();
  });
}

/// `if ((code = call != success))`, where `!=` binds before `=`.
static void findStoredTruth(Finder &F, const Finder::StatusCall &Checked) {
  const auto *Comparison =
      dyn_cast_or_null<BinaryOperator>(F.Source.user(Checked.Call));
  const Stmt *Store = Comparison && Comparison->isEqualityOp()
                          ? F.Source.user(Comparison)
                          : nullptr;
  if (!Store)
    return;
  const auto Report = [&](std::string Message) {
    F.report({.Kind = Fault::StoredTruth,
              .Culprit = Comparison,
              .Loc = Checked.Call->getExprLoc(),
              .Subject = Checked.Info.Name,
              .Message = std::move(Message),
              .Related = Store});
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
  const auto *Variable = selectFirst<VarDecl>(
      "variable",
      match(stmt(anyOf(Assignment, Declaration)), *Store, F.U.Context));
  if (!Variable)
    return;
  const bool IsInCondition =
      isa<Expr>(Store)
          ? F.Source.destinyOf(cast<Expr>(Store)) == Destiny::Used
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
  /// The status is read in some other way, or the walk was too long.
  bool IsUnclear = false;
  bool GoesOn = false;
  bool RepeatsCall = false;

private:
  bool passes(NodeId Id, Slot &Holder);

  const FlowGraph &Graph;
  int64_t Success;
};

} // namespace

bool UnlistedWalk::passes(NodeId Id, Slot &Holder) {
  const Node &N = Graph.Nodes[Id];
  if (!N.reads(Holder))
    return true;
  if (N.Kind == Op::Assign && N.Value.Kind == Relation::Value &&
      !Graph.Slots[N.Target].Escapes && Graph.Nodes[Id - 1].Target == Holder) {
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
    : Graph(Graph), Success(Graph.Slots[Status].Success.value_or(0)) {
  constexpr size_t Budget = 256;
  llvm::SmallSetVector<std::pair<NodeId, Slot>, 16> Reached;
  for (const NodeId Next : Graph.Nodes[Call].Next)
    Reached.insert({Next, Status});
  for (size_t Head = 0; Head != Reached.size() && Head != Budget && !IsUnclear;
       ++Head) {
    auto [Id, Holder] = Reached[Head];
    const Node &N = Graph.Nodes[Id];
    RepeatsCall |= Id == Call;
    if (!Live.isLiveBefore(Id, Holder))
      Holder = NoSlot;
    if (Id == Call || (Holder != NoSlot && !passes(Id, Holder)))
      continue;
    GoesOn |= N.Kind == Op::Return || (Holder == NoSlot && N.Next.size() > 1);
    // Once the status is dead, only a poll needs to be followed further.
    if (Holder != NoSlot || !GoesOn || Graph.Nodes[Call].is(Trait::Queries))
      for (const NodeId Next : N.Next)
        Reached.insert({Next, Holder});
    IsUnclear |= Holder != NoSlot && Reached.size() >= Budget;
  }
}

/// `status != SomeFailure` is how a test asserts the failure that it expects.
static bool listsFailures(const Stmt *Test) {
  const auto *Comparison = dyn_cast<BinaryOperator>(
      isa<Expr>(Test) ? cast<Expr>(Test)->IgnoreParenImpCasts() : Test);
  return isa<SwitchStmt>(Test) ||
         (Comparison && Comparison->getOpcode() == BO_EQ);
}

static void findUnlistedFailures(Finder &F, const Finder::StatusCall &Checked,
                                 const Liveness &Live) {
  const UnlistedWalk Walk(F.Flow.Graph, Live, F.Flow.Nodes.lookup(Checked.Call),
                          F.nodeOf(Checked.Call)->Target);
  if (Walk.IsUnclear)
    return;
  const bool IsQuery = Checked.Info.is(Trait::Queries);
  const Stmt *Test = nullptr;
  const char *Format = nullptr;
  if (Walk.Listing && !Walk.SuccessTest && (Walk.GoesOn || Walk.RepeatsCall)) {
    Test = F.Flow.Tests.lookup(*Walk.Listing);
    if (!IsQuery && !listsFailures(Test))
      return;
    Format = IsQuery
                 ? "this test takes a real error from '{0}' for \"done\"; also "
                   "compare the status with {1}"
                 : "this test names only some failures of '{0}', so any other "
                   "passes as success; also compare the status with {1}";
  } else if (IsQuery && Walk.SuccessTest && !Walk.Listing && Walk.RepeatsCall) {
    Test = F.Flow.Tests.lookup(*Walk.SuccessTest);
    Format = "this loop takes a real error from '{0}' for \"not yet\", and may "
             "never end; go round again only for {2}";
  } else {
    return;
  }
  const Library &Lib = *Checked.Info.Status;
  Match Found = {.Kind = Fault::UnlistedFailures,
                 .Culprit = Test,
                 .Loc = Test->getBeginLoc(),
                 .Subject = Checked.Info.Name,
                 .Message =
                     llvm::formatv(false, Format, Checked.Info.Name.str(),
                                   Lib.Success, Lib.NotReady),
                 .Judged = Walk.SuccessTest ? nullptr : Checked.Call};
  if (!F.Source.contains(Test, Checked.Call))
    Found.Notes = {F.noteAt(Checked.Call->getExprLoc(),
                            "the status comes from this call")};
  F.report(std::move(Found));
}

/// A function that takes a status and acts on only some failures. Its judge
/// asks whether any caller leaves the whole check to it.
static void findPartialChecker(Finder &F, const Liveness &Live) {
  const FunctionDecl &Function = F.Source.function();
  for (const auto [Parameter, Status] :
       llvm::zip(Function.parameters(), F.Flow.Graph.Parameters)) {
    const Library *Lib = F.U.Libraries.statusOf(Parameter->getType());
    if (!Lib || !Function.getReturnType()->isVoidType())
      continue;
    const UnlistedWalk Walk(F.Flow.Graph, Live, 0, Status);
    const Stmt *Test =
        Walk.Listing ? F.Flow.Tests.lookup(*Walk.Listing) : nullptr;
    if (Test && !Walk.IsUnclear && !Walk.SuccessTest && Walk.GoesOn &&
        listsFailures(Test))
      F.report({.Kind = Fault::UnlistedFailures,
                .Culprit = Test,
                .Loc = Test->getBeginLoc(),
                .Subject = F.Flow.Graph.Name,
                .Message = llvm::formatv(
                    "'{0}' tests for only some failures, so any other passes "
                    "as success; also compare the status with {1}",
                    F.Flow.Graph.Name.str(), Lib->Success),
                .Judged = Test});
  }
}

void findFaultyTests(Finder &F) {
  if (llvm::none_of(F.Flow.Graph.Slots, [](const SlotInfo &Info) {
        return Info.Success.has_value();
      }))
    return;
  const Liveness Live(F.Flow.Graph);
  findPartialChecker(F, Live);
  for (const Finder::StatusCall &Checked : F.statusCalls()) {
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

Judge judgeFaultyTests(ProjectFlow &Project) {
  return [&Project](Fault, NodeRef At, Finding &Found) {
    const Program &Whole = Project.program();
    const LastError &Next = Project.lastError(Deadline::BeforeNextOperation);
    if (Whole.node(At).Kind != Op::Assume)
      return !Next.covers(At) && !returnsOwnCodes(Whole, At);
    for (const NodeRef Call : Whole.callers(At.Function)) {
      const NodeRef Source = {Call.Function, Whole.before(Call).empty()
                                                 ? 0
                                                 : Whole.before(Call).front()};
      if (Whole.graph(Call.Function).yieldsStatus(Whole.node(Source)) &&
          Whole.node(Call).reads(Whole.node(Source).Target) &&
          !Next.covers(Source)) {
        Found.Notes = {
            {Whole.node(Source).Loc, "it is the only check of this call"}};
        return true;
      }
    }
    return false;
  };
}

} // namespace cudatidy
