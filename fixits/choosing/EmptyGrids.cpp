#include "fixits/choosing/EmptyGrids.h"
#include "matchers/summary/Terms.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cudatidy {

static constexpr StringRef Axes[] = {"x", "y", "z"};

static const Expr *bare(const Expr *E) {
  while (true) {
    const Expr *Inner = E->IgnoreImplicit()->IgnoreParenCasts();
    if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(Inner))
      Inner = Default->getExpr();
    else if (const auto *Copy = dyn_cast<CXXConstructExpr>(Inner);
             Copy && Copy->getConstructor()->isCopyOrMoveConstructor())
      Inner = Copy->getArg(0);
    if (std::exchange(E, Inner) == Inner)
      return E;
  }
}

/// The numbers that are not zero if Condition has that outcome.
static void addNonZero(const Expr *Condition, bool Outcome,
                       const ASTContext &Context,
                       SmallVectorImpl<const Expr *> &Found) {
  Condition = Condition->IgnoreParenImpCasts();
  const auto *Binary = dyn_cast<BinaryOperator>(Condition);
  if (const auto *Not = dyn_cast<UnaryOperator>(Condition);
      Not && Not->getOpcode() == UO_LNot) {
    addNonZero(Not->getSubExpr(), !Outcome, Context, Found);
  } else if (Binary && Binary->getOpcode() == (Outcome ? BO_LAnd : BO_LOr)) {
    addNonZero(Binary->getLHS(), Outcome, Context, Found);
    addNonZero(Binary->getRHS(), Outcome, Context, Found);
  } else if (const auto Test =
                 Binary ? comparisonOf(*Binary, Context) : std::nullopt) {
    if (holds(Test->How, 0, Test->Number) != Outcome)
      Found.push_back(Test->Subject);
  } else if (Outcome) {
    Found.push_back(Condition);
  }
}

static bool leaves(const Stmt *Branch) {
  if (const auto *Block = dyn_cast_or_null<CompoundStmt>(Branch))
    return leaves(Block->body_back());
  if (const auto *Full = dyn_cast_or_null<FullExpr>(Branch))
    Branch = Full->getSubExpr();
  const auto *Call = dyn_cast_or_null<CallExpr>(Branch);
  return isa_and_nonnull<ReturnStmt, ContinueStmt, BreakStmt, CXXThrowExpr>(
             Branch) ||
         (Call && Call->getDirectCallee() &&
          Call->getDirectCallee()->isNoReturn());
}

EmptyGrids::EmptyGrids(ParsedUnit &U, const Body &Source)
    : U(U), Source(Source) {
  for (const DeclRefExpr *Name : Source.all<DeclRefExpr>()) {
    const Expr *Used = Source.wrapped(Name);
    if (const auto *Member = dyn_cast_or_null<MemberExpr>(Source.parent(Used)))
      Used = Source.wrapped(Member);
    if (const VarDecl *Variable = variableOf(Name);
        Variable && Used->isLValue() && !Used->getType().isConstQualified())
      Changes[Variable].push_back(Source.parent(Used));
  }
  for (const IfStmt *If : Source.all<IfStmt>()) {
    SmallVector<const Expr *, 2> NonZero;
    if (If->getCond() && leaves(If->getThen()))
      addNonZero(If->getCond(), false, U.Context, NonZero);
    for (const Expr *Each : NonZero)
      Exits[fingerprintOf(Each, U.Context)].push_back(If);
  }
}

/// A lambda does not see what the function around it does to a variable.
bool EmptyGrids::isFixed(const VarDecl *Variable) const {
  return Variable && !Variable->getType()->isReferenceType() &&
         (Variable->getType().isConstQualified() ||
          (Variable->hasLocalStorage() &&
           Variable->getDeclContext() == &Source.function() &&
           !Changes.contains(Variable)));
}

/// What a variable needs, given what its definition needs.
EmptyGrids::Needs EmptyGrids::orElse(const Needs &Defined, Count Named) const {
  const bool StillHolds =
      llvm::all_of(Defined.Positive, [&](const Count &Each) {
        return isFixed(variableOf(Each.Value));
      });
  return Defined.Positive.empty() || (Defined.RoundsDown && StillHolds)
             ? Defined
             : Needs{{Named}};
}

