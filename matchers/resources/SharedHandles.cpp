#include "matchers/resources/SharedHandles.h"
#include "matchers/ast/Parameters.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/FoldingSet.h"
#include <map>

using namespace clang;

namespace cudatidy {

static bool mayStore(const CallExpr &Call, ParsedUnit &U) {
  const CallInfo Info = U.Callees.of(Call);
  const auto IsAddress = [](const Expr *Argument) {
    const auto *Unary = dyn_cast<UnaryOperator>(Argument->IgnoreParenCasts());
    return Unary && Unary->getOpcode() == UO_AddrOf;
  };
  if (isLibraryCall(Info))
    return Info.is(Trait::Creates) || llvm::any_of(Call.arguments(), IsAddress);
  // What is given the status of a release is there to check it.
  const auto IsStatus = [&](const Expr *Argument) {
    return U.Libraries.statusOf(*Argument->IgnoreParenCasts()) != nullptr;
  };
  return !Info.is(Trait::Prints) && llvm::none_of(Call.arguments(), IsStatus);
}

/// Whether S may change a handle, or which handle an expression stands for.
static bool mayStore(const Stmt *S, ParsedUnit &U) {
  if (const auto *Call = dyn_cast<CallExpr>(S))
    return mayStore(*Call, U);
  if (const auto *Binary = dyn_cast<BinaryOperator>(S))
    return Binary->isAssignmentOp() && !U.Libraries.statusOf(*Binary);
  if (const auto *Unary = dyn_cast<UnaryOperator>(S))
    return Unary->isIncrementDecrementOp();
  return isa<CXXConstructExpr, CXXDeleteExpr, AtomicExpr>(S);
}

/// At each call, the value's Origin is the latest thing that may have stored.
/// Its state is Unset if nothing has.
static Trace traceStores(ParsedUnit &U, Blocks &Graph) {
  std::vector<TraceStep> Steps = {
      {{&Graph.graph().getEntry(), 0}, nullptr, Value{Value::Unset}}};
  for (const CFGBlock *Block : Graph.inOrder())
    for (const auto [Index, Element] : llvm::enumerate(*Block)) {
      const std::optional<CFGStmt> Statement = Element.getAs<CFGStmt>();
      const Stmt *S = Statement ? Statement->getStmt() : nullptr;
      const Position At = {Block, unsigned(Index)};
      if (!S)
        Steps.push_back({At, nullptr, Value()});
      else if (mayStore(S, U))
        Steps.push_back({At, S, Value{Value::Filled, cast<Expr>(S)}});
      else if (isa<CallExpr>(S))
        Steps.push_back({At, S});
    }
  return {Graph, Steps, nullptr};
}

static Trace traceReleases(ParsedUnit &U, Blocks &Graph,
                           ArrayRef<HandleArgument> Alike) {
  std::vector<TraceStep> Steps = {{{&Graph.graph().getEntry(), 0}, nullptr}};
  bool IsReleased = false;
  for (const auto &[Call, Handle] : Alike)
    if (const std::optional<Position> At = Graph.positionOf(Call)) {
      Steps.push_back({*At, Call});
      if (U.Callees.of(*Call).is(Trait::Releases) &&
          Handle == Call->getArg(0)) {
        Steps.back().Sets = Value{Value::Released, Call};
        IsReleased = true;
      }
    }
  return IsReleased && Alike.size() > 1 ? Trace(Graph, Steps, nullptr)
                                        : Trace();
}

llvm::DenseMap<const Expr *, const Expr *>
findEarlierReleases(ParsedUnit &U, Blocks &Graph,
                    ArrayRef<HandleArgument> Arguments) {
  llvm::DenseMap<const Expr *, const Expr *> Found;
  if (Arguments.empty())
    return Found;
  std::map<llvm::FoldingSetNodeID, size_t> Indices;
  std::vector<std::vector<HandleArgument>> Groups;
  for (const HandleArgument &Argument : Arguments) {
    llvm::FoldingSetNodeID Spelling;
    Argument.second->IgnoreParenCasts()->Profile(Spelling, U.Context,
                                                 /*Canonical=*/true);
    const auto [Entry, IsNew] = Indices.try_emplace(Spelling, Groups.size());
    if (IsNew)
      Groups.emplace_back();
    Groups[Entry->second].push_back(Argument);
  }

  const Trace Stores = traceStores(U, Graph);
  for (const std::vector<HandleArgument> &Alike : Groups) {
    const Trace Releases = traceReleases(U, Graph, Alike);
    for (const auto &[Call, Handle] : Alike) {
      const Value Held = Releases.before(Call);
      const Value Latest = Stores.before(Call);
      if (Held.Is == Value::Released && !Held.HasRivals &&
          Latest.Is != Value::Unknown && Latest == Stores.before(Held.Origin))
        Found[Handle] = Held.Origin;
    }
  }
  return Found;
}

} // namespace cudatidy
