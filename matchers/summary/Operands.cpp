#include "matchers/summary/Operands.h"
#include "matchers/ast/Names.h"
#include "matchers/base/Walk.h"
#include "matchers/summary/FlowBuilder.h"
#include "matchers/summary/Terms.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/Builtins.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudatidy {

Operands::Operands(FlowBuilder &Builder, const Body &Source)
    : Builder(Builder), U(Builder.unit()), Source(Source) {
  for (const DeclRefExpr *Name : Source.all<DeclRefExpr>())
    if (const auto *Variable = dyn_cast<VarDecl>(Name->getDecl());
        Variable && Variable->hasLocalStorage())
      Mentions[Variable].push_back(Name);
}

bool Operands::isFollowed(QualType Type) {
  return !Type.isNull() && !Type.isVolatileQualified() &&
         (Type->isIntegralOrEnumerationType() || Type->isPointerType() ||
          Type->isNullPtrType());
}

OperandId Operands::add(Operand New) {
  All.push_back(New);
  return All.size() - 1;
}

OperandId Operands::share(Operand New) {
  const auto [Entry, IsNew] =
      Shared.try_emplace({New.Kind, New.How, New.First, New.Second, New.Value,
                          New.Name.identity()});
  if (IsNew)
    Entry->second = add(New);
  return Entry->second;
}

OperandId Operands::localOf(const VarDecl &Variable) {
  if (const OperandId Known = Locals.lookup(&Variable))
    return Known;
  const QualType Type = Variable.getType();
  const bool HasCleanUp = Variable.hasAttr<CleanupAttr>();
  Operand New = {.Kind = Operand::Local,
                 .IsInMemory = HasCleanUp ||
                               !(isFollowed(Type) || Type->isReferenceType()),
                 .IsCopied = HasCleanUp,
                 .In = Space::Pageable};
  if (!Type->isDependentType() && !Type->isIncompleteType() &&
      !Type->isUndeducedType() && !Variable.isInvalidDecl() &&
      Type->isConstantSizeType())
    New.Bytes = U.Context.getTypeSizeInChars(Type).getQuantity();
  if (const auto *Parameter = dyn_cast<ParmVarDecl>(&Variable))
    New.Value = Parameter->getFunctionScopeIndex() + 1;
  if (U.Arguments.isHandle(Type)) {
    New.Name = Symbol(Variable.getName());
    New.Loc = U.Where.of(Variable.getLocation());
  }
  return Locals[&Variable] = add(New);
}

OperandId Operands::temporaryOf(const Stmt *S) {
  if (const OperandId Known = Locals.lookup(S))
    return Known;
  return Locals[S] = add({.Kind = Operand::Local});
}

OperandId Operands::unset(const VarDecl &Variable) {
  const Operand Local = All[localOf(Variable)];
  return Local.Name.empty() ? NoOperand
                            : add({.Kind = Operand::Unset,
                                   .Name = Local.Name,
                                   .Loc = Local.Loc});
}

OperandId Operands::load(OperandId Address, QualType Type) {
  return Address == NoOperand ? NoOperand
                              : share({.Kind = Operand::Load,
                                       .First = Address,
                                       .IsHandle = U.Arguments.isHandle(Type)});
}

OperandId Operands::compare(OperandId Value, Relation How, int64_t Number) {
  return Value == NoOperand ? NoOperand
                            : share({.Kind = Operand::Compare,
                                     .How = How,
                                     .First = Value,
                                     .Value = Number});
}

/// The members of a union overlap, so none of them is followed.
OperandId Operands::fieldOf(OperandId Object, const FieldDecl &Field) {
  if (Object == NoOperand || Field.getParent()->isUnion())
    return NoOperand;
  return share({.Kind = Operand::Field,
                .First = Object,
                .Name = Builder.holderNameOf(Field)});
}

OperandId Operands::memberOfThis(const FieldDecl &Field) {
  return fieldOf(share({.Kind = Operand::This}), Field);
}

Symbol Operands::textOf(const Expr *Argument) const {
  Argument = Argument->IgnoreParenCasts();
  if (!Argument->isGLValue() && !isa<CallExpr>(Argument))
    return {};
  PrintingPolicy Policy = U.Context.getPrintingPolicy();
  Policy.SuppressImplicitBase = true;
  std::string Text;
  llvm::raw_string_ostream Stream(Text);
  Argument->printPretty(Stream, nullptr, Policy);
  return Symbol(Text);
}

