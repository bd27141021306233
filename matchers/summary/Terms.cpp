#include "matchers/summary/Terms.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/Builtins.h"

using namespace clang;

namespace cudatidy {

SlotInfo slotFor(const Library &Status, const StatusTypes &Libraries) {
  return {.Success = Libraries.successOf(Status),
          .FailsBelowSuccess = Status.FailsIf.IsBelowSuccess};
}

bool Terms::selectsCode(const Stmt *S) {
  const auto *Member = dyn_cast_or_null<MemberExpr>(S);
  const Library *Status =
      Member && !Member->isArrow()
          ? U.Libraries.statusOf(Member->getBase()->getType())
          : nullptr;
  return Status && Member->getMemberDecl()->getIdentifier() &&
         Member->getMemberDecl()->getName() == Status->FailsIf.Member;
}

bool Terms::isFollowed(QualType Type) {
  return !Type.isNull() &&
         (Type->isIntegralOrEnumerationType() || Type->isPointerType() ||
          Type->isDependentType() || U.Libraries.statusOf(Type));
}

SlotInfo Terms::describe(const Library *Status, bool Escapes) const {
  SlotInfo Info = Status ? slotFor(*Status, U.Libraries) : SlotInfo();
  Info.Escapes = Escapes;
  return Info;
}

Slot Terms::slotOf(const VarDecl &Variable) {
  const QualType Type = Variable.getType().getNonReferenceType();
  if (!isFollowed(Type) ||
      (isa<ParmVarDecl>(Variable) && Type->isPointerType()))
    return NoSlot;
  Slot &Known = Slots[&Variable];
  if (Known != NoSlot)
    return Known;
  const DeclContext *Home = Variable.getDeclContext();
  while (isa<CapturedDecl>(Home))
    Home = Home->getParent();
  const bool IsOwn = Variable.hasLocalStorage() && !Variable.isInitCapture() &&
                     Home == &Function;
  const bool IsAlias =
      Variable.getType()->isLValueReferenceType() && !Type.isConstQualified();
  return Known = Graph.addSlot(
             describe(U.Libraries.statusOf(Type),
                      !IsOwn || IsAlias || Type.isVolatileQualified()));
}

Slot Terms::slotOf(const Expr *LValue) {
  LValue = LValue->IgnoreParens();
  if (const auto *Name = dyn_cast<DeclRefExpr>(LValue)) {
    const auto *Variable = dyn_cast<VarDecl>(Name->getDecl());
    return Variable ? slotOf(*Variable) : NoSlot;
  }
  const auto *Unary = dyn_cast<UnaryOperator>(LValue);
  if (!isa<MemberExpr, ArraySubscriptExpr>(LValue) &&
      !(Unary && Unary->getOpcode() == UO_Deref))
    return NoSlot;
  const Library *Status = U.Libraries.statusOf(LValue->getType());
  if (!Status && !LValue->getType()->isBooleanType())
    return NoSlot;
  // Lvalues that are spelled alike are taken to be the same.
  Slot &Known = Paths[fingerprintOf(LValue, U.Context)];
  if (Known == NoSlot)
    Known = Graph.addSlot(describe(Status, /*Escapes=*/true));
  return Known;
}

Slot Terms::temporaryOf(const Expr *E) {
  if (!isFollowed(E->getType()))
    return NoSlot;
  Slot &Known = Slots[E];
  if (Known == NoSlot)
    Known = Graph.addSlot(describe(isa<CallExpr>(E)
                                       ? U.Callees.of(*E).Status
                                       : U.Libraries.statusOf(E->getType()),
                                   /*Escapes=*/false));
  return Known;
}

Slot Terms::elsewhere() {
  if (Elsewhere == NoSlot)
    Elsewhere = Graph.addSlot({.Escapes = true});
  return Elsewhere;
}

Term Terms::readSlot(const Expr *E, Slot From) {
  if (From == NoSlot)
    return {};
  Read.insert(E);
  return Term::value(From);
}

Term Terms::readCast(const CastExpr &Cast) {
  if (!isFollowed(Cast.getType()))
    return {};
  const Term Operand = read(Cast.getSubExpr());
  return Cast.getType()->isBooleanType() &&
                 Cast.getCastKind() != CK_LValueToRValue
             ? Operand.truth()
             : Operand;
}

static Relation relationOf(BinaryOperatorKind Operator) {
  switch (Operator) {
  case BO_EQ:
    return Relation::Equal;
  case BO_NE:
    return Relation::NotEqual;
  case BO_LT:
    return Relation::Less;
  case BO_GE:
    return Relation::AtLeast;
  case BO_GT:
    return Relation::Greater;
  case BO_LE:
    return Relation::AtMost;
  default:
    return Relation::Unknown;
  }
}

std::optional<Comparison> comparisonOf(const BinaryOperator &Binary,
                                       const ASTContext &Context) {
  if (!Binary.isEqualityOp() && !Binary.isRelationalOp())
    return std::nullopt;
  Comparison Found;
  if (const std::optional<int64_t> Right = constantOf(Binary.getRHS(), Context))
    Found = {Binary.getLHS(), relationOf(Binary.getOpcode()), *Right};
  else if (const std::optional<int64_t> Left =
               constantOf(Binary.getLHS(), Context))
    Found = {
        Binary.getRHS(),
        relationOf(BinaryOperator::reverseComparisonOp(Binary.getOpcode())),
        *Left};
  else
    return std::nullopt;
  // Of an unsigned n, `n > 0` and `n >= 1` say the same as `n != 0`.
  if (Found.Subject->getType()->isUnsignedIntegerType() &&
      Binary.isRelationalOp() &&
      holds(Found.How, 0, Found.Number) != holds(Found.How, 1, Found.Number))
    Found = {Found.Subject,
             holds(Found.How, 0, Found.Number) ? Relation::Equal
                                               : Relation::NotEqual,
             0};
  return Found;
}

Term Terms::readBinary(const BinaryOperator &Binary) {
  if (Binary.isCommaOp())
    return read(Binary.getRHS());
  if (Binary.getOpcode() == BO_Assign)
    return readSlot(&Binary, slotOf(Binary.getLHS()));
  if (Binary.isLogicalOp())
    return readSlot(&Binary, temporaryOf(&Binary));
  const std::optional<Comparison> Test = comparisonOf(Binary, U.Context);
  return Test ? read(Test->Subject).compared(Test->How, Test->Number) : Term();
}

Term Terms::read(const Expr *E) {
  if (!E)
    return {};
  E = E->IgnoreParens();
  if (const std::optional<int64_t> Number = constantOf(E, U.Context))
    return Term::constant(*Number);
  if (const auto *Full = dyn_cast<FullExpr>(E))
    return read(Full->getSubExpr());
  if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(E))
    return read(Temporary->getSubExpr());
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(E);
      Default && isa<CallExpr>(Default->getExpr()->IgnoreParenCasts()))
    return isLibraryCall(U.Callees.of(*Default->getExpr()->IgnoreParenCasts()))
               ? read(Default->getExpr())
               : Term();
  if (selectsCode(E))
    return read(cast<MemberExpr>(E)->getBase());
  if (const auto *Copy = dyn_cast<CXXConstructExpr>(E);
      Copy && Copy->getConstructor()->isCopyOrMoveConstructor() &&
      U.Libraries.statusOf(E->getType()))
    return read(Copy->getArg(0));
  if (const auto *List = dyn_cast<InitListExpr>(E))
    return List->getNumInits() == 1 && isFollowed(List->getType())
               ? read(List->getInit(0))
               : Term();
  if (const auto *Cast = dyn_cast<CastExpr>(E))
    return readCast(*Cast);
  if (const auto *Binary = dyn_cast<BinaryOperator>(E))
    return readBinary(*Binary);
  if (const auto *Not = dyn_cast<UnaryOperator>(E);
      Not && Not->getOpcode() == UO_LNot)
    return read(Not->getSubExpr()).negated();
  if (const auto *Call = dyn_cast<CallExpr>(E);
      Call && Call->getBuiltinCallee() == Builtin::BI__builtin_expect)
    return read(Call->getArg(0));
  return readSlot(E, isa<CallExpr, ConditionalOperator>(E) ? temporaryOf(E)
                                                           : slotOf(E));
}

} // namespace cudatidy
