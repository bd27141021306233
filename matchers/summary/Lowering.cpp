#include "matchers/summary/Lowering.h"
#include "matchers/ast/Loops.h"
#include "matchers/ast/Objects.h"
#include "matchers/summary/AccessBuilder.h"
#include "matchers/summary/FlowBuilder.h"
#include "matchers/summary/Pruning.h"
#include "matchers/summary/References.h"
#include "matchers/summary/Terms.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/AST/StmtOpenMP.h"
#include "clang/Analysis/CFG.h"

using namespace clang;

namespace cudatidy {
static bool isParallel(const Stmt *S) {
  const auto *Region = dyn_cast<OMPExecutableDirective>(S);
  return Region && isOpenMPParallelDirective(Region->getDirectiveKind());
}

namespace {

class Lowering {
public:
  Lowering(const Body &Source, FlowBuilder &Builder)
      : Source(Source), Builder(Builder), U(Builder.unit()),
        Values(U, Source.function(), Result.Graph) {
    if (!Source.isExcerpt() && Builder.followsValues(Source))
      Resources.emplace(Builder, Source);
  }

  Lowered run(const CFG &Blocks);

private:
  static NodeId headOf(const CFGBlock &Block) { return Block.getBlockID() + 1; }
  NodeId emit(Node N, const Stmt *Origin = nullptr);
  void emitCall(const Callee &Called, Node N, const Stmt *Origin = nullptr);
  void emitUnlessRead(const Expr *E, Node N);
  void emitUseOfResult(const Expr *E, Slot Holder);
  void emitEffect(Trait Traits = Trait::None);
  void emitAccesses(const Accesses &More);
  void emitHostAccesses(const Expr *E);
  /// What a member of Resources gives, or nothing if there is none.
  Accesses accesses(auto Ask, const auto &...Arguments) {
    return Resources ? std::invoke(Ask, *Resources, Arguments...) : Accesses();
  }
  void placeIn(Node &N, const Stmt *Origin) const;

  void lowerBlock(const CFGBlock &Block, const CFGBlock &Exit);
  void lowerStatement(const Stmt *S);
  void lowerDeclaration(const VarDecl &Variable);
  void lowerAssignment(const BinaryOperator &Assignment);
  void lowerLValue(const Expr *E, Slot Holder);
  void lowerCall(const Expr *E);
  void lowerDefaultArgument(const CXXDefaultArgExpr &Default);
  void lowerOpaqueCall(const Expr *E, const CallInfo &Info);
  void lowerDestructor(const CFGImplicitDtor &Element);
  void lowerBranch(const CFGBlock &Block);
  void lowerSwitch(const CFGBlock &Block, const SwitchStmt &Switch);
  void emitLoopNode(const Stmt *Loop, Node N);
  void leaveLoop(const CFGBlock &From, const CFGBlock &To, Term Condition);
  void enterLoop(const CFGBlock &From, const CFGBlock &To);
  void eraseIdleLoops();
  void assume(Term Condition, const Stmt *Test);
  void jump(const CFGBlock &To, llvm::function_ref<Term()> Carried);

