// Lowers names, members, casts and initialisers.

#include "matchers/kernel/lowering/RoutineBuilder.h"
#include "clang/AST/Attr.h"
#include "clang/AST/RecordLayout.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudatidy::kernel {

std::optional<InstructionId> RoutineBuilder::fold(const Expr &E) {
  if (const std::optional<int64_t> Number = constantOf(&E, U.Context))
    return emitConstant(*Number, typeOf(E.getType()));
  if (llvm::APFloat Real(0.0); E.getType()->isRealFloatingType() &&
                               !E.isInstantiationDependent() &&
                               E.EvaluateAsFloat(Real, U.Context)) {
    bool Loses = false;
    Real.convert(llvm::APFloat::IEEEdouble(),
                 llvm::APFloat::rmNearestTiesToEven, &Loses);
    return emitConstant(llvm::bit_cast<int64_t>(Real.convertToDouble()),
                        typeOf(E.getType()));
  }
  return std::nullopt;
}

InstructionId RoutineBuilder::lowerUnknown(const Expr &E) {
  Ids Parts;
  for (const Stmt *Child : E.children())
    if (Child)
      Parts.push_back(lower(Child));
  return emit(Opcode::Unknown, resultOf(&E), Parts);
}

std::optional<StaticVariable::Space> sharedSpaceOf(const VarDecl &Variable) {
  if (!Variable.hasAttr<CUDASharedAttr>() &&
      llvm::none_of(Variable.specific_attrs<AnnotateAttr>(),
                    [](const AnnotateAttr *Mark) {
                      return Mark->getAnnotation() == SharedAnnotation;
                    }))
    return std::nullopt;
  return Variable.hasExternalStorage() ? StaticVariable::DynamicShared
                                       : StaticVariable::Shared;
}

InstructionId RoutineBuilder::lowerStatic(const VarDecl &Variable) {
  const StaticVariable::Space In = sharedSpaceOf(Variable).value_or(
      Variable.hasAttr<CUDADeviceAttr>() || Variable.hasAttr<CUDAConstantAttr>()
          ? StaticVariable::Device
          : StaticVariable::Host);
  const auto [Entry, IsNew] =
      Statics.try_emplace(Variable.getCanonicalDecl(), Code.Statics.size());
  const unsigned Index = Entry->second;
  if (IsNew)
    Code.Statics.push_back({Unit.keyOf(Variable), Symbol(Variable.getName()),
                            In, typeOf(Variable.getType()).Size});
  // A variable's initialiser is its value in some run, unless that is zero,
  // which mostly stands for "not set yet".
  const Expr *Initial = Variable.getAnyInitializer();
  const bool IsConstant = Variable.getType().isConstQualified();
  if (!Initial || Initial->isInstantiationDependent() ||
      In >= StaticVariable::Shared || (OnDevice && !IsConstant) ||
      Variable.getType()->isArrayType())
    return emit(Opcode::Static, Address, {}, Index);
  if (const auto *Construct =
          dyn_cast<CXXConstructExpr>(Initial->IgnoreImplicit());
      Construct && Construct->getNumArgs() != 0 &&
      !isa<CXXDefaultArgExpr>(Construct->getArg(0)) &&
      Unit.meaningOf(*Construct->getConstructor()) == Intrinsic::Triple &&
      !Variable.isLocalVarDecl() &&
      Initial->isConstantInitializer(U.Context, /*ForRef=*/false))
    return emit(Opcode::Static, Address, lowerExpression(Initial), Index);
  if (const std::optional<int64_t> Number = constantOf(Initial, U.Context);
      Number && (IsConstant || *Number > 0))
    return emit(Opcode::Static, Address,
                emitConstant(*Number, typeOf(Variable.getType())), Index);
  return emit(Opcode::Static, Address, {}, Index);
}

InstructionId RoutineBuilder::lowerField(Id Object, const FieldDecl &Field) {
  if (Field.isBitField() || Field.isInvalidDecl() ||
      Field.getParent()->isInvalidDecl() ||
      Field.getParent()->isDependentType())
    return emit(Opcode::Unknown, Address, Object);
  return emitOffset(Object, U.Context.getFieldOffset(&Field) / 8);
}

