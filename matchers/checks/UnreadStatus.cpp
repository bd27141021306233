// cuda-unread-status: a status that is stored and then lost.

#include "matchers/ast/Expressions.h"
#include "matchers/ast/Macros.h"
#include "matchers/ast/Matchers.h"
#include "matchers/base/Walk.h"
#include "matchers/checks/Definition.h"
#include "matchers/checks/LostFailure.h"

#include "clang/AST/Attr.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace cudatidy {
namespace {

enum class UnreadKind : uint8_t { Result, Output };

struct Store {
  const VarDecl *Variable;
  /// The declaration or the assignment.
  const Stmt *Statement;
  NodeId At;
};

/// Finds, for each store, the assignment that replaces its value unread.
class Overwrites {
public:
  explicit Overwrites(const FlowGraph &Graph);

  bool isEverRead(NodeId At) const {
    return Live.isLiveAfter(Graph.Nodes[At], Graph.Nodes[At].Target);
  }
  std::optional<NodeId> of(NodeId At) const;

private:
  void searchBack(NodeId Overwrite);
  bool areExclusive(NodeId A, NodeId B) const;

  const FlowGraph &Graph;
  Predecessors Before;
  Liveness Live;
  /// How often each slot is assigned.
  std::vector<unsigned> Assignments;
  llvm::DenseSet<std::pair<NodeId, Slot>> Visited;
  llvm::DenseMap<NodeId, NodeId> Found;
  /// By node. Empty until it is needed.
  mutable std::vector<Facts> Guards;
};

} // namespace

Overwrites::Overwrites(const FlowGraph &Graph)
    : Graph(Graph), Before(Graph), Live(Graph),
      Assignments(Graph.Slots.size()) {
  for (const Node &N : Graph.Nodes)
    ++Assignments[N.Target];
  const llvm::BitVector Repeats = nodesInLoops(Graph);
  for (const auto [Id, N] : llvm::enumerate(Graph.Nodes))
    if (N.Kind == Op::Assign && N.is(Detail::None) &&
        (Assignments[N.Target] > 1 || Repeats.test(Id)) &&
        N.Value.Of != N.Target && !Graph.Slots[N.Target].Escapes)
      searchBack(Id);
}

void Overwrites::searchBack(NodeId Overwrite) {
  const Slot Holder = Graph.Nodes[Overwrite].Target;
  walk<NodeId>(Before[Overwrite], [&](NodeId Id, auto &Way) {
    const Node &N = Graph.Nodes[Id];
    // An earlier search has been here.
    if (!Visited.insert({Id, Holder}).second)
      return;
    if (N.Target == Holder)
      Found.try_emplace(Id, Overwrite);
    else if (!N.reads(Holder))
      Way.follow(Before[Id]);
  });
}

/// As in `if (mode == 0) s = f(); if (mode == 1) s = g();`.
bool Overwrites::areExclusive(NodeId A, NodeId B) const {
  if (Guards.empty())
    Guards = factsOnEveryPath(Graph, {}, [&](NodeId, Slot Holder) {
      return Assignments[Holder] <= 1 && !Graph.Slots[Holder].Success;
    });
  for (const Fact &First : Guards[A])
    for (const Fact &Second : Guards[B])
      if (First.Of == Second.Of && Second.Kind != Relation::Unknown &&
          First.decide(Second.Kind, Second.Number) == false)
        return true;
  return false;
}

std::optional<NodeId> Overwrites::of(NodeId At) const {
  const auto Entry = Found.find(At);
  if (Entry == Found.end() || areExclusive(At, Entry->second))
    return std::nullopt;
  return Entry->second;
}

/// The local variable that Call's status goes straight into.
static std::optional<Store> storeOf(const Finder &F, const Expr *Call) {
  const Expr *Value = F.Source.truthOf(Call);
  for (const Stmt *Up = F.Source.parent(Value);
       isa_and_nonnull<ExplicitCastExpr, InitListExpr, ConditionalOperator>(Up);
       Up = F.Source.parent(Value)) {
    if (const auto *Choice = dyn_cast<ConditionalOperator>(Up);
        Choice && Choice->getCond() == Value)
      return std::nullopt;
    Value = F.Source.wrapped(cast<Expr>(Up));
  }
  const Stmt *User = F.Source.parent(Value);
  const auto Assignment = binaryOperator(
      hasOperatorName("="), hasLHS(ignoringParenImpCasts(
                                declRefExpr(to(varDecl().bind("variable"))))));
  const auto Declaration = declStmt(
      has(varDecl(hasInitializer(equalsNode(Value))).bind("variable")));
  const auto *Variable = boundAt<VarDecl>(
      "variable", stmt(anyOf(Assignment, Declaration)), User, F.U.Context);
  const void *Origin = isa_and_nonnull<DeclStmt>(User)
                           ? static_cast<const void *>(Variable)
                           : User;
  const Node *N = Variable ? F.nodeOf(Origin) : nullptr;
  // No other function can read a static variable that this one never names.
  if (!N || Variable->hasAttr<UnusedAttr>() ||
      (F.Flow.Graph.Slots[N->Target].Escapes &&
       !(Variable->isStaticLocal() && !Variable->isReferenced())))
    return std::nullopt;
  return Store{Variable, User, F.Flow.Nodes.lookup(Origin)};
}

