// Lowers calls, constructions and launches. A library's function becomes the
// instructions that say what it does, where there are such.

#include "matchers/ast/Names.h"
#include "matchers/kernel/lowering/RoutineBuilder.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace cudatidy::kernel {

InstructionId RoutineBuilder::lowerFunction(const FunctionDecl &Callee) {
  if (Unit.meaningOf(Callee) != Intrinsic::None &&
      !Callee.hasAttr<CUDAGlobalAttr>())
    return emitConstant(static_cast<uint32_t>(
        llvm::xxh3_64bits(U.Callees.of(Callee).Name.str())));
  Callees.push_back(Unit.nameOf(Callee));
  return emit(Opcode::Function, Address, {}, Callees.size() - 1);
}

InstructionId RoutineBuilder::lowerArgument(const Expr *E, bool MayBeWritten) {
  const Id Made = lowerExpression(E);
  if (!MayBeWritten || Code[Made].Type != Address ||
      isa<MaterializeTemporaryExpr>(E))
    return Made;
  const Expr *Bare = E->IgnoreParenCasts();
  const auto *Taken = dyn_cast<UnaryOperator>(Bare);
  const Expr *Object = E->isGLValue() ? E
                       : Taken && Taken->getOpcode() == UO_AddrOf
                           ? Taken->getSubExpr()
                           : nullptr;
  return emit(Opcode::Escape, Address, Made,
              Object && !isa<ArraySubscriptExpr>(Object)
                  ? typeOf(Object->getType()).Size
                  : 0);
}

RoutineBuilder::Ids
RoutineBuilder::lowerArguments(const FunctionDecl *Callee,
                               ArrayRef<const Expr *> Arguments,
                               bool MayWrite) {
  Ids Made;
  for (const auto [Index, Argument] : llvm::enumerate(Arguments)) {
    const QualType Pointee = (Callee && Index < Callee->getNumParams()
                                  ? Callee->getParamDecl(Index)->getType()
                                  : Argument->getType())
                                 ->getPointeeType();
    Made.push_back(lowerArgument(
        Argument,
        MayWrite &&
            (Pointee.isNull() ? !Callee : !Pointee.isConstQualified())));
  }
  return Made;
}

InstructionId RoutineBuilder::emitCoordinate(Coordinate Of, unsigned Axis) {
  const Id Made = emit(Opcode::Coordinate, Word, {}, Axis);
  Code.Instructions[Made].Detail = static_cast<uint8_t>(Of);
  return Made;
}

InstructionId RoutineBuilder::emitTriple(ValueType Type, ArrayRef<Id> Parts) {
  return emitRecord(Type, [&](unsigned Local, Ids &Steps) {
    for (const auto [Index, Part] : llvm::enumerate(Parts))
      Steps.push_back(emitStore(emitOffset(emitLocal(Local), Index * Word.Size),
                                Part, Word));
  });
}

/// Clang's `threadIdx.x` is a call of a method of a class of its own.
std::optional<InstructionId>
RoutineBuilder::lowerCoordinate(const FunctionDecl &Callee) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Callee);
  StringRef Class = Method ? Method->getParent()->getName() : "";
  if (!Class.consume_front("__cuda_builtin_"))
    return std::nullopt;
  static constexpr StringRef Classes[] = {"threadIdx_t", "blockIdx_t",
                                          "blockDim_t", "gridDim_t"};
  const auto *Found = llvm::find(Classes, Class);
  if (Found == std::end(Classes))
    return std::nullopt;
  const auto Of = static_cast<Coordinate>(Found - Classes);
  if (Callee.getIdentifier())
    return emitCoordinate(Of, (Callee.getName().back() - 'x') % 3);
  return emitTriple(
      typeOf(Callee.getReturnType()),
      {emitCoordinate(Of, 0), emitCoordinate(Of, 1), emitCoordinate(Of, 2)});
}

std::optional<InstructionId>
RoutineBuilder::lowerArithmeticCall(Intrinsic Is, const CallExpr &Call) {
  const ValueType Type = typeOf(Call.getType());
  const auto Operand = [&](unsigned Index) {
    return emitConvert(lowerValue(Call.getArg(Index)), Type);
  };
  const auto Pair = [&](Operator Op) -> std::optional<Id> {
    if (Call.getNumArgs() != 2 || Type.Is >= ValueType::Pointer)
      return std::nullopt;
    const Id Left = Operand(0);
    const Id Made = emitBinary(Op, Type, Left, Operand(1));
    return Call.isGLValue() ? emitTemporary(Made) : Made;
  };
  switch (Is) {
  case Intrinsic::Multiply:
    return Pair(Operator::Multiply);
  case Intrinsic::Minimum:
    return Pair(Operator::Minimum);
  case Intrinsic::Maximum:
    return Pair(Operator::Maximum);
  case Intrinsic::Triple:
    return emitTriple(
        Type, lowerArguments(nullptr, argumentsOf(&Call), /*MayWrite=*/false));
  case Intrinsic::Assumes:
    return emit(
        Opcode::If, {},
        {lowerValue(Call.getArg(0)), emitNothing(), emit(Opcode::Abort, {})});
  default:
    return std::nullopt;
  }
}

