// Lowers a function's body, its statements and its declarations.

#include "matchers/ast/Macros.h"
#include "matchers/kernel/lowering/RoutineBuilder.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/StmtCXX.h"
#include "clang/AST/StmtOpenMP.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudatidy::kernel {

bool isWrittenForDevice(const FunctionDecl &Function) {
  const auto *Device = Function.getAttr<CUDADeviceAttr>();
  const auto *Outer =
      isLambdaCallOperator(&Function)
          ? dyn_cast_or_null<FunctionDecl>(Function.getParentFunctionOrMethod())
          : nullptr;
  return Function.hasAttr<CUDAGlobalAttr>() ||
         (Device && !Device->isImplicit()) ||
         (Outer && isWrittenForDevice(*Outer));
}

RoutineBuilder::RoutineBuilder(CodeBuilder &Unit, const FunctionDecl &Function)
    : Unit(Unit), U(Unit.U), Function(Function),
      OnDevice(isWrittenForDevice(Function)) {
  Code.IsKernel = Function.hasAttr<CUDAGlobalAttr>();
}

/// The tree shows the host's side of `#ifdef __CUDA_ARCH__`, where the device
/// may have a barrier or a return.
void RoutineBuilder::findHiddenBranches() {
  const CharSourceRange Range =
      U.Sources.getExpansionRange(Function.getBody()->getSourceRange());
  const auto [File, Begin] = U.Sources.getDecomposedLoc(Range.getBegin());
  const unsigned End = U.Sources.getFileOffset(Range.getEnd());
  if (!U.Sources.getBufferData(File).slice(Begin, End).contains("if") ||
      !U.Sources.getBufferData(File).slice(Begin, End).contains('#'))
    return;
  for (const Outline::Directive &Line :
       U.outlineOf(File).directivesIn(Begin, End)) {
    Code.HasOtherForms |= Line.opensBranch();
    if (Hidden.isInvalid() && (Line.opensBranch() || Line.changesBranch()) &&
        Line.Operand.contains("_ARCH") && !U.PP.isMacroDefined("__CUDA_ARCH__"))
      Hidden = U.Sources.getComposedLoc(File, Line.Begin);
  }
}

std::pair<Routine, std::vector<RoutineName>> RoutineBuilder::build() {
  if (OnDevice)
    findHiddenBranches();
  if (Hidden.isValid() && !Code.IsKernel)
    return {};
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
      Method && Method->isImplicitObjectMemberFunction()) {
    addLocal(Address);
    if (isLambdaCallOperator(Method))
      Method->getParent()->getCaptureFields(Captures, CapturedThis);
  }
  for (const ParmVarDecl *Parameter : Function.parameters())
    Locals[Parameter] =
        addLocal(typeOf(Parameter->getType()), Parameter->getName());
  Code.Parameters = Code.Locals.size();
  Ids Steps;
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function))
    lowerInitialisers(*Constructor, Steps);
  Steps.push_back(lower(Function.getBody()));
  if (emitSequence(Steps) != Code.body() || IsUnreadable)
    return {};
  return {std::move(Code), std::move(Callees)};
}

void RoutineBuilder::lowerInitialisers(const CXXConstructorDecl &Constructor,
                                       Ids &Steps) {
  const CXXRecordDecl *Class = Constructor.getParent();
  IsUnreadable |= Class->isInvalidDecl();
  for (const CXXCtorInitializer *Each : Constructor.inits()) {
    const Expr *Initial = Each->getInit();
    if (IsUnreadable || !Initial || Each->isIndirectMemberInitializer() ||
        (Each->isBaseInitializer() && Each->isBaseVirtual()))
      continue;
    const auto Part = [&] {
      if (Each->isMemberInitializer())
        return lowerField(lowerThis(), *Each->getMember());
      return emitOffset(
          lowerThis(),
          Each->isBaseInitializer()
              ? offsetOfBase(Class, Each->getBaseClass()->getAsCXXRecordDecl())
              : 0);
    };
    if (const auto *Construct = dyn_cast<CXXConstructExpr>(Initial)) {
      Steps.push_back(lowerConstruction(*Construct, Part));
    } else {
      const Id Stored = lowerExpression(Initial);
      Steps.push_back(emitStore(Part(), Stored, resultOf(Initial)));
    }
  }
}

