// cuda-faulty-check, for a test whose branch is about something other than what
// it has found.

#include "matchers/ast/Expressions.h"
#include "matchers/ast/Macros.h"
#include "matchers/ast/Matchers.h"
#include "matchers/base/Walk.h"
#include "matchers/checks/FaultyCheck/FaultyCheck.h"
#include "matchers/checks/Finder.h"
#include "matchers/summary/Facts.h"
#include "matchers/summary/Terms.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace cudatidy {
namespace {

/// An `if` or a `?:` that asks whether a status is success.
struct StatusTest {
  const Expr *Condition = nullptr;
  const Library *Lib = nullptr;
  /// What is tested. With `(status = call)` there are both.
  const VarDecl *Variable = nullptr;
  const CallExpr *Call = nullptr;
  const Stmt *OnSuccess = nullptr;
  const Stmt *OnFailure = nullptr;
  /// The status is taken for a truth, and not compared.
  bool IsBare = true;
};

/// What the statements of a branch say, apart from those under further tests.
struct Branch {
  Branch(const Finder &F, const Stmt *Whole);

  /// It throws, ends the program with a failure, or returns null or less.
  bool GivesUp = false;
  bool Leaves = false;
  bool SpeaksOfFailure = false;
  /// As a test does that wants the call to fail.
  bool SpeaksOfSuccess = false;
  bool Works = false;
};

} // namespace

static std::optional<StatusTest> statusTestOf(const Finder &F, const Stmt *S) {
  StatusTest Test;
  if (const auto *If = dyn_cast<IfStmt>(S))
    Test = {.Condition = If->getCond(),
            .OnSuccess = If->getElse(),
            .OnFailure = If->getThen()};
  else if (const auto *Choice = dyn_cast<ConditionalOperator>(S))
    Test = {.Condition = Choice->getCond(),
            .OnSuccess = Choice->getFalseExpr(),
            .OnFailure = Choice->getTrueExpr()};
  const Expr *E = Test.Condition;
  while (E && !Test.Lib) {
    E = E->IgnoreParenCasts();
    Test.Lib = F.U.Libraries.statusOf(E->getType());
    const auto *Not = dyn_cast<UnaryOperator>(E);
    const auto *Binary = dyn_cast<BinaryOperator>(E);
    const auto Compared = Binary && Binary->isEqualityOp()
                              ? comparisonOf(*Binary, F.U.Context)
                              : std::nullopt;
    if (Test.Lib)
      break;
    const bool IsNegated = Compared ? Compared->How == Relation::Equal
                                    : Not && Not->getOpcode() == UO_LNot;
    if (Compared ? Compared->Number != 0 : !IsNegated)
      return std::nullopt;
    if (IsNegated)
      std::swap(Test.OnSuccess, Test.OnFailure);
    Test.IsBare &= !Compared;
    E = Compared ? Compared->Subject : Not->getSubExpr();
  }
  if (!Test.Lib || F.U.Libraries.successOf(*Test.Lib) != 0)
    return std::nullopt;
  const auto *Store = dyn_cast<BinaryOperator>(E);
  Test.Variable = variableOf(Store ? Store->getLHS() : E);
  Test.Call =
      dyn_cast<CallExpr>(Store ? Store->getRHS()->IgnoreParenCasts() : E);
  return Test;
}

static bool hasAnyOf(StringRef Text, ArrayRef<StringRef> Words) {
  return llvm::any_of(
      Words, [&](StringRef Word) { return Text.contains_insensitive(Word); });
}