InstructionId RoutineBuilder::lowerThis() {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  if (!Method || !Method->isImplicitObjectMemberFunction())
    return emitUnknown(Address);
  const Id Object = emitLoad(emitLocal(0), Address);
  if (!CapturedThis)
    return Object;
  const Id Field = lowerField(Object, *CapturedThis);
  return CapturedThis->getType()->isPointerType() ? emitLoad(Field, Address)
                                                  : Field;
}

InstructionId RoutineBuilder::lowerName(const ValueDecl &Named, const Expr &E) {
  const auto Follow = [&](Id Place, QualType Type) {
    return Type->isReferenceType() ? emitLoad(Place, Address) : Place;
  };
  if (const auto Known = Locals.find(&Named); Known != Locals.end())
    return Follow(emitLocal(Known->second), Named.getType());
  const auto *Variable = dyn_cast<VarDecl>(&Named);
  if (Variable && (!Variable->hasLocalStorage() || sharedSpaceOf(*Variable)))
    return Follow(lowerStatic(*Variable), Named.getType());
  if (const FieldDecl *Field = Captures.lookup(&Named))
    return Follow(lowerField(emitLoad(emitLocal(0), Address), *Field),
                  Field->getType());
  if (const auto *Part = dyn_cast<BindingDecl>(&Named);
      Part && Part->getBinding())
    return lowerExpression(Part->getBinding());
  if (const auto *Callee = dyn_cast<FunctionDecl>(&Named)) {
    if (Callee->hasAttr<CUDAGlobalAttr>())
      Unit.noteAddressOf(*Callee);
    return withSite(lowerFunction(*Callee), E.getExprLoc());
  }
  return (E.isGLValue() ? std::nullopt : fold(E))
      .value_or(emitUnknown(resultOf(&E)));
}

InstructionId RoutineBuilder::lowerMember(const MemberExpr &Member) {
  const auto *Field = dyn_cast<FieldDecl>(Member.getMemberDecl());
  if (!Field)
    return lowerName(*Member.getMemberDecl(), Member);
  if (const int64_t Known = Field->getParent()->getName() == "cudaDeviceProp"
                                ? devicePropertyNamed(Field->getName())
                                : 0;
      Known && Member.isGLValue())
    return emitTemporary(emitConstant(Known, typeOf(Field->getType())));
  Id Place = lowerExpression(Member.getBase());
  if (!Member.isArrow() && !Member.getBase()->isGLValue())
    Place = emitTemporary(Place);
  Place = lowerField(Place, *Field);
  if (Field->getType()->isReferenceType())
    Place = emitLoad(Place, Address);
  return Member.isGLValue() ? Place : emitLoad(Place, resultOf(&Member));
}

InstructionId RoutineBuilder::lowerChoice(const ConditionalOperator &Choice,
                                          bool AsValue) {
  const auto Side = [&](const Expr *E) {
    return AsValue ? lowerValue(E) : lowerExpression(E);
  };
  return emit(Opcode::If,
              AsValue ? typeOf(Choice.getType()) : resultOf(&Choice),
              {lowerValue(Choice.getCond()), Side(Choice.getTrueExpr()),
               Side(Choice.getFalseExpr())});
}

InstructionId RoutineBuilder::lowerValue(const Expr *E) {
  if (!E->isGLValue() || IsUnreadable)
    return lowerExpression(E);
  const Expr *Bare = E->IgnoreParens();
  if (const auto *Cast = dyn_cast<ImplicitCastExpr>(Bare);
      Cast && Cast->getCastKind() == CK_NoOp)
    return lowerValue(Cast->getSubExpr());
  if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(Bare))
    return lowerValue(Temporary->getSubExpr());
  if (const auto *Choice = dyn_cast<ConditionalOperator>(Bare))
    return lowerChoice(*Choice, /*AsValue=*/true);
  // A local constant keeps the way in which it was worked out.
  if (const auto *Name = dyn_cast<DeclRefExpr>(Bare);
      (Name ? !Locals.contains(Name->getDecl()) : isa<MemberExpr>(Bare)) &&
      E->getType().isConstQualified())
    if (const std::optional<Id> Constant = fold(*Bare))
      return *Constant;
  return emitLoad(lowerExpression(E), typeOf(E->getType()), Bare);
}

