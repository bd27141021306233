#include "matchers/resources/Locals.h"
#include "matchers/ast/Parameters.h"
#include "matchers/summary/Terms.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cudatidy {

bool isWhole(const Body &Source) {
  return Source.cfg() && Source.all<RecoveryExpr>().empty();
}

Locals::Locals(ParsedUnit &U, const Body &Source)
    : U(U), Source(Source), Graph(*Source.cfg(), U.Context) {
  for (const DeclRefExpr *Name : Source.all<DeclRefExpr>())
    if (const auto *Variable = dyn_cast<VarDecl>(Name->getDecl()))
      Variables[Variable].Names.push_back(Name);
}

/// The call that takes E, under any casts, and as which argument.
static std::pair<const CallExpr *, unsigned> takerOf(const Expr *E,
                                                     const Body &Source) {
  while (isa_and_nonnull<CastExpr, ParenExpr>(Source.parent(E)))
    E = cast<Expr>(Source.parent(E));
  if (const auto *Call = dyn_cast_or_null<CallExpr>(Source.parent(E)))
    for (const auto [Index, Argument] : llvm::enumerate(Call->arguments()))
      if (Argument == E)
        return {Call, Index};
  return {};
}

Value Locals::assigned(const Expr *E) const {
  if (const auto *List = dyn_cast<InitListExpr>(E->IgnoreImplicit());
      List && List->getNumInits() == 1)
    E = List->getInit(0);
  const auto *List = dyn_cast<InitListExpr>(E);
  const bool IsEmpty = (List && List->getNumInits() == 0) ||
                       isa<CXXScalarValueInitExpr, ImplicitValueInitExpr>(E);
  return {Value::Assigned, E, IsEmpty ? 0 : constantOf(E, U.Context)};
}

Mention Locals::classifyRead(const Expr *Name) {
  const auto [Call, Index] = takerOf(Name, Source);
  if (const CallInfo Info = Call ? U.Callees.of(*Call) : CallInfo();
      isLibraryCall(Info)) {
    const bool IsHandle = handleRuleOf(Info, Index) != nullptr;
    if (IsHandle && Index == 0 && takesHandleItself(Info, Index) &&
        Info.is(Trait::Releases))
      return {Mention::Passed, Name, Call, {Value::Released, Call}};
    // As a callback's data, a handle may go anywhere.
    const bool MayBeKept = !IsHandle && Info.is(Trait::TakesHostCallback);
    return {MayBeKept ? Mention::Copied : Mention::Passed, Name};
  }
  const Expr *Outer = Source.wrapped(Name);
  const Stmt *User = Source.parent(Outer);
  const auto *Binary = dyn_cast_or_null<BinaryOperator>(User);
  const auto *Unary = dyn_cast_or_null<UnaryOperator>(User);
  const bool IsTest =
      Outer->getType()->isBooleanType() || isa_and_nonnull<IfStmt>(User) ||
      (Binary && (Binary->isComparisonOp() || Binary->isLogicalOp())) ||
      (Unary && Unary->getOpcode() == UO_LNot);
  return {IsTest ? Mention::Tested : Mention::Copied, Name};
}

/// Address is `&Name`, or Name itself where a reference is bound to it.
Mention Locals::classifyAddress(const Expr *Name, const Expr *Address) {
  const auto [Call, Index] = takerOf(Address, Source);
  if (!Call || Call->isGLValue() || Call->isTypeDependent())
    return {Mention::Aliased, Name};
  const CallInfo Info = U.Callees.of(*Call);
  if (!isLibraryCall(Info) || Index >= Info.Callee->getNumParams())
    return {Mention::Lent, Name, Call};
  const bool IsHandle = handleRuleOf(Info, Index) != nullptr;
  // `&storage` may be the handle itself, and not a place for one.
  if (IsHandle && takesHandleItself(Info, Index))
    return {Mention::Aliased, Name};
  if (IsHandle && Info.is(Trait::Creates))
    return {Mention::Written, Name, Call, {Value::Created, Call}};
  if (IsHandle && Info.is(Trait::Releases))
    return {Mention::Passed, Name, Call, {Value::Released, Call}};
  const QualType Target =
      Info.Callee->getParamDecl(Index)->getType()->getPointeeType();
  if (!Target.isNull() && Target.isConstQualified())
    return {Mention::Copied, Name};
  if (!Target.isNull() && Target->isVoidType())
    return {Mention::Lent, Name, Call};
  return {Mention::Written, Name, Call, {Value::Filled, Call}};
}