OperandId Operands::number(int64_t Value) {
  return share({.Kind = Operand::Number, .Value = Value});
}

OperandId Operands::apply(StringRef Operator, OperandId Left, OperandId Right) {
  return Left == NoOperand || Right == NoOperand
             ? NoOperand
             : share({.Kind = Operand::Apply,
                      .First = Left,
                      .Second = Right,
                      .Name = Symbol(Operator)});
}

OperandId Operands::globalOf(const VarDecl &Variable) {
  return share({.Kind = Operand::Global,
                .Name = Builder.holderNameOf(Variable),
                .In = spaceOf(U, Variable)});
}

OperandId Operands::buffer(const Storage &Made, const Expr *At) {
  OperandId Size = Made.Count ? indexOf(Made.Count) : NoOperand;
  if (Made.Width != 1)
    Size = apply("*", Size, number(Made.Width));
  return add({.Kind = Operand::Buffer,
              .First = Size,
              .Name = Symbol(Made.By),
              .Loc = U.Where.of(At->getExprLoc()),
              .In = Made.In});
}

OperandId Operands::inside(const Expr *Pointer) {
  const OperandId Whole =
      isDataPointer(U, Pointer->getType()) ? valueOf(Pointer) : NoOperand;
  return Whole == NoOperand ? NoOperand
                            : share({.Kind = Operand::Inside, .First = Whole});
}

OperandId Operands::valueOf(const Expr *E) {
  const llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  const size_t Before = Followed.size();
  const OperandId Id =
      E && !E->getType().isNull() && Depth < 4 * limits::ValueDepth
          ? translateValue(E->IgnoreParens())
          : NoOperand;
  if (Id == NoOperand)
    Followed.resize(Before);
  return Id;
}

OperandId Operands::addressOf(const Expr *E) {
  const llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  const size_t Before = Followed.size();
  const OperandId Id =
      E && !E->getType().isNull() && Depth < 4 * limits::ValueDepth
          ? translateAddress(E->IgnoreParens())
          : NoOperand;
  if (Id == NoOperand)
    Followed.resize(Before);
  return Id;
}

OperandId Operands::bind(QualType Type, const Expr *E) {
  if (Type->isReferenceType())
    return addressOf(E);
  return isFollowed(Type) ? valueOf(E) : NoOperand;
}

OperandId Operands::conditionOf(const Expr *E) {
  const size_t Before = Followed.size();
  const OperandId Id = valueOf(E);
  Tested.insert_range(ArrayRef(Followed).drop_front(Before));
  return Id;
}

OperandId Operands::translateName(const DeclRefExpr &Name) {
  const auto *Variable = dyn_cast<VarDecl>(Name.getDecl());
  if (!Variable)
    return NoOperand;
  OperandId Cell = NoOperand;
  if (!Variable->hasLocalStorage()) {
    Cell = globalOf(*Variable);
  } else if (!Name.refersToEnclosingVariableOrCapture()) {
    Followed.push_back(&Name);
    Cell = localOf(*Variable);
  } else if (isLambdaCallOperator(&Source.function())) {
    Cell = share({.Kind = Operand::Field,
                  .First = share({.Kind = Operand::This}),
                  .Name = Symbol(Variable->getName())});
  }
  // Otherwise it is in an OpenMP region, whose threads run in any order.
  return Variable->getType()->isReferenceType() ? load(Cell, {}) : Cell;
}