Branch::Branch(const Finder &F, const Stmt *Whole) {
  const auto Visit = [&](const Stmt *S, auto &Way) {
    if (!S ||
        isa<IfStmt, SwitchStmt, ForStmt, WhileStmt, LambdaExpr, PredefinedExpr>(
            S))
      return;
    if (const auto *Text = dyn_cast<clang::StringLiteral>(S);
        Text && Text->isOrdinary() &&
        !Text->getString().ends_with(F.U.Sources.getFilename(
            F.U.Sources.getExpansionLoc(S->getBeginLoc())))) {
      SpeaksOfFailure |=
          hasAnyOf(Text->getString(), {"fail", "error", "cannot", "can't",
                                       "could not", "couldn't", "unable"});
      SpeaksOfSuccess |=
          hasAnyOf(Text->getString(), {"expect", "should", "succe", "no error",
                                       "pass", "without"});
    } else if (const auto *Return = dyn_cast<ReturnStmt>(S)) {
      const Expr *Value = Return->getRetValue();
      const std::optional<int64_t> Number =
          Value ? constantOf(Value, F.U.Context) : std::nullopt;
      GivesUp |= Number && (*Number < 0 || Value->getType()->isPointerType() ||
                            (*Number != 0 && F.Source.function().isMain()));
    } else if (const auto *Call = dyn_cast<CallExpr>(S)) {
      const CallInfo Info = F.U.Callees.of(*Call);
      const bool EndsWell =
          Info.is(Trait::Exits) && Call->getNumArgs() == 1 &&
          constantOf(Call->getArg(0), F.U.Context).value_or(0) == 0;
      GivesUp |= Info.Callee && Info.Callee->isNoReturn() && !EndsWell;
      Leaves |= EndsWell;
      Works |= isa<CUDAKernelCallExpr>(Call) ||
               (Info.is(Trait::Operates) &&
                !Info.is(Trait::Releases | Trait::ReadsLastError));
    }
    GivesUp |= isa<CXXThrowExpr>(S);
    Leaves |= GivesUp || isa<ReturnStmt, GotoStmt>(S);
    Way.follow(S->children());
  };
  Works |= walk<const Stmt *>(Whole, Visit, limits::WrapperStatements).wasCut();
}

/// The call whose status the statement before the test has stored.
static const CallExpr *callBefore(const Finder &F, const StatusTest &Test) {
  const auto At = F.Flow.Nodes.find(Test.Condition);
  for (const StatusCall &Each :
       At == F.Flow.Nodes.end() ? ArrayRef<StatusCall>() : F.statusCalls())
    if (const Node *N = F.nodeOf(Each.Call); N && F.Flow.Graph.storeAfter(*N))
      for (const NodeId Fork : F.Flow.Graph.storeAfter(*N)->Next)
        if (llvm::is_contained(F.Flow.Graph.Nodes[Fork].Next, At->second))
          return Each.Call;
  return nullptr;
}

static void findInversion(Finder &F, const StatusTest &Test) {
  const Branch Good(F, Test.OnSuccess);
  if (Good.Works || Good.SpeaksOfSuccess ||
      !((Good.GivesUp && Test.IsBare) ||
        (Good.SpeaksOfFailure && (Good.Leaves || Test.IsBare))))
    return;
  const CallExpr *Call = Test.Call ? Test.Call : callBefore(F, Test);
  if (const Branch Bad(F, Test.OnFailure);
      !Call || Bad.GivesUp || Bad.SpeaksOfFailure)
    return;
  const CallInfo Info = F.U.Callees.of(*Call);
  if (!Info.is(Trait::Answers) || Good.SpeaksOfFailure)
    F.report({.Kind = FaultyKind::InvertedTest,
              .Culprit = Test.Condition,
              .Loc = Test.Condition->getBeginLoc(),
              .Subject = Info.Name,
              .Message = llvm::formatv(
                  "this test reports a failure when '{0}' succeeds, and goes "
                  "on when it fails; a status is zero, or false, for success, "
                  "so test for '!= {1}'",
                  Info.Name.str(), Test.Lib->Success),
              .Cause = inOwnMacro(F.U, Test.Condition->getBeginLoc())});
}

/// Whether the variable holds success on every path to the test.
static bool isSuccessAt(const Finder &F, const VarDecl &Variable,
                        const StatusTest &Test) {
  const FlowGraph &Graph = F.Flow.Graph;
  const auto *Parameter = dyn_cast<ParmVarDecl>(&Variable);
  const Node *Declared = F.nodeOf(&Variable);
  Slot Holder = Declared ? Declared->Target : NoSlot;
  if (Parameter &&
      Parameter->getFunctionScopeIndex() < Graph.Parameters.size() &&
      Parameter->getDeclContext() == &F.Source.function())
    Holder = Graph.Parameters[Parameter->getFunctionScopeIndex()];
  const auto At = F.Flow.Nodes.find(Test.Condition);
  if (Holder == NoSlot || Graph.Slots[Holder].Escapes ||
      At == F.Flow.Nodes.end())
    return false;
  const std::vector<Facts> Known = factsOnEveryPath(
      Graph, {}, [&](NodeId, Slot Each) { return Each == Holder; });
  const Fact *Held = factOf(Known[At->second], Holder);
  return Held && Held->decide(Relation::Equal,
                              Graph.Slots[Holder].Success.value_or(0)) == true;
}