  const Body &Source;
  FlowBuilder &Builder;
  ParsedUnit &U;
  Lowered Result;
  Terms Values;
  /// Only if the function follows values.
  std::optional<AccessBuilder> Resources;
  /// The node that the next one follows. Nothing follows a throw or a stop.
  std::optional<NodeId> Last;
  /// Nodes that stand only if no term was made of their expression.
  std::vector<std::pair<const Expr *, NodeId>> Provisional;
  llvm::DenseMap<const Stmt *, NodeId> Dispatchers;
  bool HasRegions = llvm::any_of(Source.statements(), isParallel);
  std::optional<Loops> Repeats;
  /// The nodes that tell whether a loop has run, by its statement.
  std::vector<std::pair<const Stmt *, NodeId>> LoopNodes;
  llvm::DenseMap<const Stmt *, Slot> FirstRounds;
};

} // namespace

/// Tells the node of the `try` blocks and OpenMP regions around it.
void Lowering::placeIn(Node &N, const Stmt *Origin) const {
  if (Dispatchers.empty() && !HasRegions)
    return;
  for (const Stmt *S = Origin; S; S = Source.parent(S)) {
    N.InCatch |= isa<CXXCatchStmt>(S);
    N.InParallel |= isParallel(S);
    const auto *Try = dyn_cast_or_null<CXXTryStmt>(Source.parent(S));
    if (Try && S == Try->getTryBlock() && !N.Unwind &&
        Dispatchers.contains(Try))
      N.Unwind = Dispatchers.lookup(Try);
  }
}

NodeId Lowering::emit(Node N, const Stmt *Origin) {
  if (Origin) {
    placeIn(N, Origin);
    const auto *E = dyn_cast<Expr>(Origin);
    N.Loc = U.Where.of(E ? E->getExprLoc() : Origin->getBeginLoc());
  }
  const bool Ends =
      N.Kind == Op::Throw || N.Kind == Op::Stop || N.Kind == Op::Return;
  const NodeId Id = Result.Graph.addNode(std::move(N));
  if (Last)
    Result.Graph.Nodes[*Last].Next.push_back(Id);
  Last = Ends ? std::nullopt : std::optional(Id);
  if (Origin)
    Result.Nodes.try_emplace(Origin, Id);
  return Id;
}

void Lowering::emitCall(const Callee &Called, Node N, const Stmt *Origin) {
  N.Kind = Op::Call;
  Result.link(N, Called);
  emit(std::move(N), Origin);
}

void Lowering::emitUnlessRead(const Expr *E, Node N) {
  Provisional.emplace_back(E, emit(std::move(N)));
}

void Lowering::emitUseOfResult(const Expr *E, Slot Holder) {
  if (Holder != NoSlot && Source.useOf(E) == ValueUse::Used)
    emitUnlessRead(E, {.Kind = Op::Use, .Value = Term::value(Holder)});
}

/// Effects tell a wrapper from a function that also does other work. A long
/// function is no wrapper, and one node at its entry says so.
void Lowering::emitEffect(Trait Traits) {
  if (!Last)
    return;
  if (Source.mayBeWrapper() && Result.Graph.Nodes[*Last].Kind != Op::Effect)
    emit({});
  Node &Effect = Result.Graph.Nodes[Source.mayBeWrapper() ? *Last : 0];
  Effect.Kind = Op::Effect;
  Effect.Traits |= Traits;
}

/// They share the last node, unless that forks or calls, or they wait.
void Lowering::emitAccesses(const Accesses &More) {
  if (More.empty() || !Last)
    return;
  if (const Node &N = Result.Graph.Nodes[*Last];
      N.Kind == Op::Call || (N.Kind == Op::Skip && N.Accesses.empty()) ||
      More.front().Kind == Access::Wait)
    emit({});
  Result.Graph.Nodes[*Last].Accesses.append(More);
}

/// They begin a node, so that what holds at the node holds for them.
void Lowering::emitHostAccesses(const Expr *E) {
  if (!Resources || !Last)
    return;
  const auto [Place, Made] = Resources->data().ofHost(E);
  for (const Access &New : Made) {
    const Node &N = Result.Graph.Nodes[*Last];
    const bool OnlyTouches = N.Kind == Op::Skip && N.Next.empty() &&
                             !N.Accesses.empty() &&
                             llvm::all_of(N.Accesses, [](const Access &Each) {
                               return Each.Kind == Access::Touch;
                             });
    if (!OnlyTouches)
      emit({}, Place);
    else if (llvm::any_of(N.Accesses, [&](const Access &Old) {
               return New.Kind == Access::Touch && Old.Of == New.Of &&
                      Old.IsWrite >= New.IsWrite && Old.Part <= New.Part;
             }))
      continue;
    Result.Graph.Nodes[*Last].Accesses.push_back(New);
    Result.Nodes.try_emplace(Place, *Last);
  }
}

static bool changesOutside(const Expr *E) {
  const Expr *Target = changedBy(E);
  const VarDecl *Variable = variableOf(Target);
  return Target && (!Variable || !Variable->hasLocalStorage() ||
                    Variable->getType()->isReferenceType());
}

void Lowering::lowerDeclaration(const VarDecl &Variable) {
  if (const Slot Holder = Values.slotOf(Variable))
    Result.Nodes[&Variable] = emit({.Kind = Op::Assign,
                                    .Target = Holder,
                                    .Value = Values.read(Variable.getInit()),
                                    .Form = Detail::Bookkeeping});
  emitAccesses(accesses(&AccessBuilder::ofDeclaration, Variable));
}

void Lowering::lowerAssignment(const BinaryOperator &Assignment) {
  // The type-dependent form of `std::ignore = call`.
  if (Source.useOf(Assignment.getRHS()) != ValueUse::Used)
    return;
  const Slot Holder = Values.slotOf(Assignment.getLHS());
  const Term Value = Values.read(Assignment.getRHS());
  if (Holder == NoSlot && Value.Kind == Relation::Unknown)
    return;
  emit({.Kind = Op::Assign,
        .Target = Holder != NoSlot ? Holder : Values.elsewhere(),
        .Value = Value},
       &Assignment);
  emitUseOfResult(&Assignment, Holder);
}

void Lowering::lowerLValue(const Expr *E, Slot Holder) {
  const Expr *Outer = Source.wrapped(E);
  const Stmt *User = Source.parent(Outer);
  const auto *Binary = dyn_cast_or_null<BinaryOperator>(User);
  const auto *Unary = dyn_cast_or_null<UnaryOperator>(User);
  const bool IsTarget =
      Binary && Binary->isAssignmentOp() && Binary->getLHS() == Outer;
  if (IsTarget && !Binary->isCompoundAssignmentOp())
    return;
  const bool IsDropped = Source.useOf(E) != ValueUse::Used;
  emitUnlessRead(E, {.Kind = IsDropped ? Op::Drop : Op::Use,
                     .Value = Term::value(Holder),
                     .Form = isa_and_nonnull<CallExpr, CXXConstructExpr>(User)
                                 ? Detail::PassedOn
                                 : Detail::None});

  const bool IsUpdated = IsTarget || (Unary && Unary->isIncrementDecrementOp());
  // A template's expressions lack the conversions that mark a plain read.
  const auto *UserValue = dyn_cast_or_null<Expr>(User);
  const bool IsUnconverted = UserValue && UserValue->isTypeDependent() &&
                             !isa<LambdaExpr>(User) &&
                             !(Unary && Unary->getOpcode() == UO_AddrOf);
  const bool IsAliased = !IsUpdated && !IsDropped && !IsUnconverted &&
                         !Values.selectsCode(User) && Outer->isLValue() &&
                         (!Outer->getType().isConstQualified() ||
                          isa_and_nonnull<LambdaExpr>(User));
  Result.Graph.Slots[Holder].Escapes |= IsAliased;
  if (IsUpdated || IsAliased)
    emitUnlessRead(
        E, {.Kind = Op::Assign, .Target = Holder, .Form = Detail::Bookkeeping});
}

void Lowering::lowerOpaqueCall(const Expr *E, const CallInfo &Info) {
  const ArrayRef<const Expr *> Arguments = argumentsOf(E);
  if (const FunctionDecl *Constructor =
          Info.is(Trait::Constructs) ? constructorRunBy(U, *E) : nullptr)
    emitCall(Builder.calleeFor(*Constructor), {.Name = Info.Name}, E);
  if (Info.is(Trait::CallsArguments)) {
    for (const Expr *Argument : Arguments)
      for (const FunctionDecl *Function : functionsIn(Argument))
        emitCall(Builder.calleeFor(*Function), {.Name = Info.Name}, E);
  } else if (Info.is(Trait::Exits) && !Arguments.empty()) {
    emit({.Kind = Op::Stop,
          .Value = Values.read(Arguments.front()),
          .Name = Info.Name},
         E);
  } else if (Info.Status || Info.is(Trait::Operates | Trait::Prints)) {
    Node N = {.Kind = Op::Api,
              .Traits = Info.Traits,
              .Target = Info.Status ? Values.temporaryOf(E) : NoSlot,
              .Name = Info.Name,
              .Form = Source.useOf(E) == ValueUse::DroppedOnPurpose
                          ? Detail::CastToVoid
                          : Detail::None};
    if (Info.is(Trait::Queries | Trait::MayBeDone) && Info.Status)
      N.Value = Term::constant(
          U.Libraries
              .valueOf(*Info.Status, Info.is(Trait::Queries)
                                         ? Info.Status->NotReady
                                         : Info.Status->AlreadyDone)
              .value_or(-1));
    N.Accesses = accesses(&AccessBuilder::ofOpaqueCall, E, Info);
    const Slot Holder = N.Target;
    emit(std::move(N), E);
    emitUseOfResult(E, Holder);
    return;
  } else if (const auto *Method = dyn_cast<CXXMethodDecl>(Info.Callee);
             isa<CallExpr>(E) && !Info.Callee->isNoReturn() &&
             !Info.is(Trait::Describes) && !Info.Callee->hasAttr<ConstAttr>() &&
             !(Method && Method->isConst())) {
    // A template of the standard library may run the project's code.
    emitEffect(Info.Callee->isTemplateInstantiation() ? Trait::ChangesDevice
                                                      : Trait::None);
  }
  emitAccesses(accesses(&AccessBuilder::ofOpaqueCall, E, Info));
}

void Lowering::lowerCall(const Expr *E) {
  const CallInfo Info = U.Callees.of(*E);
  if (const auto *Launch = dyn_cast<CUDAKernelCallExpr>(E)) {
    emit({.Kind = Op::Launch,
          .Traits = Trait::Operates | Trait::Records,
          .Name = Info.Name,
          .Accesses =
              Resources ? Resources->data().ofLaunch(*Launch) : Accesses()},
         Launch);
    return;
  }
  const bool Stops = Info.Callee && Info.Callee->isNoReturn();
  // Only a body can show that it throws and does not stop.
  if (const std::optional<Callee> Called = Stops && !Info.Callee->isDefined()
                                               ? std::nullopt
                                               : Builder.calleeOf(*E, Info)) {
    Node N = {.Target = isa<CallExpr>(E) ? Values.temporaryOf(E) : NoSlot,
              .Name = Info.Name};
    for (const Expr *Argument : argumentsOf(E))
      N.Arguments.push_back(Values.read(Argument));
    N.Accesses = accesses(&AccessBuilder::ofCall, E, Info);
    const Slot Holder = N.Target;
    emitCall(*Called, std::move(N), E);
    emitUseOfResult(E, Holder);
  } else {
    lowerOpaqueCall(E, Info);
  }
  if (Last && Stops)
    emit({.Kind = Op::Stop,
          .Value = Term::constant(1),
          .Name = Info.Name,
          .Form = Info.is(Trait::FailsAssertion) ? Detail::Assertion
                                                 : Detail::None},
         E);
}

/// As in `void check(cudaError_t = cudaGetLastError())`. The call is in no CFG.
void Lowering::lowerDefaultArgument(const CXXDefaultArgExpr &Default) {
  const auto *Call = dyn_cast<CallExpr>(Default.getExpr()->IgnoreParenCasts());
  if (const CallInfo Info = Call ? U.Callees.of(*Call) : CallInfo();
      isLibraryCall(Info))
    emit({.Kind = Op::Api,
          .Traits = Info.Traits,
          .Target = Values.temporaryOf(Call),
          .Name = Info.Name},
         &Default);
}

void Lowering::lowerDestructor(const CFGImplicitDtor &Element) {
  if (!Element.getAs<CFGAutomaticObjDtor>() &&
      !Element.getAs<CFGTemporaryDtor>() && !Element.getAs<CFGDeleteDtor>())
    return;
  if (const auto Temporary = Element.getAs<CFGTemporaryDtor>();
      Temporary && Source.isInHole(Temporary->getBindTemporaryExpr()))
    return;
  const CXXDestructorDecl *Destructor = Element.getDestructorDecl(U.Context);
  if (!Destructor || Destructor->isTrivial())
    return;
  if (!Destructor->isUserProvided() || U.Callees.of(*Destructor).IsOpaque) {
    // It may hold a guard that selects another device.
    if (Resources)
      emitAccesses({{.Kind = Access::LoseDevice}});
    if (Resources && mayWaitInDestructor(U.Context.getCanonicalTagType(
                         Destructor->getParent())))
      emitAccesses({{.Kind = Access::Wait}});
    return;
  }
  const auto Scoped = Element.getAs<CFGAutomaticObjDtor>();
  emitCall(Builder.calleeFor(*Destructor),
           {.Name = U.Callees.of(*Destructor).Name,
            .Loc = U.Where.of(Scoped ? Scoped->getVarDecl()->getLocation()
                                     : Destructor->getLocation()),
            .Accesses = Scoped ? accesses(&AccessBuilder::ofDestructor,
                                          *Scoped->getVarDecl(), *Destructor)
                               : Accesses()});
}

void Lowering::lowerStatement(const Stmt *S) {
  if (Source.isInHole(S))
    return;
  if (const auto *Declarations = dyn_cast<DeclStmt>(S)) {
    for (const Decl *D : Declarations->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(D))
        lowerDeclaration(*Variable);
    return;
  }
  if (isParallel(S))
    emit({.Kind = Op::Join}, S);
  const auto *E = dyn_cast<Expr>(S);
  if (!E || isa<CXXConstructExpr>(E))
    emitAccesses(accesses(&AccessBuilder::ofStatement, S));
  if (!E)
    return;
  if (changesOutside(E))
    emitEffect();
  const auto *Binary = dyn_cast<BinaryOperator>(E);
  if (isa<CallExpr, CXXConstructExpr>(E)) {
    emitHostAccesses(E);
    if (!Source.configuresLaunch(E))
      lowerCall(E);
  } else if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(E)) {
    lowerDefaultArgument(*Default);
  } else if (isa<CXXThrowExpr>(E)) {
    emit({.Kind = Op::Throw}, E);
  } else if (Binary && Binary->getOpcode() == BO_Assign) {
    lowerAssignment(*Binary);
  } else if (isa<ConditionalOperator>(E) || (Binary && Binary->isLogicalOp())) {
    emitUseOfResult(E, Values.temporaryOf(E));
  } else if (const Slot Holder = Values.slotOf(E)) {
    lowerLValue(E, Holder);
  }
  if (!isa<CallExpr>(E))
    emitHostAccesses(E);
  if (!isa<CXXConstructExpr>(E))
    emitAccesses(accesses(&AccessBuilder::ofStatement, S));
}