/// What does not depend on the input is empty only by mistake.
bool EmptyGrids::isConstant(const Expr *E) {
  const auto *Call = dyn_cast<CallExpr>(E);
  if (Call && Call->getNumArgs() != 0 &&
      !isa<CXXMemberCallExpr, CXXOperatorCallExpr>(Call) && isPure(Call))
    return llvm::all_of(Call->arguments(), [&](const Expr *Argument) {
      return isConstant(bare(Argument));
    });
  return constantOf(E, U.Context) ||
         (!E->isValueDependent() && E->isPRValue() &&
          E->getType()->isFloatingType() && E->isEvaluatable(U.Context));
}

/// Adds the terms of a sum, each with whether it is subtracted.
static void addTerms(const Expr *E, bool IsNegated,
                     SmallVectorImpl<std::pair<const Expr *, bool>> &Terms) {
  const auto *Sum = dyn_cast<BinaryOperator>(bare(E));
  if (!Sum || !Sum->isAdditiveOp())
    return Terms.push_back({bare(E), IsNegated});
  addTerms(Sum->getLHS(), IsNegated, Terms);
  addTerms(Sum->getRHS(), IsNegated != (Sum->getOpcode() == BO_Sub), Terms);
}

/// `(n + d - 1) / d` and `n / d` are both empty without n.
EmptyGrids::Needs EmptyGrids::ofQuotient(const BinaryOperator &Division,
                                         unsigned Depth) {
  const Fingerprint Divisor = fingerprintOf(Division.getRHS(), U.Context);
  const std::optional<int64_t> Size = constantOf(Division.getRHS(), U.Context);
  SmallVector<std::pair<const Expr *, bool>, 3> Terms;
  addTerms(Division.getLHS(), false, Terms);
  // What is added to the work: so many divisors, and a number.
  int64_t Divisors = 0;
  int64_t Number = 0;
  const Expr *Work = nullptr;
  for (const auto &[Term, IsNegated] : Terms) {
    if (const std::optional<int64_t> Value = constantOf(Term, U.Context))
      Number += IsNegated ? -*Value : *Value;
    else if (!IsNegated && fingerprintOf(Term, U.Context) == Divisor)
      ++Divisors;
    else if (IsNegated || std::exchange(Work, Term))
      return {{{&Division}}};
  }
  const bool RoundsUp =
      Size ? Number == *Size - 1 : Divisors == 1 && Number == -1;
  if (!Work || (!RoundsUp && (Divisors != 0 || Number != 0)))
    return {{{&Division}}};
  Needs Found = ofNumber(Work, Depth);
  Found.RoundsDown |= !RoundsUp;
  return Found;
}

