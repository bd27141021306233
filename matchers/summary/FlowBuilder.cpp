#include "matchers/summary/FlowBuilder.h"
#include "matchers/ast/Macros.h"
#include "matchers/ast/Names.h"
#include "matchers/base/Walk.h"
#include "matchers/summary/Folding.h"
#include "matchers/summary/References.h"
#include "matchers/summary/SpoiledChecks.h"
#include "matchers/summary/StandIns.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cudatidy {

FlowBuilder::FlowBuilder(ParsedUnit &U) : U(U) {
  Origins = findOrigins(*this);
  llvm::append_range(Flow.Origins, llvm::make_second_range(Origins));
  Flow.MainFile = U.Where.pathOf(U.Sources.getMainFileID());
  requestRelevant();
  addReferencesOfUnit(*this);
}

/// Whether the function runs only on the device.
static bool isDeviceOnly(const Body &Source) {
  return Source.runsOnDevice() && !Source.function().hasAttr<CUDAHostAttr>();
}

static bool isExported(const FunctionDecl &Function) {
  if (!Function.isExternallyVisible() || Function.isInlined() ||
      Function.isDependentContext())
    return false;
  return Function.getTemplateSpecializationKind() != TSK_ImplicitInstantiation;
}

/// Headers bring many functions that neither touch CUDA nor are called.
void FlowBuilder::requestRelevant() {
  llvm::DenseMap<unsigned, llvm::SmallVector<unsigned, 2>> Callers;
  llvm::SmallVector<unsigned, 32> Touching;
  for (unsigned Index = 0; Index != U.Bodies.size(); ++Index) {
    const Body &Source = U.Bodies[Index];
    const SourceLocation Loc = Source.function().getLocation();
    if (!U.Owners.isProject(Loc))
      continue;
    bool TouchesCuda = false;
    for (const Expr *E : Source.all<Expr>()) {
      const CallInfo Info = isa<CallExpr>(E) ? U.Callees.of(*E) : CallInfo();
      TouchesCuda |= isa<CUDAKernelCallExpr>(E) || Info.Status ||
                     U.Libraries.statusOf(*E) ||
                     (!isDeviceOnly(Source) && emptiedAssert(U, Source, *E));
      if (Info.Callee && !Info.IsOpaque)
        if (const std::optional<unsigned> Called =
                U.Bodies.indexOf(*Info.Callee))
          Callers[*Called].push_back(Index);
    }
    if (TouchesCuda)
      Touching.push_back(Index);
    else if (!isDeviceOnly(Source) && (U.Where.of(Loc).File == Flow.MainFile ||
                                       isExported(Source.function())))
      request(Index);
  }
  walk<unsigned, NumberSet>(llvm::reverse(Touching),
                            [&](unsigned Index, auto &Way) {
                              request(Index);
                              Way.follow(Callers.lookup(Index));
                            });
}

unsigned FlowBuilder::request(unsigned BodyIndex) {
  const auto [Entry, IsNew] =
      GraphOfBody.try_emplace(BodyIndex, Summaries.size());
  if (IsNew) {
    Summaries.emplace_back();
    Requested.push_back(BodyIndex);
  }
  return Entry->second;
}

Callee FlowBuilder::calleeFor(const FunctionDecl &Function) {
  std::optional<unsigned> Index = U.Bodies.indexOf(Function);
  // An instantiation that nothing has demanded yet is like its template.
  if (const FunctionDecl *Pattern = Function.getTemplateInstantiationPattern();
      !Index && Pattern &&
      Function.getTemplateSpecializationKind() == TSK_ImplicitInstantiation)
    Index = U.Bodies.indexOf(*Pattern);
  if (Index)
    return {.Local = request(*Index)};
  const auto [Entry, IsNew] = StandIns.try_emplace(Function.getCanonicalDecl());
  if (IsNew)
    if (std::optional<FlowGraph> Made =
            standInFor(Function, U.Callees.of(Function).Name))
      Entry->second = addGraph({std::move(*Made)});
  if (Entry->second)
    return {.Local = Entry->second};
  return {.Key = linkNameOf(Function)};
}

Symbol FlowBuilder::linkNameOf(const NamedDecl &Named) {
  Symbol &Key = LinkNames[Named.getCanonicalDecl()];
  if (Key.empty())
    Key = Symbol(linkName(Named));
  return Key;
}

Symbol FlowBuilder::holderNameOf(const ValueDecl &Holder) {
  const auto *Field = dyn_cast<FieldDecl>(&Holder);
  return Field
             ? Symbol((Field->getParent()->getName() + "::" + Field->getName())
                          .str())
             : linkNameOf(Holder);
}

static bool isVirtualCall(const CallExpr &Call) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Call.getDirectCallee());
  const auto *Member = dyn_cast<MemberExpr>(Call.getCallee()->IgnoreParens());
  return Method && Method->isVirtual() && !(Member && Member->hasQualifier());
}

