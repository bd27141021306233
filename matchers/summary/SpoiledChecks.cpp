#include "matchers/summary/SpoiledChecks.h"
#include "matchers/ast/Expressions.h"
#include "matchers/ast/Macros.h"
#include "matchers/ast/ParsedUnit.h"
#include "matchers/base/Walk.h"
#include "matchers/summary/Liveness.h"
#include "matchers/summary/Lowering.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cudatidy {

/// A parameter that is only ever cast to void is meant to be dropped, unless
/// text that this build leaves out names it too.
static bool isIgnored(ParsedUnit &U, const Body &Source,
                      const ParmVarDecl &Parameter) {
  size_t Drops = 0;
  for (const DeclRefExpr *Use : Source.all<DeclRefExpr>())
    if (Use->getDecl() == &Parameter) {
      if (Source.useOf(Use) == ValueUse::Used)
        return false;
      ++Drops;
    }
  const FunctionDecl &Function = Source.function();
  const size_t Mentions = llvm::count_if(
      spelledTokens(U, Function.getBody()->getSourceRange()),
      [&](const Token &Tok) {
        return Parameter.getIdentifier() && nameOf(Tok) == Parameter.getName();
      });
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  return Mentions > Drops ||
         (U.Libraries.statusOf(Parameter.getType()) &&
          !Parameter.isReferenced() && !Parameter.hasAttr<UnusedAttr>() &&
          !Function.isTemplateInstantiation() &&
          !Function.isOverloadedOperator() && !(Method && Method->isVirtual()));
}

/// Whether all that the function does on the GPU is to wait and to ask.
static bool onlyLooksForErrors(ParsedUnit &U, const Body &Source) {
  return Source.mayBeWrapper() && Source.all<CUDAKernelCallExpr>().empty() &&
         !Source.function().isMain() &&
         llvm::all_of(U.statusCallsOf(Source), [](const StatusCall &Each) {
           return Each.Info.is(Trait::ReadsLastError | Trait::Describes |
                               Trait::WaitsForDevice | Trait::WaitsForArgument);
         });
}

namespace {

class OverwriteFinder {
public:
  OverwriteFinder(ParsedUnit &U, const Body &Source, Lowered &Function)
      : U(U), Source(Source), Function(Function), Graph(Function.Graph) {}

  void visit(const BinaryOperator &Store);

private:
  const Expr *valueStoredAt(NodeId Id, const VarDecl &Variable);
  bool isToBeChecked(const Expr *Value, const std::optional<Expansion> &Macro);

  ParsedUnit &U;
  const Body &Source;
  Lowered &Function;
  FlowGraph &Graph;
  std::optional<Predecessors> Before;
  std::optional<Liveness> Live;
  llvm::DenseMap<NodeId, const Expr *> Values;
};

} // namespace

const Expr *OverwriteFinder::valueStoredAt(NodeId Id, const VarDecl &Variable) {
  if (Values.empty())
    for (const BinaryOperator *Store : Source.all<BinaryOperator>())
      if (const auto At = Function.Nodes.find(Store);
          At != Function.Nodes.end() && Store->getOpcode() == BO_Assign)
        Values[At->second] = Store->getRHS();
  return Function.Nodes.lookup(&Variable) == Id ? Variable.getInit()
                                                : Values.lookup(Id);
}

/// A macro's argument, or the last error in what only checks.
bool OverwriteFinder::isToBeChecked(const Expr *Value,
                                    const std::optional<Expansion> &Macro) {
  const Expr *Bare = Value ? Value->IgnoreParenCasts() : nullptr;
  if (!Bare)
    return false;
  if (Macro && llvm::is_contained(passedTo(U, Bare->getBeginLoc()), *Macro))
    return true;
  return isa<CallExpr>(Bare) && U.Callees.of(*Bare).is(Trait::ReadsLastError) &&
         (Macro || onlyLooksForErrors(U, Source));
}

void OverwriteFinder::visit(const BinaryOperator &Store) {
  const VarDecl *Variable =
      Store.getOpcode() == BO_Assign ? variableOf(Store.getLHS()) : nullptr;
  const auto At = Function.Nodes.find(&Store);
  if (!Variable || At == Function.Nodes.end())
    return;
  Node &N = Graph.Nodes[At->second];
  if (N.Kind != Op::Assign || !Graph.Slots[N.Target].Success ||
      Graph.Slots[N.Target].Escapes || N.Value.Of == N.Target)
    return;
  std::optional<Expansion> Macro = spelledBy(U, Store.getOperatorLoc());
  if (Macro != spelledBy(U, Variable->getLocation()))
    Macro.reset();
  const bool IsGiven = isa<ParmVarDecl>(Variable) && Source.mayBeWrapper();
  if (!IsGiven && !Macro && !onlyLooksForErrors(U, Source))
    return;

  if (!Before) {
    Before.emplace(Graph);
    Live.emplace(Graph);
  }
  const auto Visit = [&](NodeId Id, auto &Way) {
    const Node &Earlier = Graph.Nodes[Id];
    if (Earlier.Target == N.Target
            ? isToBeChecked(valueStoredAt(Id, *Variable), Macro)
            : Id == 0 && IsGiven)
      Way.stop();
    if (Earlier.Target != N.Target && !Earlier.reads(N.Target))
      Way.follow((*Before)[Id]);
  };
  const SourceLocation Loc =
      U.Sources.getSpellingLoc(Store.getLHS()->getBeginLoc());
  // Where it would not be reported, each use has to be.
  if (Live->isLiveAfter(N, N.Target) &&
      walk<NodeId>((*Before)[At->second], Visit, limits::NearbyNodes)
          .wasStopped() &&
      U.Owners.isProject(Loc) && !U.Where.isSilenced(Check::FaultyCheck, Loc)) {
    N.Form = Detail::SpoilsCheck;
    N.Arguments = {Term::value(N.Target)};
  }
}

void markSpoiledChecks(ParsedUnit &U, const Body &Source, Lowered &Function) {
  if (!U.Owners.isProject(Source.function().getLocation()) ||
      Function.Graph.IsDamaged)
    return;
  for (const auto [Parameter, Holder] :
       llvm::zip(Source.function().parameters(), Function.Graph.Parameters))
    if (Holder != NoSlot && Source.mayBeWrapper())
      Function.Graph.Slots[Holder].IsIgnored = isIgnored(U, Source, *Parameter);
  if (!U.Settings.Checks.contains(Check::FaultyCheck))
    return;
  OverwriteFinder Finder(U, Source, Function);
  for (const BinaryOperator *Store : Source.all<BinaryOperator>())
    Finder.visit(*Store);
}

} // namespace cudatidy