/// Whether the branch clears or expects the failure, or returns only for some.
static bool toleratesFailure(const Finder &F, const StatusTest &Test,
                             const Stmt *Return) {
  const CallExpr *Call = Test.Call ? Test.Call : callBefore(F, Test);
  const auto Clear = callExpr(satisfies([&](const Expr &E) {
    return F.U.Callees.of(E).is(Trait::ResetsLastError) &&
           F.Source.useOf(&E) != ValueUse::Used;
  }));
  return !Call || F.U.Callees.of(*Call).is(Trait::Answers | Trait::Releases) ||
         (Return != Test.OnFailure &&
          F.Source.parent(Return) != Test.OnFailure) ||
         matchAt(isOrHolds(Clear), Test.OnFailure, F.U.Context);
}

/// In the branch for one failure, another status is described or returned.
static void findWrongStatus(Finder &F, const StatusTest &Test) {
  llvm::SmallVector<const DeclRefExpr *, 2> Others;
  bool UsesOwn = false;
  const auto Visit = [&](const Stmt *S, auto &Way) {
    if (!S)
      return;
    if (const auto *Use = dyn_cast<DeclRefExpr>(S);
        Use && isa<VarDecl>(Use->getDecl()) &&
        F.U.Libraries.statusOf(Use->getType())) {
      UsesOwn |= Use->getDecl() == Test.Variable &&
                 isa_and_nonnull<ReturnStmt>(F.Source.user(Use));
      if (Use->getDecl() != Test.Variable)
        Others.push_back(Use);
    }
    Way.follow(S->children());
  };
  if (walk<const Stmt *>(Test.OnFailure, Visit, limits::WrapperStatements)
          .wasCut())
    return;
  for (const DeclRefExpr *Use : Others) {
    const Stmt *User = F.Source.user(Use);
    const bool IsReturned = isa_and_nonnull<ReturnStmt>(User);
    const bool IsDescribed =
        isa_and_nonnull<CallExpr>(User) &&
        F.U.Callees.of(*cast<Expr>(User)).is(Trait::Describes);
    const auto MayChange = [&](const DeclRefExpr *Each) {
      return Each->getDecl() == Use->getDecl() &&
             F.Source.wrapped(Each)->isLValue();
    };
    // A branch may tolerate the failure, and return success on purpose.
    if (!(IsDescribed ||
          (IsReturned && !UsesOwn && !toleratesFailure(F, Test, User))) ||
        llvm::any_of(Others, MayChange) ||
        !isSuccessAt(F, *cast<VarDecl>(Use->getDecl()), Test))
      continue;
    F.report(
        {.Kind = FaultyKind::WrongStatus,
         .Culprit = Use,
         .Subject = Symbol(Use->getDecl()->getName()),
         .Message = llvm::formatv(
             "'{0}' is {1} for a failure, but it is known to be success here, "
             "so {2}; use the status that has failed",
             Use->getDecl()->getName(), IsReturned ? "returned" : "described",
             IsReturned ? "the caller goes on"
                        : "the message says \"no error\""),
         .Notes = {F.noteAt(Test.Condition->getBeginLoc(),
                            "this tests another status")},
         .Lib = Test.Lib,
         .Related = User,
         .Variable = Test.Variable,
         .Cause = inOwnMacro(F.U, Use->getLocation())});
  }
}

void findWrongBranches(Finder &F) {
  for (const Stmt *S : F.Source.statements())
    if (const std::optional<StatusTest> Test =
            isa<IfStmt, ConditionalOperator>(S) ? statusTestOf(F, S)
                                                : std::nullopt) {
      if (Test->OnSuccess)
        findInversion(F, *Test);
      if (Test->OnFailure)
        findWrongStatus(F, *Test);
    }
}

} // namespace cudatidy