/// The threads of the tile that Group is, or zero.
static int64_t tileSizeOf(const CXXRecordDecl &Group) {
  const auto *Tile = dyn_cast<ClassTemplateSpecializationDecl>(&Group);
  return Tile && Group.getName() == "thread_block_tile" &&
                 Tile->getTemplateArgs()[0].getKind() ==
                     TemplateArgument::Integral
             ? Tile->getTemplateArgs()[0].getAsIntegral().getExtValue()
             : 0;
}

static bool isTileOfTile(const CXXRecordDecl &Tile) {
  const TemplateArgumentList &Arguments =
      cast<ClassTemplateSpecializationDecl>(Tile).getTemplateArgs();
  const CXXRecordDecl *Parent =
      Arguments.size() > 1 ? Arguments[1].getAsType()->getAsCXXRecordDecl()
                           : nullptr;
  return Parent && tileSizeOf(*Parent) != 0;
}

std::optional<InstructionId>
RoutineBuilder::lowerGroupCall(Intrinsic Is, const CallExpr &Call,
                               const Expr *Group) {
  if (!Group && Call.getNumArgs() != 0)
    Group = Call.getArg(0);
  const CXXRecordDecl *Class =
      Group ? Group->IgnoreParenImpCasts()->getType()->getAsCXXRecordDecl()
            : nullptr;
  const StringRef Name = Class ? Class->getName() : "";
  const bool IsBlock = Name == "thread_block";
  const int64_t Tile = Class ? tileSizeOf(*Class) : 0;
  const bool IsInWarp =
      Name == "coalesced_group" || (Tile != 0 && Tile <= hardware::WarpThreads);
  const ValueType Type = resultOf(&Call);
  const auto Apply = [&](Operator Op, Id Left, Id Right) {
    return emitBinary(Op, Name == "grid_group" ? Type : Word, Left, Right);
  };
  const auto Rank = [&](Coordinate Index = Coordinate::ThreadIdx,
                        Coordinate Extent = Coordinate::BlockDim) {
    Id Sum = emitCoordinate(Index, 2);
    for (const unsigned Axis : {1, 0})
      Sum = Apply(Operator::Add,
                  Apply(Operator::Multiply, Sum, emitCoordinate(Extent, Axis)),
                  emitCoordinate(Index, Axis));
    return Sum;
  };
  const auto Volume = [&](Coordinate Of) {
    return Apply(
        Operator::Multiply,
        Apply(Operator::Multiply, emitCoordinate(Of, 0), emitCoordinate(Of, 1)),
        emitCoordinate(Of, 2));
  };
  if (Name == "grid_group" && Is == Intrinsic::GroupRank)
    return Apply(Operator::Add,
                 Apply(Operator::Multiply,
                       Rank(Coordinate::BlockIdx, Coordinate::GridDim),
                       Volume(Coordinate::BlockDim)),
                 Rank());
  if (Name == "grid_group" && Is == Intrinsic::GroupSize)
    return Apply(Operator::Multiply, Volume(Coordinate::GridDim),
                 Volume(Coordinate::BlockDim));
  const auto All = [&](Coordinate Of) {
    return emitTriple(Type, {emitCoordinate(Of, 0), emitCoordinate(Of, 1),
                             emitCoordinate(Of, 2)});
  };
  switch (Is) {
  case Intrinsic::GroupSync:
    return withSite(emitCall(IsBlock    ? Intrinsic::Barrier
                             : IsInWarp ? Intrinsic::WarpCollective
                                        : Intrinsic::MayWait,
                             Type, emitUnknown()),
                    Call.getExprLoc());
  case Intrinsic::GroupRank:
    return IsBlock ? Rank()
           : Tile  ? Apply(Operator::Remainder, Rank(), emitConstant(Tile))
                   : emitUnknown(Type);
  case Intrinsic::GroupSize:
    return IsBlock ? Volume(Coordinate::BlockDim)
           : Tile  ? emitConstant(Tile, Type)
                   : emitUnknown(Type);
  case Intrinsic::TileRank:
    return Tile && !isTileOfTile(*Class)
               ? Apply(Operator::Divide, Rank(), emitConstant(Tile))
               : emitUnknown(Type);
  case Intrinsic::ThreadIndex:
    return All(Coordinate::ThreadIdx);
  case Intrinsic::BlockIndex:
    return All(Coordinate::BlockIdx);
  case Intrinsic::BlockExtent:
    return All(Coordinate::BlockDim);
  default:
    return std::nullopt;
  }
}

