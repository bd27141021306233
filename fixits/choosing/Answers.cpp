#include "fixits/choosing/Answers.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace cudatidy {

namespace {

/// What a call writes through one argument: `x` for `&x`, `*p` for `p`.
struct Output {
  const Expr *Named;
  bool IsPointedTo;

  bool isNamedIn(const Stmt *S, const ASTContext &Context) const {
    if (!S)
      return false;
    const auto *E = dyn_cast<Expr>(S);
    const auto *Star = dyn_cast<UnaryOperator>(S);
    if (IsPointedTo)
      E = Star && Star->getOpcode() == UO_Deref ? Star->getSubExpr() : nullptr;
    if (E && E->getStmtClass() == (IsPointedTo ? E : Named)->getStmtClass() &&
        fingerprintOf(E, Context) == fingerprintOf(Named, Context))
      return true;
    return llvm::any_of(S->children(), [&](const Stmt *Child) {
      return isNamedIn(Child, Context);
    });
  }
};

} // namespace

static std::optional<Output> outputOf(const Expr *Argument) {
  const QualType Type = Argument->getType();
  const Expr *Bare = Argument->IgnoreParenCasts();
  const auto *Address = dyn_cast<UnaryOperator>(Bare);
  if (!Address || Address->getOpcode() != UO_AddrOf)
    return Type->isPointerType() && Type->getPointeeType()->isPointerType() &&
                   !Type->getPointeeType().isConstQualified()
               ? std::optional(Output{Bare, true})
               : std::nullopt;
  if (Type->isPointerType() && Type->getPointeeType().isConstQualified())
    return std::nullopt;
  const Expr *Named = Address->getSubExpr()->IgnoreParens();
  // Data that is copied back, or a struct, tells of a failure only against a
  // value that was set before.
  const VarDecl *Variable = variableOf(Named);
  const bool IsPreset = Variable && Variable->hasInit() &&
                        !isa<CXXConstructExpr>(Variable->getInit());
  if ((Type->isVoidPointerType() || Named->getType()->isRecordType()) &&
      !IsPreset)
    return std::nullopt;
  return Output{Named, false};
}

/// The condition that a statement starts with.
static const Expr *testOf(const Stmt *S) {
  while (const auto *Once = dyn_cast<DoStmt>(S))
    S = isa<CompoundStmt>(Once->getBody()) &&
                !cast<CompoundStmt>(Once->getBody())->body_empty()
            ? cast<CompoundStmt>(Once->getBody())->body_front()
            : Once->getBody();
  if (const auto *If = dyn_cast<IfStmt>(S))
    return If->getCond();
  const Expr *Value = nullptr;
  if (const auto *Return = dyn_cast<ReturnStmt>(S))
    Value = Return->getRetValue();
  else if (const auto *Declaration = dyn_cast<DeclStmt>(S);
           Declaration && Declaration->isSingleDecl() &&
           isa<VarDecl>(Declaration->getSingleDecl()))
    Value = cast<VarDecl>(Declaration->getSingleDecl())->getInit();
  if (const auto *Choice =
          Value ? dyn_cast<ConditionalOperator>(Value->IgnoreParenImpCasts())
                : nullptr)
    return Choice->getCond();
  return Value && Value->isKnownToHaveBooleanValue() ? Value : nullptr;
}

/// Whether the first statement to name the output tests it.
static bool isTestedNext(const Site &S, const Output &Written) {
  constexpr size_t LookAhead = 8;
  for (const Stmt *Next :
       S.Source.following(S.Source.statementOf(S.Found.Culprit))
           .take_front(LookAhead))
    if (Written.isNamedIn(Next, S.U.Context)) {
      const Expr *Test = testOf(Next);
      // A status test around a call that is given the output is no test of it.
      return Written.isNamedIn(Test, S.U.Context) &&
             llvm::none_of(S.Source.all<CallExpr>(), [&](const CallExpr *Call) {
               return S.U.Callees.of(*Call).Status &&
                      S.Source.contains(Test, Call);
             });
    }
  return false;
}

std::string whyFailureIsAnswer(const Site &S) {
  const auto *Call = cast<CallExpr>(S.Found.Culprit);
  const CallInfo Info = S.U.Callees.of(*Call);
  const auto Probes = [&](const CallExpr *Other) {
    return S.U.Callees.of(*Other).is(Trait::Answers);
  };
  if (Info.is(Trait::Answers) ||
      (Info.is(Trait::PreparesProbe) &&
       llvm::any_of(S.Source.all<CallExpr>(), Probes)))
    return llvm::formatv(
        "a failure of '{0}' may be an answer that the program expects",
        Info.Name.str());
  for (const Expr *Argument : Call->arguments())
    if (const std::optional<Output> Written = outputOf(Argument);
        Written && isTestedNext(S, *Written))
      return llvm::formatv("'{0}' is tested next, which may be how the program "
                           "copes with a failure",
                           S.U.Where.textOf(Written->Named->getSourceRange()));
  return "";
}

} // namespace cudatidy
