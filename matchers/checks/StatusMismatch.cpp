// cuda-status-mismatch: one library's status taken for another's.

#include "matchers/ast/Macros.h"
#include "matchers/ast/Matchers.h"
#include "matchers/checks/Definition.h"
#include "matchers/checks/Finder.h"
#include "matchers/summary/Terms.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Lex/MacroInfo.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace cudatidy {
namespace {

enum class MismatchKind : uint8_t { OtherLibrary, BareNumber };

/// Tells which library a value comes from, also once it is an integer.
class Origins {
public:
  Origins(ParsedUnit &U, const Body &Source);
  const Library *of(const Expr *E) const;

private:
  void learn(const VarDecl *Variable, const Expr *Value);

  ParsedUnit &U;
  /// Null for an integer that is given values of several kinds.
  llvm::DenseMap<const VarDecl *, const Library *> Integers;
};

class MismatchFinder {
public:
  explicit MismatchFinder(Finder &F) : F(F), U(F.U), Origin(U, F.Source) {}
  void run();

private:
  void visitCast(const CastExpr &Cast);
  void visitComparison(const BinaryOperator &Comparison);
  void visitSwitch(const SwitchStmt &Switch);
  void visitCall(const CallExpr &Call);
  void visitNumber(const Stmt &Culprit, const Expr &Status, const Expr &Code);
  void reportConstant(const Stmt &Culprit, SourceLocation Loc,
                      const Expr &Constant, const Library &Actual,
                      const Library &Assumed, StringRef Verb);
  Match describe(const Stmt &Culprit, SourceLocation Loc, const Library &Actual,
                 const Library &Assumed, StringRef Verb) const;

  Finder &F;
  ParsedUnit &U;
  Origins Origin;
};

} // namespace

Origins::Origins(ParsedUnit &U, const Body &Source) : U(U) {
  for (const Stmt *S : Source.statements()) {
    if (const auto *Declarations = dyn_cast<DeclStmt>(S)) {
      for (const Decl *D : Declarations->decls())
        if (const auto *Variable = dyn_cast<VarDecl>(D);
            Variable && Variable->hasInit())
          learn(Variable, Variable->getInit());
    } else if (const auto *Store = dyn_cast<BinaryOperator>(S);
               Store && Store->isAssignmentOp()) {
      learn(variableOf(Store->getLHS()),
            Store->isCompoundAssignmentOp() ? Store : Store->getRHS());
    } else if (const auto *Unary = dyn_cast<UnaryOperator>(S);
               Unary && (Unary->isIncrementDecrementOp() ||
                         Unary->getOpcode() == UO_AddrOf)) {
      learn(variableOf(Unary->getSubExpr()), Unary);
    }
  }
}

void Origins::learn(const VarDecl *Variable, const Expr *Value) {
  if (!Variable || !Variable->isLocalVarDecl() ||
      !Variable->getType()->isIntegerType() ||
      Variable->getType()->isBooleanType() || constantOf(Value, U.Context))
    return;
  const Library *Lib = isa<CompoundAssignOperator>(Value) ? nullptr : of(Value);
  const auto [Entry, IsNew] = Integers.try_emplace(Variable, Lib);
  if (Entry->second != Lib)
    Entry->second = nullptr;
}

const Library *Origins::of(const Expr *E) const {
  for (E = E->IgnoreParens(); !U.Libraries.statusOf(*E);
       E = E->IgnoreParens()) {
    if (const auto *Full = dyn_cast<FullExpr>(E))
      E = Full->getSubExpr();
    else if (const auto *Cast = dyn_cast<CastExpr>(E);
             Cast && Cast->getType()->isIntegerType() &&
             !Cast->getType()->isBooleanType())
      E = Cast->getSubExpr();
    else
      return Integers.lookup(variableOf(E));
  }
  return U.Libraries.statusOf(*E);
}

/// A status's name without its library's prefix, for comparing meanings.
static std::string meaningOf(StringRef Code) {
  std::string Letters;
  llvm::copy_if(Code.lower(), std::back_inserter(Letters), llvm::isAlpha);
  for (const StringRef Prefix : {"status", "error"})
    if (const size_t At = Letters.find(Prefix);
        At != std::string::npos && At + Prefix.size() < Letters.size())
      return Letters.substr(At + Prefix.size());
  return Letters;
}

/// A code of Actual that means something else as one of Assumed.
static std::string misreading(const StatusTypes &Libraries,
                              const Library &Actual, const Library &Assumed) {
  const EnumDecl *Given = Libraries.codesOf(Actual);
  const EnumDecl *Read = Libraries.codesOf(Assumed);
  std::string Example = "their codes differ";
  if (!Given || !Read)
    return Example;
  bool HasExample = false;
  for (const EnumConstantDecl *From : Given->enumerators()) {
    const auto Same =
        llvm::find_if(Read->enumerators(), [&](const EnumConstantDecl *To) {
          return llvm::APSInt::isSameValue(To->getInitVal(),
                                           From->getInitVal());
        });
    const std::string Meaning = meaningOf(From->getName());
    if (From->getInitVal().isZero() || Same == Read->enumerator_end() ||
        meaningOf(Same->getName()) == Meaning)
      continue;
    if (!std::exchange(HasExample, true) || Meaning == "invalidvalue")
      Example =
          llvm::formatv("{0} reads as {1}", From->getName(), Same->getName());
  }
  return Example;
}