void Lowering::assume(Term Condition, const Stmt *Test) {
  if (!Condition.isComparison())
    return;
  Node N = {.Kind = Op::Assume, .Value = Condition};
  if (Condition.Kind == Relation::Equal &&
      Result.Graph.Slots[Condition.Of].Success)
    if (const std::optional<unsigned> Rare =
            U.Libraries.rareCodeOf(Condition.Number))
      N.Link = *Rare + 1;
  const NodeId Id = emit(std::move(N));
  Result.Tests[Id] = Test;
  Result.Nodes.try_emplace(Test, Id);
}

/// Where the arms of ?:, && or || meet, the edge carries the operator's value.
void Lowering::jump(const CFGBlock &To, llvm::function_ref<Term()> Carried) {
  const auto First = To.empty() ? std::nullopt : To.front().getAs<CFGStmt>();
  const auto *Joined = First ? dyn_cast<Expr>(First->getStmt()) : nullptr;
  const auto *Binary = dyn_cast_or_null<BinaryOperator>(Joined);
  const bool IsLogical = Binary && Binary->isLogicalOp();
  if ((IsLogical || isa_and_nonnull<ConditionalOperator>(Joined)) &&
      Source.useOf(Joined) == ValueUse::Used)
    if (const Slot Holder = Values.temporaryOf(Joined))
      emit({.Kind = Op::Assign,
            .Target = Holder,
            .Value = IsLogical ? Carried().truth() : Carried(),
            .Form = Detail::Bookkeeping});
  if (Last)
    Result.Graph.Nodes[*Last].Next.push_back(headOf(To));
}

