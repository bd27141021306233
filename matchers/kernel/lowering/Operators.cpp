// Lowers the built-in operators.

#include "matchers/kernel/lowering/RoutineBuilder.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace cudatidy::kernel {

static std::optional<Operator> operatorOf(BinaryOperatorKind Kind) {
  using enum Operator;
  static constexpr std::pair<BinaryOperatorKind, Operator> Pairs[] = {
      {BO_Add, Add},        {BO_Sub, Subtract},      {BO_Mul, Multiply},
      {BO_Div, Divide},     {BO_Rem, Remainder},     {BO_Shl, ShiftLeft},
      {BO_Shr, ShiftRight}, {BO_And, And},           {BO_Or, Or},
      {BO_Xor, Xor},        {BO_LT, Less},           {BO_LE, LessOrEqual},
      {BO_GT, Greater},     {BO_GE, GreaterOrEqual}, {BO_EQ, Equal},
      {BO_NE, NotEqual}};
  for (const auto &[Written, Op] : Pairs)
    if (Written == Kind)
      return Op;
  return std::nullopt;
}

InstructionId RoutineBuilder::lowerArithmetic(BinaryOperatorKind Kind,
                                              QualType Result, Id Left,
                                              Id Right) {
  if (Result->isPointerType()) {
    const int64_t Size =
        Result->isVoidPointerType() ? 1 : typeOf(Result->getPointeeType()).Size;
    if (Code[Left].Type.isInteger())
      std::swap(Left, Right);
    if (Size != 0)
      return emit(Opcode::Offset, Address, {Left, Right},
                  Kind == BO_Sub ? -Size : Size);
  } else if (const std::optional<Operator> Op = operatorOf(Kind);
             Op && (isComparison(*Op) || Code[Left].Type != Address)) {
    return emitBinary(*Op, typeOf(Result), Left, Right);
  }
  return emit(Opcode::Unknown, typeOf(Result), {Left, Right});
}

InstructionId RoutineBuilder::lowerUpdate(const Expr &Target, bool YieldsOld,
                                          llvm::function_ref<Id(Id)> Update) {
  const ValueType Type = typeOf(Target.getType());
  const Id Place = lowerExpression(&Target);
  const bool IsLocal = Code[Place].Does == Opcode::Local;
  Ids Steps;
  if (!IsLocal)
    Steps.push_back(emitTemporary(Place));
  const auto Where = [&, Local = IsLocal ? Code[Place].Number
                                         : Code[Steps.back()].Number] {
    return IsLocal ? emitLocal(Local) : emitLoad(emitLocal(Local), Address);
  };
  Id Old = emitLoad(Where(), Type, &Target);
  if (YieldsOld) {
    Steps.push_back(emitTemporary(Old));
    Old = emitLoad(emitLocal(Code[Steps.back()].Number), Type);
  }
  const int64_t Saved = YieldsOld ? Code[Steps.back()].Number : 0;
  const Id New = emitConvert(Update(Old), Type);
  Steps.push_back(emitStore(Where(), New, Type, &Target));
  if (YieldsOld)
    Steps.push_back(emitLoad(emitLocal(Saved), Type));
  return emitSequence(Steps);
}

InstructionId RoutineBuilder::lowerUnary(const UnaryOperator &Unary) {
  const Expr *Operand = Unary.getSubExpr();
  const ValueType Type = resultOf(&Unary);
  if (Unary.isIncrementDecrementOp())
    return lowerUpdate(*Operand, Unary.isPostfix(), [&](Id Old) {
      return lowerArithmetic(Unary.isIncrementOp() ? BO_Add : BO_Sub,
                             Operand->getType(), Old, emitConstant(1));
    });
  switch (Unary.getOpcode()) {
  case UO_Deref:
  case UO_AddrOf:
  case UO_Plus:
  case UO_Extension:
    return lowerExpression(Operand);
  case UO_Minus:
    return emitBinary(Operator::Subtract, Type, emitConstant(0, Type),
                      lowerExpression(Operand));
  case UO_Not:
    return emitBinary(Operator::Xor, Type, lowerExpression(Operand),
                      emitConstant(-1));
  case UO_LNot:
    return emitBinary(Operator::Equal, Type, lowerExpression(Operand),
                      emitConstant(0));
  default:
    return lowerUnknown(Unary);
  }
}

static void
addTerms(const Expr *E, int Sign,
         llvm::SmallVectorImpl<std::pair<const Expr *, int>> &Terms) {
  const auto *Sum = dyn_cast<BinaryOperator>(E->IgnoreParenCasts());
  if (!Sum || !Sum->isAdditiveOp()) {
    Terms.emplace_back(E->IgnoreParenCasts(), Sign);
    return;
  }
  addTerms(Sum->getLHS(), Sign, Terms);
  addTerms(Sum->getRHS(), Sum->getOpcode() == BO_Sub ? -Sign : Sign, Terms);
}