/// The object and the index, if any, of `v[i]`, `v.at(i)`, `*p`, `p->` or
/// `p.get()` on a class of the standard library.
static std::pair<const Expr *, const Expr *> accessedBy(const Expr *E,
                                                        ParsedUnit &U) {
  const auto *Call = dyn_cast<CallExpr>(E);
  const auto *Method =
      Call ? dyn_cast_or_null<CXXMethodDecl>(Call->getDirectCallee()) : nullptr;
  if (!Method || !U.Callees.of(*Method).IsOpaque ||
      !Method->getParent()->isInStdNamespace())
    return {};
  if (const auto *Member = dyn_cast<CXXMemberCallExpr>(Call);
      Member && Method->getIdentifier()) {
    if (Method->getName() == "at" && Call->getNumArgs() == 1)
      return {Member->getImplicitObjectArgument(), Call->getArg(0)};
    if (Method->getName() == "get" && Call->getType()->isPointerType())
      return {Member->getImplicitObjectArgument(), nullptr};
  }
  const OverloadedOperatorKind Operator = isa<CXXOperatorCallExpr>(Call)
                                              ? Method->getOverloadedOperator()
                                              : OO_None;
  if (Operator == OO_Subscript && Call->getNumArgs() == 2)
    return {Call->getArg(0), Call->getArg(1)};
  if ((Operator == OO_Arrow || Operator == OO_Star) && Call->getNumArgs() == 1)
    return {Call->getArg(0), nullptr};
  return {};
}

bool Operands::isAccessor(const Expr *Call) {
  return accessedBy(Call, U).first;
}

/// The address of the element, or the pointer that is held.
OperandId Operands::translateAccessor(const Expr *Call) {
  const auto [Object, Index] = accessedBy(Call, U);
  const OperandId Holder =
      Object->isGLValue() ? addressOf(Object) : valueOf(Object);
  const OperandId Position = Index ? indexOf(Index) : NoOperand;
  if (Holder == NoOperand || (Index && Position == NoOperand))
    return NoOperand;
  if (Index)
    return apply("at", Holder, Position);
  return load(
      share({.Kind = Operand::Field, .First = Holder, .Name = Symbol("get")}),
      Call->getType());
}

OperandId Operands::indexOf(const Expr *E) {
  if (const std::optional<int64_t> Number = constantOf(E, U.Context))
    return number(*Number);
  const auto *Binary = dyn_cast<BinaryOperator>(E->IgnoreParenCasts());
  if (!Binary || Binary->isAssignmentOp() || Binary->isCommaOp() ||
      Binary->isLogicalOp() || Depth >= 4 * limits::ValueDepth)
    return valueOf(E);
  const llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  const OperandId Left = indexOf(Binary->getLHS());
  return apply(Binary->getOpcodeStr(), Left, indexOf(Binary->getRHS()));
}

OperandId Operands::translateAddress(const Expr *E) {
  if (const auto *Name = dyn_cast<DeclRefExpr>(E))
    return translateName(*Name);
  if (const auto *Full = dyn_cast<FullExpr>(E))
    return addressOf(Full->getSubExpr());
  if (const auto *Cast = dyn_cast<CastExpr>(E))
    return Cast->isGLValue() ? addressOf(Cast->getSubExpr()) : NoOperand;
  if (const auto *Member = dyn_cast<MemberExpr>(E)) {
    if (const auto *Static = dyn_cast<VarDecl>(Member->getMemberDecl()))
      return globalOf(*Static);
    const auto *Field = dyn_cast<FieldDecl>(Member->getMemberDecl());
    if (!Field)
      return NoOperand;
    const OperandId Cell =
        fieldOf(Member->isArrow() ? valueOf(Member->getBase())
                                  : addressOf(Member->getBase()),
                *Field);
    return Field->getType()->isReferenceType() ? load(Cell, {}) : Cell;
  }
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E)) {
    const OperandId Array = valueOf(Element->getBase());
    return apply("[]", Array, indexOf(Element->getIdx()));
  }
  if (const auto *Star = dyn_cast<UnaryOperator>(E))
    return Star->getOpcode() == UO_Deref ? valueOf(Star->getSubExpr())
                                         : NoOperand;
  if (const auto *Store = dyn_cast<BinaryOperator>(E))
    return Store->getOpcode() == BO_Assign ? addressOf(Store->getLHS())
                                           : NoOperand;
  if (!E->isGLValue() || !isa<CallExpr>(E))
    return NoOperand;
  return isAccessor(E) ? translateAccessor(E) : load(Locals.lookup(E), {});
}

/// What Type points to through Levels pointers, or null.
static QualType pointeeOf(QualType Type, unsigned Levels) {
  for (; Levels != 0 && !Type.isNull(); --Levels)
    Type = Type->isPointerType() ? Type->getPointeeType() : QualType();
  return Type;
}