Mention Locals::classify(const DeclRefExpr &Name) {
  // An OpenMP region, whose threads run in any order.
  if (Name.refersToEnclosingVariableOrCapture())
    return {Mention::Aliased, &Name};
  if (Source.useOf(&Name) != ValueUse::Used)
    return {Mention::Tested, &Name};
  const Expr *Outer = Source.wrapped(&Name);
  if (!Outer->isGLValue() || Outer->getType().isConstQualified())
    return classifyRead(&Name);
  const Stmt *User = Source.parent(Outer);
  if (const auto *Binary = dyn_cast_or_null<BinaryOperator>(User);
      Binary && Binary->isAssignmentOp() && Binary->getLHS() == Outer)
    return {Mention::Written, &Name, Binary,
            Binary->isCompoundAssignmentOp() ? Value()
                                             : assigned(Binary->getRHS())};
  const auto *Unary = dyn_cast_or_null<UnaryOperator>(User);
  if (Unary && Unary->isIncrementDecrementOp())
    return {Mention::Written, &Name, Unary};
  if (Unary && Unary->getOpcode() == UO_AddrOf)
    return classifyAddress(&Name, Unary);
  // An explicit cast has the conversion to a value beneath it, so this is a
  // reference.
  return classifyAddress(&Name, Outer);
}

const Locals::Uses &Locals::usesOf(const VarDecl &Variable) {
  Uses &Known = Variables[&Variable];
  for (const Expr *Name : std::exchange(Known.Names, {})) {
    const Mention Found = classify(*cast<DeclRefExpr>(Name));
    Known.Escapes |= Found.For == Mention::Copied || Found.For >= Mention::Lent;
    Known.StoresOnlyConstants &=
        Found.For < Mention::Written || Found.Becomes.Number.has_value();
    Known.Mentions.push_back(Found);
  }
  return Known;
}

ArrayRef<Mention> Locals::mentionsOf(const VarDecl &Variable) {
  return usesOf(Variable).Mentions;
}

bool Locals::escapes(const VarDecl &Variable) {
  return usesOf(Variable).Escapes;
}

bool Locals::holdsOnlyConstants(const VarDecl &Variable) {
  const std::optional<TraceStep> Birth = birthOf(Variable);
  return Birth && (Birth->Sets->Is == Value::Unset || Birth->Sets->Number) &&
         usesOf(Variable).StoresOnlyConstants;
}

/// Nothing for a variable that can change without being mentioned.
std::optional<TraceStep> Locals::birthOf(const VarDecl &Variable) const {
  const QualType Type = Variable.getType();
  if (!Variable.hasLocalStorage() || Variable.hasAttr<CleanupAttr>() ||
      Type.isVolatileQualified() ||
      !(Type->isPointerType() || Type->isIntegralOrEnumerationType()))
    return std::nullopt;
  if (isa<ParmVarDecl>(Variable) &&
      Variable.getDeclContext() == &Source.function())
    return TraceStep{{&Graph.graph().getEntry(), 0}, &Variable, Value()};
  const std::optional<Position> At = Graph.positionOf(&Variable);
  if (!At)
    return std::nullopt;
  return TraceStep{*At, &Variable,
                   Variable.hasInit() ? assigned(Variable.getInit())
                                      : Value{Value::Unset}};
}

Trace Locals::traceOf(const VarDecl &Variable, ArrayRef<const Stmt *> Probes) {
  const ArrayRef<Mention> Mentions = mentionsOf(Variable);
  const auto IsEver = [&](Mention::Purpose For) {
    return llvm::is_contained(
        llvm::map_range(Mentions, std::mem_fn(&Mention::For)), For);
  };
  const std::optional<TraceStep> Birth = birthOf(Variable);
  if (!Birth || IsEver(Mention::Aliased))
    return {};
  const bool IsLent = IsEver(Mention::Lent);

  std::vector<TraceStep> Steps = {*Birth};
  const auto Add = [&](const Stmt *S, std::optional<Value> Sets,
                       bool Inspects = false) {
    if (const std::optional<Position> At = Graph.positionOf(S))
      Steps.push_back({*At, S, Sets, Inspects});
  };
  for (const Stmt *Probe : Probes)
    Add(Probe, std::nullopt);
  for (const Mention &Next : Mentions) {
    Add(Next.Name, std::nullopt, Next.For != Mention::Passed);
    // Whoever was lent the address may have kept it, and store through it.
    if (Next.Changer)
      Add(Next.Changer, IsLent && Next.Becomes.Is == Value::Assigned
                            ? Value()
                            : Next.Becomes);
  }
  return {Graph, Steps, IsLent ? nullptr : &Variable};
}

const Trace &Locals::traceOf(const VarDecl &Variable) {
  std::optional<Trace> &Followed = Variables[&Variable].Followed;
  if (!Followed)
    Followed = traceOf(Variable, {});
  return *Followed;
}

Value Locals::valueOf(const Expr *E) {
  if (const Value Constant = assigned(E); Constant.Number)
    return Constant;
  const Expr *Name = E->IgnoreParenCasts();
  const VarDecl *Variable = variableOf(Name);
  return Variable ? traceOf(*Variable).before(Name) : Value();
}

} // namespace cudatidy