/// Says which count Made divides, as in `(n + b - 1) / b` and `(n - 1) / b`.
InstructionId RoutineBuilder::lowerDivision(const BinaryOperator &Division,
                                            Id Made) {
  llvm::SmallVector<std::pair<const Expr *, int>, 4> Terms;
  addTerms(Division.getLHS(), 1, Terms);
  if (Terms.size() < 2)
    return Made;
  const Fingerprint Divisor = fingerprintOf(Division.getRHS(), U.Context);
  std::optional<int64_t> Size = constantOf(Division.getRHS(), U.Context);
  const bool IsShift = Division.getOpcode() == BO_Shr;
  if (IsShift)
    Size = Size > 0 && Size < 31 ? std::optional(1 << *Size) : std::nullopt;
  bool HasDivisor = false;
  int64_t Added = 0;
  for (const auto [Index, Each] : llvm::enumerate(Terms)) {
    const auto [Term, Sign] = Each;
    const std::optional<int64_t> Number = constantOf(Term, U.Context);
    if (!HasDivisor && !IsShift && Sign > 0 &&
        fingerprintOf(Term, U.Context) == Divisor)
      HasDivisor = true;
    else if (Number && Index != 0 && llvm::isInt<32>(*Number))
      Added += Sign * *Number;
  }
  if (!HasDivisor && Size > 2 && (Added == Size || Added + 1 == Size)) {
    HasDivisor = true;
    Added -= *Size;
  }
  if (IsShift && HasDivisor && Added == -1)
    Made = emitBinary(Operator::DivideUp, Code[Made].Type,
                      Code.operandsOf(Code[Made]).front(), emitConstant(*Size));
  if ((Added == 0 && !IsShift) || (Added == -1 && (HasDivisor || !IsShift))) {
    Code.Instructions[Made].Number = -Added;
    if (HasDivisor)
      Code.Instructions[Made].Detail = static_cast<uint8_t>(Operator::DivideUp);
  }
  return Made;
}

void RoutineBuilder::markProducts(const Expr *E, QualType WideType) {
  const auto *Binary = dyn_cast<BinaryOperator>(E->IgnoreParenImpCasts());
  if (!Binary || (!Binary->isAdditiveOp() && Binary->getOpcode() != BO_Mul))
    return;
  if (Binary->getOpcode() == BO_Mul && typeOf(Binary->getType()).Size == 4)
    Widened[Binary] = WideType;
  markProducts(Binary->getLHS(), WideType);
  markProducts(Binary->getRHS(), WideType);
}

/// E is a value that the user has asked to have as a WideType.
void RoutineBuilder::markWidening(const Expr *E, QualType WideType) {
  if (const ValueType Type = typeOf(WideType);
      OnDevice && Type.isInteger() && Type.Size == 8)
    markProducts(E, WideType);
}

/// How the code could name Type where a template's arguments may differ.
static std::string spellingOf(QualType Type, const ASTContext &Context) {
  return isa<TypedefType, UsingType, BuiltinType>(Type.getTypePtr())
             ? Type.getUnqualifiedType().getAsString(
                   Context.getPrintingPolicy())
             : "size_t";
}

InstructionId RoutineBuilder::lowerBinary(const BinaryOperator &Binary) {
  const Expr *Left = Binary.getLHS();
  const Expr *Right = Binary.getRHS();
  const ValueType Type = resultOf(&Binary);
  if (Binary.isAssignmentOp())
    markWidening(Right, Left->getType());
  if (const auto *Compound = dyn_cast<CompoundAssignOperator>(&Binary))
    return lowerUpdate(*Left, !Binary.isGLValue(), [&](Id Old) {
      const QualType Result = Compound->getComputationResultType();
      return lowerArithmetic(
          BinaryOperator::getOpForCompoundAssignment(Binary.getOpcode()),
          Result, emitConvert(Old, typeOf(Result)), lowerExpression(Right));
    });
  switch (Binary.getOpcode()) {
  case BO_Assign: {
    const Id Stored = lowerExpression(Right);
    const Id Made =
        emitStore(lowerExpression(Left), Stored, resultOf(Right), Left);
    return Binary.isGLValue() ? Made : emitLoad(Made, Type);
  }
  case BO_Comma:
    return emitSequence({lowerExpression(Left), lowerExpression(Right)});
  case BO_LAnd:
    return emit(Opcode::If, Type,
                {lowerValue(Left), emitConvert(lowerValue(Right), Truth),
                 emitConstant(0, Type)});
  case BO_LOr:
    return emit(Opcode::If, Type,
                {lowerValue(Left), emitConstant(1, Type),
                 emitConvert(lowerValue(Right), Truth)});
  default:
    break;
  }
  const Id First = lowerExpression(Left);
  const Id Made = lowerArithmetic(Binary.getOpcode(), Binary.getType(), First,
                                  lowerExpression(Right));
  if (Code[Made].Does != Opcode::Binary || !Type.isInteger())
    return Made;
  if ((Binary.getOpcode() == BO_Div || Binary.getOpcode() == BO_Shr) &&
      (!OnDevice || Function.hasAttr<CUDAHostAttr>()))
    return lowerDivision(Binary, Made);
  if (const QualType WideType = Widened.lookup(&Binary); !WideType.isNull()) {
    const StringRef Factor = Left->getBeginLoc().isFileID()
                                 ? U.Where.textOf(Left->getSourceRange())
                                 : "";
    const bool IsWhole = !Factor.empty() && !Factor.contains('\n') &&
                         !isa<BinaryOperator>(Left->IgnoreImpCasts());
    withSite(Made, Left->getBeginLoc(),
             IsWhole ? Symbol(spellingOf(WideType, U.Context)) : Symbol());
    if (IsWhole && Code[Made].Site) {
      Code.Sites.back().Loc.Length = Factor.size();
      Code.Sites.back().IsFactor = true;
    }
  }
  return Made;
}

} // namespace cudatidy::kernel