std::optional<Callee> FlowBuilder::calleeOf(const Expr &E,
                                            const CallInfo &Info) {
  const auto *Call = dyn_cast<CallExpr>(&E);
  if (!Info.Callee)
    return Callee{
        Dispatch::Pointer, {}, signatureOf(Call->getCallee()->getType())};
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&E);
      Operator && Info.IsOpaque && Operator->getOperator() == OO_Call)
    if (const Symbol Signature = signatureOf(Operator->getArg(0)->getType());
        !Signature.empty())
      return Callee{Dispatch::Pointer, {}, Signature};
  if (Info.is(Trait::HandsOnLastError))
    return calleeFor(*Info.Callee);
  if (Info.Runs)
    return Callee{Dispatch::Callbacks, {}, Symbol(Info.Runs->Run)};
  if (Info.IsOpaque || Info.Callee->isDefaulted() ||
      (Info.Callee->isImplicit() && !isLambdaCallOperator(Info.Callee)))
    return std::nullopt;
  if (Call && isVirtualCall(*Call))
    return Callee{Dispatch::Virtual, {}, Symbol(linkName(*Info.Callee))};
  // A parser skips the device bodies that have nothing to do with errors.
  if (const FunctionDecl *Definition = Info.Callee->getDefinition();
      Definition && Definition->hasSkippedBody() && !Info.Status &&
      !U.Bodies.isUnread(*Definition))
    return std::nullopt;
  return calleeFor(*Info.Callee);
}

unsigned FlowBuilder::addGraph(FunctionSummary Function) {
  Summaries.push_back(std::move(Function));
  return Summaries.size() - 1;
}

std::pair<UnitFlow, std::vector<unsigned>> FlowBuilder::finish() {
  std::vector<unsigned> Indices = foldSummaries(std::move(Summaries), Flow);
  return {std::move(Flow), std::move(Indices)};
}

/// What a smart pointer calls: a function object that takes one pointer and
/// releases something.
static bool isDeleter(const FunctionDecl &Function, const FlowGraph &Graph) {
  if (Function.getOverloadedOperator() != OO_Call ||
      Function.getNumParams() != 1)
    return false;
  const QualType Parameter = Function.getParamDecl(0)->getType();
  return (Parameter->isPointerType() || Parameter->isDependentType()) &&
         llvm::any_of(Graph.Nodes,
                      [](const Node &N) { return N.is(Trait::Releases); });
}

void FlowBuilder::describe(FlowGraph &Graph, const Body &Source) {
  const FunctionDecl &Function = Source.function();
  Graph.Name = U.Callees.of(Function).Name;
  Graph.Loc = U.Where.of(Function.getLocation());
  Graph.IsMain = Function.isMain();
  Graph.IsPattern = Function.isDependentContext();
  Graph.IsNoThrow = Source.isNoThrow();
  Graph.IsDamaged = U.Damaged.anyWithin(Function.getSourceRange());
  Graph.IsForeign = !U.Owners.isProject(Function.getLocation());
  Graph.IsForC = Function.isExternC() && !Graph.IsMain;
  Graph.Destroys = isa<CXXDestructorDecl>(Function) ||
                   Function.hasAttr<DestructorAttr>() ||
                   isDeleter(Function, Graph);
  if (const PointerUses::Uses *Uses =
          !Source.runsOnDevice() && WithValues.takesData(Function)
              ? Pointers.of(Function)
              : nullptr;
      Uses && llvm::any_of(Uses->Parameters, [](PointerUse Each) {
        return Each > PointerUse::Mentions;
      }))
    Graph.Touched = Uses->Parameters;
  if (Function.getParentFunctionOrMethod() || Graph.IsMain)
    return;
  if (isExported(Function))
    Graph.Visible = FlowGraph::Exported;
  else if (Graph.Loc.File != Flow.MainFile)
    Graph.Visible = FlowGraph::InHeader;
}

void FlowBuilder::lowerAll(Visitor Visit) {
  for (; !Requested.empty(); Requested.pop_front()) {
    const Body &Source = U.Bodies[Requested.front()];
    const unsigned Index = GraphOfBody.lookup(Requested.front());
    Lowered Function = lower(Source, *this);
    describe(Function.Graph, Source);
    markSpoiledChecks(U, Source, Function);
    if (Function.Graph.Visible == FlowGraph::Exported)
      Flow.Exports.push_back({Symbol(linkName(Source.function())), Index});
    addReferences(Source, *this);
    if (U.Owners.isProject(Source.function().getLocation()))
      Visit(Source, Function, Index);
    Summaries[Index] = {std::move(Function.Graph), std::move(Function.Callees),
                        Source.function().isTemplateInstantiation()};
  }
}

} // namespace cudatidy