void Lowering::lowerSwitch(const CFGBlock &Block, const SwitchStmt &Switch) {
  const Term Subject = Values.read(Switch.getCond());
  const NodeId Fork = emit({.Loc = U.Where.of(Switch.getBeginLoc())});
  llvm::SmallVector<int64_t, 8> Listed;
  for (const CFGBlock::AdjacentBlock &Edge : Block.succs()) {
    const CFGBlock *To = Edge.getReachableBlock();
    if (!To)
      continue;
    Last = Fork;
    const auto *Case = dyn_cast_or_null<CaseStmt>(To->getLabel());
    // The default edge comes last, and may lead to an outer switch's label.
    if (&Edge == std::prev(Block.succ_end())) {
      for (const int64_t Label : Listed)
        assume(Subject.compared(Relation::NotEqual, Label), &Switch);
      for (const int64_t Label : Listed)
        emitAccesses(accesses(&AccessBuilder::ofBranch, Switch.getCond(),
                              Relation::NotEqual, Label, *To));
    } else if (const auto Label = Case && !Case->getRHS()
                                      ? constantOf(Case->getLHS(), U.Context)
                                      : std::nullopt) {
      assume(Subject.compared(Relation::Equal, *Label), &Switch);
      emitAccesses(accesses(&AccessBuilder::ofBranch, Switch.getCond(),
                            Relation::Equal, *Label, *To));
      Listed.push_back(*Label);
    }
    enterLoop(Block, *To);
    jump(*To, [] { return Term(); });
  }
}