Match MismatchFinder::describe(const Stmt &Culprit, SourceLocation Loc,
                               const Library &Actual, const Library &Assumed,
                               StringRef Verb) const {
  return {.Culprit = &Culprit,
          .Loc = Loc,
          .Subject =
              Symbol((Actual.StatusType + " as " + Assumed.StatusType).str()),
          .Message = llvm::formatv("a {0} status is {1} a {2} status, and {3}; "
                                   "use {0}'s own check, constants and names",
                                   Actual.Name, Verb, Assumed.Name,
                                   misreading(U.Libraries, Actual, Assumed)),
          .Lib = &Actual};
}

void MismatchFinder::reportConstant(const Stmt &Culprit, SourceLocation Loc,
                                    const Expr &Constant, const Library &Actual,
                                    const Library &Assumed, StringRef Verb) {
  Match Found = describe(Culprit, Loc, Actual, Assumed, Verb);
  const auto *Name = dyn_cast<DeclRefExpr>(Constant.IgnoreParenCasts());
  if (Name && isa<EnumConstantDecl>(Name->getDecl()) &&
      constantOf(Name, U.Context) == U.Libraries.successOf(Assumed) &&
      U.Libraries.successOf(Assumed) == U.Libraries.successOf(Actual)) {
    Found.Related = Name;
    // A macro goes on to describe the status, too.
    if (!inOwnMacro(U, Name->getLocation()).isValid())
      Found.Level = Severity::Note;
  }
  F.report(std::move(Found));
}

void MismatchFinder::visitCast(const CastExpr &Cast) {
  const Library *To = U.Libraries.statusOf(Cast.getType());
  const auto *Implicit = dyn_cast<ImplicitCastExpr>(&Cast);
  if (!To || (Implicit && Implicit->isPartOfExplicitCast()))
    return;
  const Expr *Operand =
      Implicit ? Cast.getSubExpr() : Cast.getSubExprAsWritten();
  const Library *From = Origin.of(Operand);
  if (!From || From == To)
    return;
  // An implicit conversion in a macro belongs with the macro's other faults.
  const Stmt *User = F.Source.parent(&Cast);
  const SourceLocation Loc = Implicit && User &&
                                     Cast.getBeginLoc().isMacroID() &&
                                     User->getBeginLoc().isMacroID()
                                 ? User->getBeginLoc()
                                 : Cast.getBeginLoc();
  if (Implicit && constantOf(Operand, U.Context))
    return reportConstant(Cast, Loc, *Operand, *To, *From,
                          "given the value of");
  F.report(
      describe(Cast, Loc, *From, *To, Implicit ? "converted to" : "cast to"));
}

/// Zero is success for good. Other codes have been renumbered before.
void MismatchFinder::visitNumber(const Stmt &Culprit, const Expr &Status,
                                 const Expr &Code) {
  const Expr *Bare = Code.IgnoreParenImpCasts();
  if (const auto *Minus = dyn_cast<UnaryOperator>(Bare);
      Minus && Minus->getOpcode() == UO_Minus)
    Bare = Minus->getSubExpr();
  const Library *Lib = isa<IntegerLiteral>(Bare)
                           ? U.Libraries.statusOf(*Status.IgnoreParenCasts())
                           : nullptr;
  const EnumDecl *Codes = Lib ? U.Libraries.codesOf(*Lib) : nullptr;
  const int64_t Number =
      Codes ? constantOf(Code.IgnoreParenImpCasts(), U.Context).value_or(0) : 0;
  // A macro that stands for the number is a name for it.
  if (Number == 0 || constantOf(&Status, U.Context) ||
      (spelledBy(U, Bare->getBeginLoc()) &&
       spelledBy(U, Bare->getBeginLoc())->Definition->isObjectLike()))
    return;
  const auto Named =
      llvm::find_if(Codes->enumerators(), [&](const EnumConstantDecl *Each) {
        return Each->getInitVal() == Number;
      });
  const bool Exists = Named != Codes->enumerator_end();
  F.report(
      {.Kind = MismatchKind::BareNumber,
       .Culprit = &Culprit,
       .Loc = Code.getBeginLoc(),
       .Subject = Symbol(Lib->StatusType),
       .Message =
           Exists
               ? llvm::formatv(
                     "a {0} status is compared with the number {1}, whose "
                     "meaning can change between versions; today it is {2}",
                     Lib->Name, Number, Named->getName())
                     .str()
               : llvm::formatv("a {0} status is compared with the number {1}, "
                               "which is no code in this version, so the two "
                               "are never equal; name the code that is meant",
                               Lib->Name, Number)
                     .str(),
       .Level = Exists ? Severity::Note : Severity::Error,
       .Cause = inOwnMacro(U, Bare->getBeginLoc())});
}