void RoutineBuilder::lowerDeclaration(const VarDecl &Variable, Ids &Steps) {
  IsUnreadable |= Variable.isInvalidDecl();
  if (IsUnreadable || !Variable.hasLocalStorage() || sharedSpaceOf(Variable))
    return;
  // Destructors are not run, and one might wait.
  if (const CXXRecordDecl *Class = Variable.getType()->getAsCXXRecordDecl();
      OnDevice && Class && Class->hasDefinition() &&
      Class->hasUserDeclaredDestructor() && !Class->hasTrivialDestructor() &&
      !U.Owners.isOpaque(Class->getLocation()))
    IsUnreadable = true;
  const unsigned Local = Locals[&Variable] =
      addLocal(typeOf(Variable.getType()), Variable.getName());
  Ids Initial;
  if (const Expr *Value = Variable.getInit()) {
    markWidening(Value, Variable.getType());
    Initial.push_back(lowerExpression(Value));
  }
  Steps.push_back(emit(Opcode::Declare, Address, Initial, Local));
  if (const auto *Whole = dyn_cast<DecompositionDecl>(&Variable))
    for (const BindingDecl *Part : Whole->flat_bindings())
      if (const VarDecl *Holder = Part->getHoldingVar())
        lowerDeclaration(*Holder, Steps);
}

/// A new statement goes at the end of the line that has Previous, the token
/// before S, so that S keeps its comments.
InstructionId RoutineBuilder::markStatement(Id Made, const Stmt &S,
                                            SourceLocation Previous) {
  const SourceLocation Begin = U.Sources.getExpansionLoc(S.getBeginLoc());
  Previous = U.Sources.getExpansionRange(Previous).getEnd();
  const auto [File, Offset] = U.Sources.getDecomposedLoc(Begin);
  const auto [PreviousFile, PreviousOffset] =
      U.Sources.getDecomposedLoc(Previous);
  if (File != PreviousFile || PreviousOffset >= Offset ||
      !U.Owners.isProject(Begin))
    return Made;
  const StringRef Text = U.Sources.getBufferData(File);
  const StringRef Between = Text.slice(PreviousOffset, Offset);
  const StringRef RestOfLine =
      Between.take_until([](char C) { return C == '\r' || C == '\n'; });
  CodeSite Site = {{U.Where.pathOf(File), Offset}};
  if (RestOfLine.size() != Between.size() && !RestOfLine.contains("/*") &&
      !RestOfLine.ends_with("\\")) {
    Site.Loc.Offset = PreviousOffset + RestOfLine.size();
    // A pragma before a loop may stand in the first column.
    const auto *Marked = dyn_cast<AttributedStmt>(&S);
    const unsigned Start =
        Marked ? U.Sources.getFileOffset(U.Sources.getExpansionLoc(
                     Marked->getSubStmt()->getBeginLoc()))
               : Offset;
    const StringRef Indent =
        Text.take_front(Start).rsplit('\n').second.take_while(
            [](char C) { return C == ' ' || C == '\t'; });
    Site.Text = Symbol(
        ((Text[Site.Loc.Offset] == '\r' ? "\r\n" : "\n") + Indent).str());
  } else if (isa<AttributedStmt>(S)) {
    return Made;
  }
  Made = emit(Opcode::Statement, {}, Made);
  Code.Instructions[Made].Site = Code.Sites.size();
  Code.Sites.push_back(std::move(Site));
  return Made;
}

/// What a macro that does nothing here may do in another configuration.
std::optional<InstructionId> RoutineBuilder::hiddenEffectOf(const Stmt &S) {
  const auto *Empty = dyn_cast<NullStmt>(&S);
  if (OnDevice && Empty && Empty->hasLeadingEmptyMacro())
    return emitCall(Intrinsic::MayWait, {}, emitUnknown());
  const std::optional<Expansion> Macro = spelledBy(U, S.getBeginLoc());
  if (!Macro || !Macro->Definition)
    return std::nullopt;
  if (Macro->Name == "assert" && isa<Expr>(S) &&
      !cast<Expr>(S).HasSideEffects(U.Context) &&
      U.Where.textOf(Macro->Use).find_first_of("%&") != StringRef::npos)
    return emit(Opcode::LostAssertion, {});
  if (OnDevice &&
      llvm::any_of(otherDefinitions(U, Macro->Definition->getDefinitionLoc()),
                   [](StringRef Text) {
                     return Text.contains("sync") || Text.contains("bar");
                   }) &&
      !U.Where
           .textOf({Macro->Definition->getDefinitionLoc(),
                    Macro->Definition->getDefinitionEndLoc()})
           .contains("sync"))
    return emitCall(Intrinsic::MayWait, {}, emitUnknown());
  return std::nullopt;
}