static bool isNumberClass(QualType Type) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  return Class && matchesAny(numberClasses(), Class->getName());
}

/// An operator of `half` and its like, which reads its operands and may write
/// the first.
std::optional<InstructionId>
RoutineBuilder::lowerNumberCall(const CallExpr &Call, const Expr *Object) {
  llvm::SmallVector<const Expr *, 3> Operands(argumentsOf(&Call));
  if (Object)
    Operands.insert(Operands.begin(), Object);
  if (Operands.empty() || Call.getDirectCallee()->getIdentifier() ||
      !isNumberClass(Operands.front()->getType()) || Operands.size() > 2)
    return std::nullopt;
  const ValueType Type = typeOf(Call.getType());
  const auto *Written = dyn_cast<CXXOperatorCallExpr>(&Call);
  if (Written && Written->getOperator() == OO_Equal) {
    const Id Stored = lowerValue(Operands.back());
    return emitStore(lowerExpression(Operands.front()), Stored, Type,
                     Operands.front());
  }
  if (Written && Written->isAssignmentOp())
    return lowerUpdate(*Operands.front(), /*YieldsOld=*/false, [&](Id Old) {
      return emit(Opcode::Unknown, Type, {Old, lowerValue(Operands.back())});
    });
  Ids Values;
  for (const Expr *Operand : Operands)
    Values.push_back(lowerValue(Operand));
  return emit(Opcode::Unknown, resultOf(&Call), Values);
}

InstructionId RoutineBuilder::lowerLaunch(const CUDAKernelCallExpr &Launch) {
  const CallExpr *Config = Launch.getConfig();
  if (OnDevice || !Config || Config->getNumArgs() < 3)
    return emitUnknown();
  const FunctionDecl *Kernel = Launch.getDirectCallee();
  Ids Operands = {Kernel ? lowerFunction(*Kernel)
                         : lowerValue(Launch.getCallee())};
  const SourceLocation Loc =
      Launch.getCallee()->IgnoreParenImpCasts()->getExprLoc();
  if (Kernel)
    withSite(Operands.front(), Loc);
  for (unsigned Index = 0; Index != 3; ++Index)
    Operands.push_back(lowerValue(Config->getArg(Index)));
  for (const Expr *Argument : Launch.arguments())
    Operands.push_back(lowerExpression(Argument));
  return withSite(emitCall(Intrinsic::Launch, {}, Operands), Loc);
}

/// Of the container that Method belongs to. May be null.
static QualType elementOf(const FunctionDecl &Method) {
  const auto *Class =
      dyn_cast<ClassTemplateSpecializationDecl>(Method.getParent());
  return Class &&
                 Class->getTemplateArgs()[0].getKind() == TemplateArgument::Type
             ? Class->getTemplateArgs()[0].getAsType()
             : QualType();
}

/// Makes the object at the address that Object gives, or else a value.
InstructionId
RoutineBuilder::lowerConstruction(const CXXConstructExpr &Construct,
                                  llvm::function_ref<Id()> Object) {
  const CXXConstructorDecl &Constructor = *Construct.getConstructor();
  const ValueType Type = resultOf(&Construct);
  const ArrayRef<const Expr *> Arguments = argumentsOf(&Construct);
  const Intrinsic Is = Unit.meaningOf(Constructor);
  const auto Yield = [&](Id Made) {
    return Object ? emitStore(Object(), Made, Type) : Made;
  };
  // A library's copy is as good as the original, to which nothing is added.
  if (Constructor.isCopyOrMoveConstructor() &&
      (Constructor.isTrivial() || Construct.isElidable() ||
       Constructor.isDefaulted() ||
       (Is != Intrinsic::None && Is != Intrinsic::Resizes)))
    return Yield(lowerValue(Arguments.front()));
  if (Is == Intrinsic::Triple)
    return Yield(Arguments.size() == 1
                     ? lowerValue(Arguments.front())
                     : emitTriple(Type, lowerArguments(nullptr, Arguments,
                                                       /*MayWrite=*/false)));
  if (Arguments.size() == 1 && isNumberClass(Construct.getType()))
    return Yield(emit(Opcode::Unknown, Type, lowerValue(Arguments.front())));
  if (!Object)
    return emitRecord(Type, [&](unsigned Local, Ids &Steps) {
      Steps.push_back(
          lowerConstruction(Construct, [&] { return emitLocal(Local); }));
    });
  if (Constructor.isTrivial() || Construct.getType()->isArrayType())
    return emitNothing();
  Ids Operands = {lowerFunction(Constructor),
                  emit(Opcode::Escape, Address, Object(), Type.Size)};
  llvm::append_range(
      Operands, lowerArguments(&Constructor, Arguments, /*MayWrite=*/true));
  const Id Made = emitCall(Is, {}, Operands);
  if (Is == Intrinsic::Resizes)
    Code.Instructions[Made].Number = typeOf(elementOf(Constructor)).Size;
  return Made;
}