void MismatchFinder::visitComparison(const BinaryOperator &Comparison) {
  const Expr *Value = Comparison.getLHS();
  const Expr *Other = Comparison.getRHS();
  if (Comparison.isEqualityOp()) {
    visitNumber(Comparison, *Value, *Other);
    visitNumber(Comparison, *Other, *Value);
  }
  if (!Origin.of(Value) || !Origin.of(Other) ||
      Origin.of(Value) == Origin.of(Other))
    return;
  if (constantOf(Value, U.Context))
    std::swap(Value, Other);
  // Two constants are compared to show that they agree.
  if (!constantOf(Value, U.Context))
    reportConstant(Comparison, Comparison.getOperatorLoc(), *Other,
                   *Origin.of(Value), *Origin.of(Other), "compared with");
}

void MismatchFinder::visitSwitch(const SwitchStmt &Switch) {
  const Library *Actual =
      Switch.getCond() ? Origin.of(Switch.getCond()) : nullptr;
  for (const SwitchCase *Label = Switch.getSwitchCaseList(); Actual && Label;
       Label = Label->getNextSwitchCase())
    if (const auto *Case = dyn_cast<CaseStmt>(Label)) {
      visitNumber(*Case, *Switch.getCond(), *Case->getLHS());
      if (const Library *Assumed = Origin.of(Case->getLHS());
          Assumed && Assumed != Actual)
        reportConstant(*Case, Case->getBeginLoc(), *Case->getLHS(), *Actual,
                       *Assumed, "switched on as");
    }
}

/// The one library as whose status a function takes its integer parameter.
static std::pair<const Library *, const Expr *>
libraryAssumedFor(ParsedUnit &U, const Body &Callee,
                  const ParmVarDecl *Parameter) {
  std::pair<const Library *, const Expr *> Assumed;
  for (const DeclRefExpr *Use : Callee.all<DeclRefExpr>()) {
    if (Use->getDecl() != Parameter)
      continue;
    const Expr *Converted = Callee.wrapped(Use);
    // `(cudaError_t)code` and `code == cudaSuccess` both name a library.
    const auto Comparison =
        binaryOperator(hasAnyOperatorName("==", "!="),
                       hasOperands(equalsNode(Converted),
                                   ignoringParenCasts(expr().bind("typed"))));
    const auto *Typed = boundAt<Expr>(
        "typed", expr(anyOf(explicitCastExpr().bind("typed"), Comparison)),
        Callee.parent(Converted), U.Context);
    const Library *Lib = U.Libraries.statusOf(Typed ? *Typed : *Converted);
    if (Lib && Assumed.first && Lib != Assumed.first)
      return {};
    if (Lib)
      Assumed = {Lib, Use};
  }
  return Assumed;
}

void MismatchFinder::visitCall(const CallExpr &Call) {
  const FunctionDecl *Callee =
      isa<CXXOperatorCallExpr>(Call) ? nullptr : Call.getDirectCallee();
  for (unsigned Index = 0;
       Callee && Index < std::min(Call.getNumArgs(), Callee->getNumParams());
       ++Index) {
    const Library *Actual = Origin.of(Call.getArg(Index));
    const std::optional<unsigned> Known =
        Actual && Callee->getParamDecl(Index)->getType()->isBuiltinType()
            ? U.Bodies.indexOf(*Callee)
            : std::nullopt;
    if (!Known)
      continue;
    const Body &Inside = U.Bodies[*Known];
    const auto [Assumed, Use] =
        libraryAssumedFor(U, Inside, Inside.function().getParamDecl(Index));
    if (!Assumed || Assumed == Actual)
      continue;
    Match Found =
        describe(Call, Call.getBeginLoc(), *Actual, *Assumed, "passed on as");
    Found.Notes = {
        F.noteAt(Use->getExprLoc(),
                 llvm::formatv("the integer is taken for a {0} status here",
                               Assumed->Name))};
    F.report(std::move(Found));
  }
}

void MismatchFinder::run() {
  for (const Stmt *S : F.Source.statements()) {
    if (const auto *Cast = dyn_cast<CastExpr>(S))
      visitCast(*Cast);
    else if (const auto *Binary = dyn_cast<BinaryOperator>(S);
             Binary && Binary->isComparisonOp())
      visitComparison(*Binary);
    else if (const auto *Switch = dyn_cast<SwitchStmt>(S))
      visitSwitch(*Switch);
    else if (const auto *Call = dyn_cast<CallExpr>(S))
      visitCall(*Call);
  }
}

static void findStatusMismatches(Finder &F) { MismatchFinder(F).run(); }

const CheckDefinition StatusMismatchCheck = {
    .Name = "cuda-status-mismatch",
    .Summary = "One library's status is used as another's.",
    .Level = Severity::Error,
    .Find = findStatusMismatches};

} // namespace cudatidy