InstructionId RoutineBuilder::lowerBlock(const CompoundStmt &Block) {
  Ids Steps;
  SourceLocation Previous = Block.getLBracLoc();
  const auto IsHiddenAt = [&](SourceLocation Loc) {
    return Hidden.isValid() &&
           Hidden < U.Sources.getExpansionRange(Loc).getEnd();
  };
  for (const Stmt *S : Block.body()) {
    if (IsHiddenAt(S->getEndLoc()))
      break;
    if (const std::optional<Id> Effect = hiddenEffectOf(*S))
      Steps.push_back(*Effect);
    const Id Made = lower(S);
    Steps.push_back(Code.IsKernel && Block.getLBracLoc().isFileID()
                        ? markStatement(Made, *S, Previous)
                        : Made);
    Previous = S->getEndLoc();
  }
  if (IsHiddenAt(Block.getRBracLoc()))
    Steps.push_back(emit(Opcode::Vanish, {}));
  return emitSequence(Steps);
}

InstructionId RoutineBuilder::lowerIf(const IfStmt &If) {
  Ids Steps;
  for (const Stmt *Before :
       {If.getInit(),
        static_cast<const Stmt *>(If.getConditionVariableDeclStmt())})
    if (Before)
      Steps.push_back(lower(Before));
  if (If.isConsteval()) {
    Steps.push_back(
        lower(If.isNegatedConsteval() ? If.getThen() : If.getElse()));
  } else if (const std::optional<const Stmt *> Kept =
                 If.getCond()->isValueDependent()
                     ? std::nullopt
                     : If.getNondiscardedCase(U.Context)) {
    Code.HasOtherForms = true;
    Steps.push_back(lower(*Kept));
  } else {
    Steps.push_back(emit(
        Opcode::If, {},
        {lowerValue(If.getCond()), lower(If.getThen()), lower(If.getElse())}));
  }
  return emitSequence(Steps);
}

InstructionId RoutineBuilder::lowerLoop(ArrayRef<const Stmt *> Before,
                                        const Stmt *Variable,
                                        const Expr *Condition,
                                        ArrayRef<const Stmt *> Body,
                                        const Stmt *Step, bool BodyComesFirst) {
  const auto LowerAll = [&](ArrayRef<const Stmt *> All) {
    Ids Steps;
    for (const Stmt *S : All)
      if (S)
        Steps.push_back(lower(S));
    return Steps;
  };
  Ids Steps = LowerAll(Before);
  Ids Test = LowerAll(Variable);
  // A loop that only tests is waiting for another thread.
  if (const auto *Block = dyn_cast<CompoundStmt>(Body.back());
      OnDevice && !Step && !BodyComesFirst &&
      (Block ? Block->body_empty() : isa<NullStmt>(Body.back())))
    Test.push_back(emitCall(Intrinsic::MayWait, {}, emitUnknown()));
  Test.push_back(Condition ? lowerValue(Condition) : emitConstant(1, Truth));
  Steps.push_back(
      emit(Opcode::Loop, {},
           {emitSequence(Test), emitSequence(LowerAll(Body)), lower(Step)},
           BodyComesFirst));
  return emitSequence(Steps);
}

InstructionId RoutineBuilder::lowerSwitch(const SwitchStmt &Switch) {
  const Id Before = emitSequence(
      {lower(Switch.getInit()), lower(Switch.getConditionVariableDeclStmt())});
  Ids Parts = {lowerValue(Switch.getCond())};
  const Stmt *Lone = Switch.getBody();
  const auto *Block = dyn_cast<CompoundStmt>(Lone);
  for (const Stmt *S :
       Block ? ArrayRef<const Stmt *>(Block->body_begin(), Block->size())
             : ArrayRef(Lone)) {
    for (; isa<SwitchCase>(S); S = cast<SwitchCase>(S)->getSubStmt()) {
      const auto *Case = dyn_cast<CaseStmt>(S);
      const std::optional<int64_t> Value =
          Case && !Case->getRHS() ? constantOf(Case->getLHS(), U.Context)
                                  : std::nullopt;
      IsUnreadable |= Case && !Value;
      Parts.push_back(emit(Case ? Opcode::Case : Opcode::Default, {}, {},
                           Value.value_or(0)));
    }
    Parts.push_back(lower(S));
  }
  return emitSequence({Before, emit(Opcode::Switch, {}, Parts)});
}