void Lowering::emitLoopNode(const Stmt *Loop, Node N) {
  Slot &First = FirstRounds[Loop];
  if (First == NoSlot)
    First = Result.Graph.addSlot();
  (N.Kind == Op::LeaveLoop ? N.Value.Of : N.Target) = First;
  LoopNodes.emplace_back(Loop, emit(std::move(N)));
}

/// Condition holds on the edge. A loop that polls a status is there to wait,
/// and need not run.
void Lowering::leaveLoop(const CFGBlock &From, const CFGBlock &To,
                         Term Condition) {
  const Stmt *Loop = Repeats->leftBy(From, To);
  if (!Loop || Result.Graph.Slots[Condition.Of].Success)
    return;
  if (const auto Bound = boundOf(Loop, U.Context);
      Bound && Values.slotOf(*Bound->Limit) != NoSlot)
    Condition = {Relation::AtMost, Values.slotOf(*Bound->Limit), Bound->Start};
  emitLoopNode(Loop, {.Kind = Op::LeaveLoop,
                      .Value = Term::value(NoSlot),
                      .Arguments = {Condition}});
}

void Lowering::enterLoop(const CFGBlock &From, const CFGBlock &To) {
  if (const Stmt *Loop = From.getLoopTarget())
    emitLoopNode(Loop, {.Kind = Op::RepeatLoop});
  else if (const Stmt *Loop = Repeats->startedAt(To))
    emitLoopNode(Loop, {.Kind = Op::Assign,
                        .Value = Term::constant(1),
                        .Form = Detail::Bookkeeping});
}