/// Whether a call that is given the pointer's address counts its size in
/// another type, which the pointer then merely fails to say.
bool Operands::isAllocatedAsOther(const Expr *Pointer,
                                  const ElementType &Element) {
  const auto Found = Mentions.find(variableOf(Pointer));
  if (Found == Mentions.end())
    return false;
  const auto CountsOther = [&](const Stmt *S, auto &Way) {
    if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(S))
      if (const auto Counted =
              describeElement(Size->getTypeOfArgument(), U.Context);
          Counted && Counted->Held != Element.Held)
        Way.stop();
    Way.follow(llvm::make_filter_range(
        S->children(), [](const Stmt *Child) { return Child; }));
  };
  return llvm::any_of(Found->second, [&](const Expr *Name) {
    const Stmt *User = Source.user(Name);
    if (!isa_and_nonnull<UnaryOperator>(User) || !addressedBy(cast<Expr>(User)))
      return false;
    while (isa_and_nonnull<UnaryOperator, CastExpr, ParenExpr>(User))
      User = Source.parent(User);
    return isa_and_nonnull<CallExpr>(User) &&
           walk<const Stmt *>(User, CountsOther).wasStopped();
  });
}

bool Operands::mayBeForOtherTypes(const Stmt *S) const {
  if (!Source.function().isTemplateInstantiation())
    return false;
  for (const Stmt *Outer = Source.parent(S); Outer;
       S = std::exchange(Outer, Source.parent(Outer))) {
    const Expr *Guard = nullptr;
    if (const auto *If = dyn_cast<IfStmt>(Outer))
      Guard = If->getCond();
    else if (const auto *Switch = dyn_cast<SwitchStmt>(Outer))
      Guard = Switch->getCond();
    else if (const auto *Choice = dyn_cast<ConditionalOperator>(Outer))
      Guard = Choice->getCond();
    if (Guard && Guard != S && !constantOf(Guard, U.Context))
      return true;
  }
  return false;
}

/// A cast to another type is the author's word for what the memory holds, so
/// the last one counts.
OperandId Operands::typed(OperandId Pointer, const Expr *Written,
                          unsigned Levels) {
  const QualType Type = pointeeOf(Written->getType(), Levels);
  std::optional<ElementType> Element =
      Type.isNull() ? std::nullopt : describeElement(Type, U.Context);
  if (!Element || mayBeForOtherTypes(Written) ||
      isAllocatedAsOther(Written, *Element))
    return Pointer == NoOperand
               ? NoOperand
               : share({.Kind = Operand::Typed, .First = Pointer});
  const VarDecl *Lone = addressedBy(Written);
  Element->Levels = Levels;
  Element->IsLoneReal =
      Lone && U.Context.hasSameUnqualifiedType(Lone->getType(), Type) &&
      U.Context.getTypeSize(Type) == Element->Held.Bits;
  return add(
      {.Kind = Operand::Typed,
       .First = Pointer,
       .Name = Symbol(Type.getCanonicalType().getUnqualifiedType().getAsString(
           U.Context.getPrintingPolicy())),
       .Loc = U.Where.of(Written->getBeginLoc()),
       .Element = Element});
}

/// After how many pointers Type leads to void, or 0.
static unsigned levelsToVoid(QualType Type) {
  for (const unsigned Levels : {1, 2})
    if (const QualType Element = pointeeOf(Type, Levels);
        !Element.isNull() && Element->isVoidType())
      return Levels;
  return 0;
}

OperandId Operands::typedValueOf(const Expr *Pointer) {
  const OperandId Value = valueOf(Pointer);
  return levelsToVoid(Pointer->getType()) != 0 ||
                 All[Value].Kind == Operand::Number
             ? Value
             : typed(Value, Pointer,
                     pointeeOf(Pointer->getType(), 2).isNull() ? 1 : 2);
}