InstructionId RoutineBuilder::lowerAssembly(const GCCAsmStmt &Assembly) {
  const std::string Text = Assembly.getAsmString();
  const auto Has = [&](StringRef Word) {
    return StringRef(Text).contains(Word);
  };
  if (Has("exit") || Has("trap"))
    return emit(Opcode::Vanish, {});
  Ids Operands = {emitUnknown()};
  for (const Expr *Input : Assembly.inputs())
    Operands.push_back(lowerExpression(Input));
  for (const Expr *Output : Assembly.outputs())
    Operands.push_back(lowerArgument(Output, /*MayBeWritten=*/true));
  return emitCall(Has("bar")    ? Intrinsic::MayWait
                  : Has("sync") ? Intrinsic::WarpCollective
                                : Intrinsic::Harmless,
                  {}, Operands);
}

InstructionId RoutineBuilder::lower(const Stmt *S) {
  const llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  IsUnreadable |= Depth > limits::SyntaxDepth;
  if (!S || IsUnreadable || isa<NullStmt>(S))
    return emitNothing();
  if (const auto *E = dyn_cast<Expr>(S))
    return lowerExpression(E);
  if (const auto *Block = dyn_cast<CompoundStmt>(S))
    return lowerBlock(*Block);
  if (const auto *Declarations = dyn_cast<DeclStmt>(S)) {
    Ids Steps;
    for (const Decl *D : Declarations->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(D))
        lowerDeclaration(*Variable, Steps);
    return emitSequence(Steps);
  }
  if (const auto *If = dyn_cast<IfStmt>(S))
    return lowerIf(*If);
  if (const auto *For = dyn_cast<ForStmt>(S))
    return lowerLoop(For->getInit(), For->getConditionVariableDeclStmt(),
                     For->getCond(), For->getBody(), For->getInc());
  if (const auto *Each = dyn_cast<CXXForRangeStmt>(S))
    return lowerLoop({Each->getInit(), Each->getRangeStmt(),
                      Each->getBeginStmt(), Each->getEndStmt()},
                     nullptr, Each->getCond(),
                     {Each->getLoopVarStmt(), Each->getBody()}, Each->getInc());
  if (const auto *While = dyn_cast<WhileStmt>(S))
    return lowerLoop({}, While->getConditionVariableDeclStmt(),
                     While->getCond(), While->getBody(), nullptr);
  if (const auto *Do = dyn_cast<DoStmt>(S))
    return lowerLoop({}, nullptr, Do->getCond(), Do->getBody(), nullptr,
                     /*BodyComesFirst=*/true);
  if (const auto *Switch = dyn_cast<SwitchStmt>(S))
    return lowerSwitch(*Switch);
  if (const auto *Return = dyn_cast<ReturnStmt>(S)) {
    if (!Return->getRetValue())
      return emit(Opcode::Return, {});
    markWidening(Return->getRetValue(), Function.getReturnType());
    return emit(Opcode::Return, {}, lowerExpression(Return->getRetValue()));
  }
  if (isa<BreakStmt, ContinueStmt>(S))
    return emit(isa<BreakStmt>(S) ? Opcode::Break : Opcode::Continue, {});
  if (const auto *Attributed = dyn_cast<AttributedStmt>(S))
    return lower(Attributed->getSubStmt());
  if (const auto *Label = dyn_cast<LabelStmt>(S))
    return lower(Label->getSubStmt());
  if (const auto *Try = dyn_cast<CXXTryStmt>(S))
    return lower(Try->getTryBlock());
  if (const auto *Assembly = dyn_cast<GCCAsmStmt>(S))
    return lowerAssembly(*Assembly);
  if (const auto *Parallel = dyn_cast<OMPExecutableDirective>(S))
    return lower(Parallel->hasAssociatedStmt() ? Parallel->getRawStmt()
                                               : nullptr);
  // A label inside another statement.
  IsUnreadable |= isa<SwitchCase>(S);
  return emit(Opcode::Vanish, {});
}

} // namespace cudatidy::kernel