int64_t RoutineBuilder::offsetOfBase(const CXXRecordDecl *Class,
                                     const CXXRecordDecl *Base) const {
  return U.Context.getASTRecordLayout(Class)
      .getBaseClassOffset(Base)
      .getQuantity();
}

InstructionId RoutineBuilder::lowerCast(const CastExpr &Cast) {
  const Expr *From = Cast.getSubExpr();
  switch (Cast.getCastKind()) {
  case CK_LValueToRValue:
    return lowerValue(From);
  case CK_NoOp:
  case CK_BitCast:
  case CK_LValueBitCast:
  case CK_ArrayToPointerDecay:
  case CK_FunctionToPointerDecay:
  case CK_ConstructorConversion:
  case CK_UserDefinedConversion:
  case CK_AddressSpaceConversion:
  case CK_ToVoid:
    if (isa<ExplicitCastExpr>(Cast))
      markWidening(From, Cast.getType());
    return lowerExpression(From);
  case CK_NullToPointer:
    return emitConstant(0, Address);
  case CK_IntegralCast:
  case CK_IntegralToBoolean:
  case CK_IntegralToFloating:
  case CK_IntegralToPointer:
  case CK_FloatingCast:
  case CK_FloatingToBoolean:
  case CK_FloatingToIntegral:
  case CK_PointerToBoolean:
  case CK_PointerToIntegral:
    return emitConvert(lowerExpression(From), resultOf(&Cast));
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase: {
    const CXXRecordDecl *Class =
        From->getType()->isPointerType()
            ? From->getType()->getPointeeCXXRecordDecl()
            : From->getType()->getAsCXXRecordDecl();
    int64_t Bytes = 0;
    for (const CXXBaseSpecifier *Base : Cast.path()) {
      if (Base->isVirtual() || !Class || Class->isInvalidDecl() ||
          resultOf(From) != Address)
        return lowerUnknown(Cast);
      Bytes += offsetOfBase(Class, Base->getType()->getAsCXXRecordDecl());
      Class = Base->getType()->getAsCXXRecordDecl();
    }
    return emitOffset(lowerExpression(From), Bytes);
  }
  default:
    return lowerUnknown(Cast);
  }
}

InstructionId RoutineBuilder::lowerList(const Expr &List,
                                        ArrayRef<const Expr *> Parts) {
  const ValueType Type = resultOf(&List);
  if (Type.Is != ValueType::Record)
    return Parts.empty() ? emitConstant(0, Type)
                         : lowerExpression(Parts.front());
  const RecordDecl *Class = List.getType()->getAsRecordDecl();
  const auto *Derived = dyn_cast_or_null<CXXRecordDecl>(Class);
  if (Parts.size() > limits::ObjectCells)
    return emitUnknown(Type);
  if (Type.Size == 0 || (Class && Class->isUnion()) ||
      (Derived && Derived->getNumBases() != 0))
    return lowerUnknown(List);
  return emitRecord(Type, [&](unsigned Local, Ids &Steps) {
    llvm::SmallVector<const FieldDecl *, 8> Fields;
    if (Class)
      llvm::copy_if(
          Class->fields(), std::back_inserter(Fields),
          [](const FieldDecl *Each) { return !Each->isUnnamedBitField(); });
    for (const auto [Index, Part] : llvm::enumerate(Parts)) {
      if (!Part || (Class && Index >= Fields.size()))
        continue;
      const Id Stored = lowerExpression(Part);
      Steps.push_back(emitStore(
          Class ? lowerField(emitLocal(Local), *Fields[Index])
                : emitOffset(emitLocal(Local), Index * resultOf(Part).Size),
          Stored, resultOf(Part)));
    }
  });
}

InstructionId RoutineBuilder::lowerLambda(const LambdaExpr &Lambda) {
  return emitRecord(resultOf(&Lambda), [&](unsigned Local, Ids &Steps) {
    for (const auto [Field, Initial] :
         llvm::zip(Lambda.getLambdaClass()->fields(), Lambda.capture_inits()))
      if (Initial) {
        const Id Stored = lowerExpression(Initial);
        Steps.push_back(emitStore(lowerField(emitLocal(Local), *Field), Stored,
                                  resultOf(Initial)));
      }
  });
}