OperandId Operands::translateCast(const CastExpr &Cast) {
  const Expr *From = Cast.getSubExpr();
  if (Cast.getCastKind() == CK_ArrayToPointerDecay)
    return addressOf(From);
  if (Cast.getCastKind() == CK_LValueToRValue)
    return isFollowed(From->getType()) ? load(addressOf(From), From->getType())
                                       : NoOperand;
  if (!isFollowed(Cast.getType()) || !isFollowed(From->getType()))
    return NoOperand;
  const OperandId Value = valueOf(From);
  if (Cast.getType()->isBooleanType())
    return compare(Value, Relation::NotEqual, 0);
  const unsigned Levels = levelsToVoid(Cast.getType());
  const bool LosesType = Levels != 0 && From->getType()->isPointerType() &&
                         levelsToVoid(From->getType()) != Levels;
  return LosesType ? typed(Value, From, Levels) : Value;
}

/// Whether it is a product that counts bytes.
static bool isSize(const Expr *E) {
  const auto *Product = dyn_cast<BinaryOperator>(E->IgnoreParenCasts());
  return Product ? Product->getOpcode() == BO_Mul &&
                       (isSize(Product->getLHS()) || isSize(Product->getRHS()))
                 : isa<UnaryExprOrTypeTraitExpr>(E->IgnoreParenCasts());
}

OperandId Operands::translateValue(const Expr *E) {
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(E))
    return constantOf(Default->getExpr(), U.Context)
               ? valueOf(Default->getExpr())
               : NoOperand;
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(E))
    return valueOf(Default->getExpr());
  const auto *List = dyn_cast<InitListExpr>(E);
  const bool IsZero = isFollowed(E->getType()) &&
                      ((List && List->getNumInits() == 0) ||
                       isa<CXXScalarValueInitExpr, ImplicitValueInitExpr>(E));
  if (const std::optional<int64_t> Number =
          IsZero ? 0 : constantOf(E, U.Context))
    return add({.Kind = Operand::Number,
                .Value = *Number,
                .Name = Symbol(formatEnumeratorOf(E->getType(), *Number)),
                .Loc = U.Where.of(E->getExprLoc())});
  if (List)
    return List->getNumInits() == 1 && isFollowed(E->getType())
               ? valueOf(List->getInit(0))
               : NoOperand;
  if (const auto *Full = dyn_cast<FullExpr>(E))
    return valueOf(Full->getSubExpr());
  // A template's expressions lack the conversions that mark a read.
  if (E->isGLValue())
    return isFollowed(E->getType()) ? load(addressOf(E), E->getType())
                                    : NoOperand;
  if (const auto *Cast = dyn_cast<CastExpr>(E))
    return translateCast(*Cast);
  if (const std::optional<Storage> Made = storageOf(U, E);
      Made && isDataPointer(U, E->getType()) &&
      !E->getType()->getPointeeType()->isPointerType())
    return buffer(*Made, E);
  if (isa<CXXThisExpr>(E))
    return isLambdaCallOperator(&Source.function())
               ? load(share({.Kind = Operand::Field,
                             .First = share({.Kind = Operand::This}),
                             .Name = Symbol("this")}),
                      {})
               : share({.Kind = Operand::This});
  if (const auto *Unary = dyn_cast<UnaryOperator>(E)) {
    if (Unary->getOpcode() == UO_LNot)
      return compare(valueOf(Unary->getSubExpr()), Relation::Equal, 0);
    if (Unary->getOpcode() != UO_AddrOf)
      return NoOperand;
    const OperandId Address = addressOf(Unary->getSubExpr());
    const auto *Element =
        dyn_cast<ArraySubscriptExpr>(Unary->getSubExpr()->IgnoreParens());
    return Address == NoOperand && Element ? inside(Element->getBase())
                                           : Address;
  }
  if (const auto *Binary = dyn_cast<BinaryOperator>(E)) {
    if (Binary->getOpcode() == BO_Assign)
      return valueOf(Binary->getLHS());
    if (Binary->isAdditiveOp() && E->getType()->isPointerType())
      return inside(Binary->getLHS());
    if (isSize(E))
      return indexOf(E);
    const std::optional<Comparison> Test = comparisonOf(*Binary, U.Context);
    return Test ? compare(valueOf(Test->Subject), Test->How, Test->Number)
                : NoOperand;
  }
  const auto *Call = dyn_cast<CallExpr>(E);
  if (Call && Call->getBuiltinCallee() == Builtin::BI__builtin_expect)
    return valueOf(Call->getArg(0));
  return Call && isAccessor(Call) ? translateAccessor(Call)
                                  : load(Locals.lookup(E), E->getType());
}

} // namespace cudatidy
