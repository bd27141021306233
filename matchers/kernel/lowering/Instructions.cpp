// The instructions, types and sites that the lowering makes.

#include "matchers/kernel/lowering/RoutineBuilder.h"

using namespace clang;

namespace cudatidy::kernel {

InstructionId RoutineBuilder::emit(Opcode Does, ValueType Type,
                                   ArrayRef<Id> Operands, int64_t Number) {
  uint8_t Jumps =
      Does >= Opcode::Break && Does <= Opcode::Return ? jumpBit(Does) : 0;
  for (const Id Operand : Operands)
    Jumps |= Code[Operand].Jumps;
  if (Does == Opcode::Loop || Does == Opcode::Switch)
    Jumps &= jumpBit(Opcode::Return) |
             (Does == Opcode::Switch ? jumpBit(Opcode::Continue) : 0);
  Code.Instructions.push_back(
      {.Does = Does,
       .Jumps = Jumps,
       .Type = Type,
       .Number = Number,
       .First = static_cast<unsigned>(Code.Operands.size()),
       .Count = static_cast<unsigned>(Operands.size())});
  llvm::append_range(Code.Operands, Operands);
  return Code.body();
}

InstructionId RoutineBuilder::emitBinary(Operator Op, ValueType Type, Id Left,
                                         Id Right) {
  const Id Made = emit(Opcode::Binary, Type, {Left, Right});
  Code.Instructions[Made].Detail = static_cast<uint8_t>(Op);
  return Made;
}

InstructionId RoutineBuilder::emitCall(Intrinsic Is, ValueType Type,
                                       ArrayRef<Id> Operands) {
  const Id Made = emit(Opcode::Call, Type, Operands);
  Code.Instructions[Made].Detail = static_cast<uint8_t>(Is);
  return Made;
}

InstructionId RoutineBuilder::emitConstant(int64_t Number, ValueType Type) {
  return emit(Opcode::Constant, Type, {}, Number);
}

InstructionId RoutineBuilder::emitSequence(ArrayRef<Id> Steps) {
  return Steps.size() == 1
             ? Steps.front()
             : emit(Opcode::Sequence,
                    Steps.empty() ? ValueType() : Code[Steps.back()].Type,
                    Steps);
}

InstructionId RoutineBuilder::emitOffset(Id Base, int64_t Bytes) {
  return Bytes == 0 ? Base : emit(Opcode::Offset, Address, Base, Bytes);
}

InstructionId RoutineBuilder::emitConvert(Id Operand, ValueType To) {
  if (Code[Operand].Type == To)
    return Operand;
  // Most literals are converted, and most fit.
  if (Instruction &Literal = Code.Instructions[Operand];
      Literal.Does == Opcode::Constant && Literal.Type.isInteger() &&
      To.isInteger() && To.Size >= 4 && llvm::isUInt<31>(Literal.Number)) {
    Literal.Type = To;
    return Operand;
  }
  return emit(Opcode::Convert, To, Operand);
}

InstructionId RoutineBuilder::emitLoad(Id From, ValueType Type,
                                       const Expr *Place) {
  return withAccessSite(emit(Opcode::Load, Type, From), Place);
}

InstructionId RoutineBuilder::emitStore(Id To, Id Stored, ValueType Type,
                                        const Expr *Place) {
  return withAccessSite(emit(Opcode::Store, Address, {Stored, To}, Type.Size),
                        Place);
}

unsigned RoutineBuilder::addLocal(ValueType Type, StringRef Name) {
  Code.Locals.push_back({Code.IsKernel ? Symbol(Name) : Symbol(), Type});
  return Code.Locals.size() - 1;
}

InstructionId RoutineBuilder::emitTemporary(Id Initial) {
  return emit(Opcode::Declare, Address, Initial, addLocal(Code[Initial].Type));
}

InstructionId
RoutineBuilder::emitRecord(ValueType Type,
                           llvm::function_ref<void(unsigned, Ids &)> Fill) {
  const unsigned Local = addLocal(Type);
  Ids Steps = {emit(Opcode::Declare, Address, {}, Local)};
  Fill(Local, Steps);
  Steps.push_back(emitLoad(emitLocal(Local), Type));
  return emitSequence(Steps);
}

InstructionId RoutineBuilder::withSite(Id Made, SourceLocation Loc,
                                       Symbol Text) {
  if (U.Owners.isProject(Loc)) {
    Code.Instructions[Made].Site = Code.Sites.size();
    Code.Sites.push_back(Unit.siteAt(Loc, Text));
  }
  return Made;
}

/// A helper that only follows a pointer, as in `*p = x`, leaves the blame to
/// the call that chose the element.
InstructionId RoutineBuilder::withAccessSite(Id Made, const Expr *Place) {
  if (!Place || !OnDevice)
    return Made;
  if (Code[Made].Does != Opcode::Call &&
      Code[Code.operandsOf(Code[Made]).back()].Does == Opcode::Local)
    return Made;
  bool IsIndexed = Code.IsKernel;
  for (const Expr *Part = Place; Part;) {
    Part = Part->IgnoreParenCasts();
    const auto *Member = dyn_cast<MemberExpr>(Part);
    if (const auto *Name = dyn_cast<DeclRefExpr>(Part))
      return IsIndexed || !isa<ParmVarDecl>(Name->getDecl())
                 ? withSite(Made, Name->getLocation(),
                            Symbol(Name->getDecl()->getNameAsString()))
                 : Made;
    if (Member && Part != Place && Member->getType()->isPointerType())
      return withSite(Made, Member->getMemberLoc(),
                      Symbol(Member->getMemberDecl()->getName()));
    if (Member) {
      Part = Member->getBase();
    } else if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Part)) {
      IsIndexed = true;
      Part = Element->getBase();
    } else if (const auto *Unary = dyn_cast<UnaryOperator>(Part)) {
      Part = Unary->getSubExpr();
    } else if (const auto *Sum = dyn_cast<BinaryOperator>(Part)) {
      IsIndexed = true;
      Part = Sum->getLHS();
    } else {
      return isa<CXXThisExpr>(Part) ? Made
                                    : withSite(Made, Part->getBeginLoc());
    }
  }
  return Made;
}

ValueType RoutineBuilder::typeOf(QualType Type) const {
  if (Type.isNull() || Type->isVoidType() || Type->isDependentType() ||
      Type->isPlaceholderType() || Type->isUndeducedType() ||
      Type->containsErrors())
    return {};
  if (Type->isPointerType() || Type->isReferenceType() ||
      Type->isNullPtrType() || Type->isFunctionType())
    return Address;
  const TagDecl *Tag = Type->getBaseElementTypeUnsafe()->getAsTagDecl();
  if (Type->isIncompleteType() || !Type->isConstantSizeType() ||
      (Tag && Tag->isInvalidDecl()))
    return {ValueType::Record};
  const unsigned Size = std::min<int64_t>(
      U.Context.getTypeSizeInChars(Type).getQuantity(), INT32_MAX);
  if (Type->isBooleanType())
    return Truth;
  if (Type->isEnumeralType())
    return {ValueType::Enumeration, Size};
  if (Type->isIntegerType() && Size <= 8)
    return {Type->isSignedIntegerType() ? ValueType::Signed
                                        : ValueType::Unsigned,
            Size};
  return {Type->isRealFloatingType() ? ValueType::Real : ValueType::Record,
          Size};
}

} // namespace cudatidy::kernel