/// Whether a loop has run matters only if it calls something or sets a flag.
void Lowering::eraseIdleLoops() {
  if (LoopNodes.empty())
    return;
  llvm::DenseSet<const Stmt *> Busy;
  for (const Stmt *S : Source.all<Expr>()) {
    const auto Id = Result.Nodes.find(S);
    const Node *N =
        Id == Result.Nodes.end() ? nullptr : &Result.Graph.Nodes[Id->second];
    if (N && (N->Kind == Op::Call || N->is(Trait::Operates) ||
              (N->Kind == Op::Assign && N->Value.Kind == Relation::Constant)))
      while (S && Busy.insert(S).second)
        S = Source.parent(S);
  }
  for (const auto &[Loop, Id] : LoopNodes)
    if (!Busy.contains(Loop))
      erase(Result.Graph.Nodes[Id]);
}

void Lowering::lowerBranch(const CFGBlock &Block) {
  const Stmt *Terminator = Block.getTerminator().isStmtBranch()
                               ? Block.getTerminatorStmt()
                               : nullptr;
  if (const auto *Switch = dyn_cast_or_null<SwitchStmt>(Terminator))
    return lowerSwitch(Block, *Switch);
  const bool IsTry = isa_and_nonnull<CXXTryStmt>(Terminator);
  const Expr *Test = Terminator && !IsTry && Block.succ_size() == 2 &&
                             Block.getTerminatorCondition()
                         ? Block.getLastCondition()
                         : nullptr;
  const Term Condition = Values.read(Test).truth();
  const NodeId Fork = emit(
      {.Loc = Test ? U.Where.of(Test->getBeginLoc()) : Location(),
       .Form = isa_and_nonnull<ForStmt, CXXForRangeStmt, WhileStmt, DoStmt>(
                   Terminator)
                   ? Detail::LoopTest
                   : Detail::None});
  const auto Final =
      Block.empty() ? std::nullopt : Block.back().getAs<CFGStmt>();
  for (const auto [Index, Edge] : llvm::enumerate(Block.succs())) {
    const CFGBlock *To = Edge.getReachableBlock();
    // Any handler is taken to match.
    if (!To || (IsTry && !isa_and_nonnull<CXXCatchStmt>(To->getLabel())))
      continue;
    Last = Fork;
    const bool IsTrueEdge = Index == 0;
    const Term Holds = IsTrueEdge ? Condition : Condition.negated();
    leaveLoop(Block, *To, Holds);
    assume(Holds, Test);
    emitAccesses(accesses(&AccessBuilder::ofBranch, Test,
                          IsTrueEdge ? Relation::NotEqual : Relation::Equal, 0,
                          *To));
    enterLoop(Block, *To);
    if (IsTry)
      emit({.InCatch = true});
    jump(*To, [&] {
      return Test ? Term::constant(IsTrueEdge)
                  : Values.read(Final ? dyn_cast<Expr>(Final->getStmt())
                                      : nullptr);
    });
  }
}