EmptyGrids::Needs EmptyGrids::ofNumber(const Expr *E, unsigned Depth) {
  E = bare(E);
  if (isConstant(E))
    return {};
  if (Depth == limits::GridDepth)
    return {{{E}}};
  const auto IsSure = [&](const Expr *Part) {
    return ofNumber(Part, Depth + 1).Positive.empty();
  };
  if (const VarDecl *Variable = variableOf(E);
      isFixed(Variable) && Variable->hasInit() && !isa<ParmVarDecl>(Variable))
    return orElse(ofNumber(Variable->getInit(), Depth + 1), {E});
  if (const auto *Member = dyn_cast<MemberExpr>(E);
      Member && !Member->isArrow() && Member->getMemberDecl()->getIdentifier())
    if (const auto *Axis = llvm::find(Axes, Member->getMemberDecl()->getName());
        Axis != std::end(Axes))
      return orElse(ofAxis(Member->getBase(), Axis - Axes, Depth + 1), {E});
  if (const auto *Choice = dyn_cast<ConditionalOperator>(E);
      Choice && IsSure(Choice->getTrueExpr()) && IsSure(Choice->getFalseExpr()))
    return {};
  if (const auto *Call = dyn_cast<CallExpr>(E);
      Call && Call->getNumArgs() == 2) {
    const StringRef Name = U.Callees.of(*Call).Name.str();
    if ((Name == "max" || Name == "std::max")
            ? llvm::any_of(Call->arguments(), IsSure)
            : (Name == "min" || Name == "std::min") &&
                  llvm::all_of(Call->arguments(), IsSure))
      return {};
  }
  const auto *Binary = dyn_cast<BinaryOperator>(E);
  if (Binary && Binary->getOpcode() == BO_Div &&
      Binary->getType()->isIntegerType())
    return ofQuotient(*Binary, Depth + 1);
  if (Binary && Binary->getOpcode() == BO_Mul) {
    Needs Both = ofNumber(Binary->getLHS(), Depth + 1);
    const Needs Other = ofNumber(Binary->getRHS(), Depth + 1);
    Both.Positive.append(Other.Positive);
    Both.RoundsDown |= Other.RoundsDown;
    return Both;
  }
  // `n / d + 1`, unless it is `(n - 1) / d + 1` with an n that wraps round.
  const auto *Rest = Binary && Binary->getOpcode() == BO_Add &&
                             constantOf(Binary->getRHS(), U.Context) > 0
                         ? dyn_cast<BinaryOperator>(bare(Binary->getLHS()))
                         : nullptr;
  if (!Rest || Rest->getOpcode() != BO_Div)
    return {{{E}}};
  const auto *Less = dyn_cast<BinaryOperator>(bare(Rest->getLHS()));
  if (!Less || Less->getOpcode() != BO_Sub ||
      !Less->getType()->isUnsignedIntegerType())
    return {};
  return U.Context.getTypeSize(Less->getType()) == 64 &&
                 constantOf(Less->getRHS(), U.Context) == 1
             ? ofNumber(Less->getLHS(), Depth + 1)
             : Needs();
}

EmptyGrids::Needs EmptyGrids::ofAxis(const Expr *E, unsigned Axis,
                                     unsigned Depth) {
  E = bare(E);
  if (E->getType()->isArithmeticType() || E->getType()->isEnumeralType())
    return Axis == 0 ? ofNumber(E, Depth) : Needs();
  if (const auto *Made = dyn_cast<CXXConstructExpr>(E);
      Made && Made->getNumArgs() == 3)
    return ofNumber(Made->getArg(Axis), Depth);
  const Count Named = {E, Axes[Axis]};
  const VarDecl *Variable = variableOf(E);
  if (Depth == limits::GridDepth || !Variable || !Variable->hasInit() ||
      isa<ParmVarDecl>(Variable))
    return {{Named}};
  const Needs AtFirst = ofAxis(Variable->getInit(), Axis, Depth + 1);
  if (isFixed(Variable))
    return orElse(AtFirst, Named);
  const auto KeepsItPositive = [&](const Stmt *Change) {
    if (const auto *Whole = dyn_cast<CXXOperatorCallExpr>(Change);
        Whole && Whole->getOperator() == OO_Equal)
      return ofAxis(Whole->getArg(1), Axis, Depth + 1).Positive.empty();
    const auto *Store = dyn_cast<BinaryOperator>(Change);
    const auto *Member = Store && Store->getOpcode() == BO_Assign
                             ? dyn_cast<MemberExpr>(Store->getLHS())
                             : nullptr;
    return Member &&
           (Member->getMemberDecl()->getName() != Axes[Axis] ||
            ofNumber(Store->getRHS(), limits::GridDepth - 1).Positive.empty());
  };
  return AtFirst.Positive.empty() && Variable->hasLocalStorage() &&
                 Variable->getDeclContext() == &Source.function() &&
                 !Variable->getType()->isReferenceType() &&
                 llvm::all_of(Changes.lookup(Variable), KeepsItPositive)
             ? Needs()
             : Needs{{Named}};
}