InstructionId RoutineBuilder::lowerCall(const CallExpr &Call) {
  if (const auto *Launch = dyn_cast<CUDAKernelCallExpr>(&Call))
    return lowerLaunch(*Launch);
  const FunctionDecl *Callee = Call.getDirectCallee();
  const ValueType Type = resultOf(&Call);
  const ArrayRef<const Expr *> Arguments = argumentsOf(&Call);
  if (!Callee) {
    Ids Operands = {Call.getCallee()->hasPlaceholderType()
                        ? emitUnknown()
                        : lowerExpression(Call.getCallee())};
    llvm::append_range(Operands,
                       lowerArguments(nullptr, Arguments, /*MayWrite=*/true));
    return emitCall(Intrinsic::None, Type, Operands);
  }
  if (Callee->isNoReturn() ||
      (Callee->getIdentifier() && Callee->getName() == "__assert_fail"))
    return emit(Opcode::Abort, {});
  if (const std::optional<Id> Made = lowerCoordinate(*Callee))
    return *Made;
  const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
  const auto *Member =
      dyn_cast<MemberExpr>(Call.getCallee()->IgnoreParenImpCasts());
  const Expr *Object = Member ? Member->getBase()
                       : Arguments.size() != Call.getNumArgs() ? Call.getArg(0)
                                                               : nullptr;
  if (Method && Object && Arguments.size() == 1 &&
      (Method->isCopyAssignmentOperator() ||
       Method->isMoveAssignmentOperator()) &&
      (Method->isTrivial() || Method->isDefaulted())) {
    const Id Stored = lowerValue(Arguments.front());
    return emitStore(lowerExpression(Object), Stored,
                     typeOf(Arguments.front()->getType()), Object);
  }
  Intrinsic Is = Unit.meaningOf(*Callee);
  if (Is != Intrinsic::None) {
    if (const std::optional<Id> Made = lowerArithmeticCall(Is, Call))
      return *Made;
    if (const std::optional<Id> Made = lowerGroupCall(Is, Call, Object))
      return *Made;
    if (const std::optional<Id> Made = lowerNumberCall(Call, Object))
      return *Made;
    if (Is == Intrinsic::Identity && Arguments.size() + bool(Object) <= 2 &&
        (Object || !Arguments.empty()))
      return Call.isGLValue() ? lowerExpression(Call.getArg(0))
                              : lowerValue(Object ? Object : Call.getArg(0));
    if (Is == Intrinsic::MayWait &&
        U.Callees.of(*Callee).Name.str().starts_with("cooperative_groups::"))
      if (const Id Sync = *lowerGroupCall(Intrinsic::GroupSync, Call, Object);
          Code[Sync].detail<Intrinsic>() == Intrinsic::WarpCollective)
        Is = Intrinsic::WarpCollective;
  }

  const bool MayWrite = Is != Intrinsic::Inspects;
  Ids Operands = {Method && Method->isVirtual() &&
                          !(Member && Member->hasQualifier())
                      ? emitUnknown()
                      : lowerFunction(*Callee)};
  if (Object && Method && Method->isInstance())
    Operands.push_back(lowerArgument(Object, MayWrite && !Method->isConst()));
  llvm::append_range(Operands, lowerArguments(Callee, Arguments, MayWrite));
  const Id Made = emitCall(Is, Type, Operands);
  if (Is == Intrinsic::Resizes) {
    Code.Instructions[Made].Number = typeOf(elementOf(*Callee)).Size;
  } else if (Is >= Intrinsic::Reads && Is <= Intrinsic::Atomic &&
             Operands.size() > 1) {
    const Expr *Place = Object ? Object : Call.getArg(0);
    Code.Instructions[Made].Number =
        typeOf(Place->isGLValue() ? Place->getType()
                                  : Place->getType()->getPointeeType())
            .Size;
    return withAccessSite(Made, Place);
  }
  if (Is == Intrinsic::None || Is == Intrinsic::Barrier ||
      Is == Intrinsic::BlockCollective || Is == Intrinsic::Allocates ||
      Is >= Intrinsic::Launch)
    withSite(Made, Call.getExprLoc());
  // The way to a launch is the one on which nothing fails.
  return Type.Is == ValueType::Enumeration &&
                 U.Libraries.statusOf(Call.getType())
             ? emitSequence({Made, emitConstant(0, Type)})
             : Made;
}

} // namespace cudatidy::kernel
