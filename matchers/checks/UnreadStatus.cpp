// cuda-unread-status: a status that is stored and then lost.

#include "matchers/ast/Matchers.h"
#include "matchers/base/Walk.h"
#include "matchers/checks/Definition.h"
#include "matchers/checks/Finder.h"
#include "matchers/checks/ProjectFlow.h"
#include "clang/AST/Attr.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace cudatidy {
namespace {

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
    if (N.Kind == Op::Assign && !N.is(Detail::Bookkeeping) &&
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
  const Expr *Value = F.Source.wrapped(Call);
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
  if (!N || F.Flow.Graph.Slots[N->Target].Escapes ||
      Variable->hasAttr<UnusedAttr>())
    return std::nullopt;
  return Store{Variable, User, F.Flow.Nodes.lookup(Origin)};
}

static void findUnreadStatuses(Finder &F) {
  std::optional<Overwrites> Lost;
  for (const auto &[Call, Info] : F.statusCalls()) {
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
                   .Variable = Stored->Variable};
    Found.Message = llvm::formatv(
        "the status of '{0}' is stored in '{1}' and {2}, so a failure goes "
        "unnoticed; check it first",
        Info.Name.str(), Stored->Variable->getName(),
        Overwrite ? "can be overwritten before it is read" : "never read");
    if (Overwrite)
      Found.Notes = {{F.Flow.Graph.Nodes[*Overwrite].Loc,
                      *Overwrite == Stored->At
                          ? "the next iteration overwrites it here"
                          : "it is overwritten here"}};
    F.report(std::move(Found));
  }
}

/// Dismisses a runtime call whose failure the next last-error check reports.
static Judge judgeUnreadStatuses(ProjectFlow &Project) {
  return [&Project](FindingKind, NodeRef Call, Finding &) {
    return Project.lastError(Deadline::BeforeNextOperation).isLost(Call);
  };
}

const CheckDefinition UnreadStatusCheck = {
    .Name = "cuda-unread-status",
    .Summary = "A stored status is overwritten or never read.",
    .Find = findUnreadStatuses,
    .MakeJudge = judgeUnreadStatuses};

} // namespace cudatidy