/// Only a variable that nothing changes still is as a test found it.
bool EmptyGrids::isTestedBefore(const Stmt *Launch, const Count &Wanted) const {
  if (!Wanted.Axis.empty() || !isFixed(variableOf(Wanted.Value)))
    return false;
  const Fingerprint Same = fingerprintOf(Wanted.Value, U.Context);
  if (const auto Found = Exits.find(Same); Found != Exits.end())
    for (const IfStmt *If : Found->second)
      if (isa<CompoundStmt>(Source.parent(If)) &&
          Source.contains(Source.parent(If), Launch) &&
          U.Sources.isBeforeInTranslationUnit(If->getEndLoc(),
                                              Launch->getBeginLoc()))
        return true;
  SmallVector<const Expr *, 2> NonZero;
  for (const Stmt *Part = Launch; Part; Part = Source.parent(Part))
    if (const auto *If = dyn_cast_or_null<IfStmt>(Source.parent(Part));
        If && If->getCond() && Source.isStatement(Part))
      addNonZero(If->getCond(), Part == If->getThen(), U.Context, NonZero);
  return llvm::any_of(NonZero, [&](const Expr *Each) {
    return fingerprintOf(Each, U.Context) == Same;
  });
}

EmptyGrids::Counts EmptyGrids::countsOf(const CUDAKernelCallExpr &Launch) {
  Counts Found;
  // A block is empty for lack of input only where it is the only one.
  for (const Expr *Shape :
       ArrayRef(Launch.getConfig()->getArgs(), Launch.getConfig()->getNumArgs())
           .take_front(2)) {
    const Expr *Given = Shape->IgnoreUnlessSpelledInSource();
    for (unsigned Axis = 0; Axis != std::size(Axes); ++Axis)
      for (const Count &Each : ofAxis(Shape, Axis, 0).Positive) {
        const auto IsSame = [&](const Count &Old) {
          return Old.Axis == Each.Axis &&
                 fingerprintOf(Old.Value, U.Context) ==
                     fingerprintOf(Each.Value, U.Context);
        };
        // The grid itself may have been tested, in place of the work.
        if (llvm::none_of(Found, IsSame) && !isTestedBefore(&Launch, Each) &&
            !isTestedBefore(&Launch, {Given}))
          Found.push_back(Each);
      }
    const auto *Made = dyn_cast<CXXConstructExpr>(bare(Shape));
    if (!Made || !llvm::all_of(Made->arguments(), [&](const Expr *Size) {
          return constantOf(bare(Size), U.Context) == 1;
        }))
      break;
  }
  return Found;
}

bool EmptyGrids::survives(const CUDAKernelCallExpr &Launch,
                          const Count &Each) const {
  const VarDecl *Variable = variableOf(Each.Value);
  return Variable && Variable->hasLocalStorage() &&
         !Variable->getType()->isReferenceType() &&
         llvm::none_of(Changes.lookup(Variable), [&](const Stmt *Change) {
           return Source.contains(&Launch, Change);
         });
}

bool EmptyGrids::isPure(const Stmt *E, unsigned Depth) {
  if (!E)
    return true;
  const Expr *Target = changedBy(E);
  // A called function may change its own variables.
  if (const VarDecl *Variable = variableOf(Target);
      Target && (Depth == 0 || !Variable || !Variable->hasLocalStorage() ||
                 Variable->getType()->isReferenceType()))
    return false;
  if (isa<CXXNewExpr, CXXDeleteExpr, CXXThrowExpr, AsmStmt>(E))
    return false;
  if (const auto *Call = dyn_cast<CallExpr>(E);
      Call && !isa<CUDAKernelCallExpr>(Call) &&
      !Source.configuresLaunch(Call)) {
    const CallInfo Info = U.Callees.of(*Call);
    const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Info.Callee);
    if (!Info.Callee || Info.Status)
      return false;
    const bool IsKnown = (Method && Method->isConst()) ||
                         Info.Callee->hasAttr<ConstAttr>() ||
                         Info.Callee->hasAttr<PureAttr>() ||
                         matchesAny(pureFunctions(), Info.Name.str());
    if (!IsKnown && (Depth == limits::GridDepth || !Info.Callee->hasBody() ||
                     Info.IsOpaque || U.Bodies.isUnread(*Info.Callee) ||
                     !isPure(Info.Callee->getBody(), Depth + 1)))
      return false;
  }
  return llvm::all_of(E->children(),
                      [&](const Stmt *Child) { return isPure(Child, Depth); });
}

} // namespace cudatidy