/// The expression that E only wraps, or null.
static const Expr *innerOf(const Expr *E) {
  if (const auto *Parenthesised = dyn_cast<ParenExpr>(E))
    return Parenthesised->getSubExpr();
  if (const auto *Full = dyn_cast<FullExpr>(E))
    return Full->getSubExpr();
  if (const auto *Bound = dyn_cast<CXXBindTemporaryExpr>(E))
    return Bound->getSubExpr();
  if (const auto *Substituted = dyn_cast<SubstNonTypeTemplateParmExpr>(E))
    return Substituted->getReplacement();
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(E))
    return Default->getExpr();
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(E))
    return Default->getExpr();
  if (const auto *Rewritten = dyn_cast<CXXRewrittenBinaryOperator>(E))
    return Rewritten->getSemanticForm();
  if (const auto *Property = dyn_cast<PseudoObjectExpr>(E))
    return Property->getResultExpr();
  if (const auto *List = dyn_cast<InitListExpr>(E);
      List && List->isSemanticForm() && List->getNumInits() == 1 &&
      List->isTransparent())
    return List->getInit(0);
  return nullptr;
}

InstructionId RoutineBuilder::lowerExpression(const Expr *E) {
  const llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  IsUnreadable |= Depth > limits::SyntaxDepth || E->containsErrors() ||
                  E->getType().isNull();
  if (IsUnreadable)
    return emitUnknown();
  if (const auto *Cast = dyn_cast<CastExpr>(E))
    return lowerCast(*Cast);
  if (const auto *Name = dyn_cast<DeclRefExpr>(E))
    return lowerName(*Name->getDecl(), *E);
  if (const auto *Binary = dyn_cast<BinaryOperator>(E))
    return lowerBinary(*Binary);
  if (const auto *Member = dyn_cast<MemberExpr>(E))
    return lowerMember(*Member);
  if (const Expr *Inner = innerOf(E))
    return lowerExpression(Inner);
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E);
      Element && Element->getBase()->getType()->isPointerType())
    return lowerArithmetic(BO_Add, Element->getBase()->getType(),
                           lowerExpression(Element->getBase()),
                           lowerExpression(Element->getIdx()));
  if (const auto *Unary = dyn_cast<UnaryOperator>(E))
    return lowerUnary(*Unary);
  if (const auto *Call = dyn_cast<CallExpr>(E)) {
    const FunctionDecl *Callee = Call->getDirectCallee();
    if (Callee && Callee->isConstexpr() && Call->isPRValue())
      if (const std::optional<Id> Constant = fold(*E))
        return *Constant;
    return lowerCall(*Call);
  }
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(E))
    return lowerConstruction(*Construct, nullptr);
  if (const auto *Choice = dyn_cast<ConditionalOperator>(E))
    return lowerChoice(*Choice, /*AsValue=*/false);
  if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(E))
    return emitTemporary(lowerExpression(Temporary->getSubExpr()));
  if (const auto *List = dyn_cast<InitListExpr>(E))
    return lowerList(
        *E, ArrayRef<const Expr *>(List->getInits(), List->getNumInits()));
  if (const auto *Lambda = dyn_cast<LambdaExpr>(E))
    return lowerLambda(*Lambda);
  if (const auto *Block = dyn_cast<StmtExpr>(E))
    return lower(Block->getSubStmt());
  if (isa<CXXThisExpr>(E))
    return lowerThis();
  if (isa<CXXThrowExpr>(E))
    return emit(Opcode::Abort, {});
  if (const auto *New = dyn_cast<CXXNewExpr>(E);
      New && New->getNumPlacementArgs() == 0) {
    Ids Steps = {
        emitTemporary(emitCall(Intrinsic::Harmless, Address, emitUnknown()))};
    const auto Object = [&, Local = Code.Locals.size() - 1] {
      return emitLoad(emitLocal(Local), Address);
    };
    if (New->getConstructExpr() && !New->isArray())
      Steps.push_back(lowerConstruction(*New->getConstructExpr(), Object));
    Steps.push_back(Object());
    return emitSequence(Steps);
  }
  if (E->isPRValue() && (E->children().empty() ||
                         isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr>(E)))
    if (const std::optional<Id> Constant = fold(*E))
      return *Constant;
  return isa<UnaryExprOrTypeTraitExpr, CXXTypeidExpr>(E)
             ? emitUnknown(resultOf(E))
             : lowerUnknown(*E);
}

} // namespace cudatidy::kernel