void Lowering::lowerBlock(const CFGBlock &Block, const CFGBlock &Exit) {
  Last = headOf(Block);
  const NodeId First = Result.Graph.Nodes.size();
  if (isa_and_nonnull<LabelStmt>(Block.getLabel()))
    emit({.Kind = Op::Label});
  const ReturnStmt *Return = nullptr;
  for (const CFGElement &Element : Block) {
    if (const auto Statement = Element.getAs<CFGStmt>()) {
      lowerStatement(Statement->getStmt());
      if (const auto *Found = dyn_cast<ReturnStmt>(Statement->getStmt()))
        Return = Found;
    } else if (const auto Destructor = Element.getAs<CFGImplicitDtor>()) {
      lowerDestructor(*Destructor);
    } else if (const auto Member = Element.getAs<CFGInitializer>()) {
      emitAccesses(
          accesses(&AccessBuilder::ofInitializer, *Member->getInitializer()));
    }
  }
  if (Node &Final = Result.Graph.Nodes.back();
      Block.hasNoReturnElement() && Final.is(Detail::Assertion) &&
      Result.Graph.Nodes.size() > First) {
    const CFGBlock *After = Block.succ_begin()->getPossiblyUnreachableBlock();
    Final.Unwind = headOf(After ? *After : Exit);
  }
  if (!Last || Block.hasNoReturnElement())
    return;
  const Expr *Value = Return ? Return->getRetValue() : nullptr;
  const bool HasValue =
      Value && !Value->getType().isNull() && !Value->getType()->isVoidType();
  if (Return)
    emit({.Kind = Op::Return,
          .Value = HasValue ? Values.read(Value) : Term::constant(0),
          .Accesses = HasValue ? accesses(&AccessBuilder::ofReturn, *Return)
                               : Accesses()},
         Return);
  else if (&Block == &Exit)
    emit({.Kind = Op::Return,
          .Value = Term::constant(0),
          .Loc = U.Where.of(Source.function().getBody()->getEndLoc()),
          .Form = Detail::EndOfBody});
  else
    lowerBranch(Block);
}

Lowered Lowering::run(const CFG &Blocks) {
  Repeats.emplace(Source, Blocks);
  Result.Graph.Nodes.resize(Blocks.getNumBlockIDs() + 1);
  Result.Graph.Nodes.front().Next = {headOf(Blocks.getEntry())};
  if (Source.hole())
    Result.Graph.Parameters = {Values.temporaryOf(Source.hole())};
  else if (!Source.isExcerpt())
    for (const ParmVarDecl *Parameter : Source.function().parameters())
      Result.Graph.Parameters.push_back(Values.slotOf(*Parameter));
  for (const CFGBlock *Try : Blocks.try_blocks())
    Dispatchers[Try->getTerminatorStmt()] = headOf(*Try);
  for (const CFGBlock *Block : llvm::reverse(Blocks))
    lowerBlock(*Block, Blocks.getExit());
  for (const auto &[E, Id] : Provisional)
    if (Values.wasRead(E))
      erase(Result.Graph.Nodes[Id]);
  eraseIdleLoops();
  if (Resources)
    Resources->finish(Result.Graph);
  prune(Result, Source.mayBeWrapper());
  return std::move(Result);
}

Lowered lower(const Body &Source, FlowBuilder &Builder) {
  if (const CFG *Blocks = Source.cfg())
    return Lowering(Source, Builder).run(*Blocks);
  Lowered Empty;
  Empty.Graph.addNode(
      {.Kind = Op::Effect, .Traits = Trait::ChangesDevice, .Next = {1}});
  Empty.Graph.addNode({.Kind = Op::Return, .Form = Detail::EndOfBody});
  return Empty;
}

} // namespace cudatidy