/// As in `ncclCommGetAsyncError(comm, &status)`.
static void findUnreadOutputs(Finder &F, const CallExpr *Call,
                              const CallInfo &Info) {
  for (const Expr *Argument : Call->arguments()) {
    const VarDecl *Variable = addressedBy(Argument);
    if (!Variable || !isLibraryCall(Info) || !Variable->isLocalVarDecl() ||
        Variable->hasAttr<UnusedAttr>() ||
        !F.U.Libraries.statusOf(Variable->getType()))
      continue;
    const auto MayRead = [&](const DeclRefExpr *Use) {
      const Expr *Taken = dyn_cast_or_null<UnaryOperator>(F.Source.user(Use));
      return Use->getDecl() == Variable &&
             (!Taken || !isa_and_nonnull<CallExpr>(F.Source.user(Taken)) ||
              !isLibraryCall(
                  F.U.Callees.of(*cast<Expr>(F.Source.user(Taken)))));
    };
    if (llvm::none_of(F.Source.all<DeclRefExpr>(), MayRead))
      F.report(
          {.Kind = UnreadKind::Output,
           .Culprit = Call,
           .Subject = Info.Name,
           .Message = llvm::formatv(
               "'{0}' stores a status in '{1}', which is never read, so the "
               "failure that it asks about goes unnoticed; check that too",
               Info.Name.str(), Variable->getName()),
           .Cause = inOwnMacro(F.U, Call->getEndLoc())});
  }
}

/// The assert that reads the variable, where NDEBUG has taken it away.
static std::optional<Note> noteOnAssert(const Finder &F, const Store &Stored) {
  const ArrayRef<const Stmt *> Rest =
      F.Source.following(F.Source.statementOf(Stored.Statement));
  const auto *Next = Rest.empty() ? nullptr : dyn_cast<Expr>(Rest.front());
  const std::optional<Expansion> Assert =
      Next ? emptiedAssert(F.U, F.Source, *Next->IgnoreParens()) : std::nullopt;
  return Assert ? std::optional(F.noteAt(Assert->Use.getBegin(),
                                         "NDEBUG takes this 'assert' away"))
                : std::nullopt;
}

static void findUnreadStatuses(Finder &F) {
  std::optional<Overwrites> Lost;
  for (const auto &[Call, Info] : F.statusCalls()) {
    findUnreadOutputs(F, Call, Info);
    const std::optional<Store> Stored = storeOf(F, Call);
    if (!Stored)
      continue;
    if (!Lost)
      Lost.emplace(F.Flow.Graph);
    const std::optional<NodeId> Overwrite = Lost->of(Stored->At);
    if (!Overwrite && Lost->isEverRead(Stored->At))
      continue;
    Match Found = {.Culprit = Call,
                   .Subject = Info.Name,
                   .Lib = Info.Status,
                   .Judged = Call,
                   .Related = Stored->Statement,
                   .Variable = Stored->Variable,
                   .Level = levelOfLoss(F, {Call, Info}),
                   .Cause = inOwnMacro(F.U, Stored->Variable->getLocation())};
    Found.Message = llvm::formatv(
        "the status of '{0}' is stored in '{1}' and {2}, so a failure goes "
        "unnoticed; check it first",
        Info.Name.str(), Stored->Variable->getName(),
        Overwrite ? "can be overwritten before it is read" : "never read");
    if (Overwrite)
      Found.Notes = {{F.Flow.Graph.Nodes[*Overwrite].Loc,
                      *Overwrite == Stored->At
                          ? "the next iteration overwrites it here"
                          : "it is overwritten here",
                      Note::StepAfter}};
    if (const std::optional<Note> Remark = noteOnAssert(F, *Stored))
      Found.Notes.push_back(*Remark);
    F.report(std::move(Found));
  }
}

/// Dismisses a runtime call whose failure the next last-error check reports.
static Judge judgeUnreadStatuses(ProjectFlow &Project) {
  return [&Project](FindingKind, NodeRef Call, Finding &Found) {
    // In a handler, that is a clear like a bare call.
    if (Project.program().node(Call).is(Trait::ResetsLastError) &&
        Project.failures().isInHandler(Call))
      return Verdict::Dismissed;
    return judgeLostStatus(Project, Call, Found);
  };
}

const CheckDefinition UnreadStatusCheck = {
    .Name = "cuda-unread-status",
    .Summary = "A stored status is overwritten or never read.",
    .Level = Severity::Warning,
    .Find = findUnreadStatuses,
    .MakeJudge = judgeUnreadStatuses};

} // namespace cudatidy
