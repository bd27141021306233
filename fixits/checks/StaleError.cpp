// The fixes that leave the right error for the next read of the last error.

#include "matchers/checks/StaleError.h"

#include "fixits/text/Spans.h"
#include "matchers/ast/Macros.h"
#include "matchers/ast/Matchers.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace cudatidy {

/// The branch of If that runs only when Status has failed.
static const Stmt *failureBranch(const Site &S, const IfStmt &If,
                                 const StatementMatcher &Status) {
  const auto Constant = expr(satisfies(
      [&](const Expr &E) { return constantOf(&E, S.U.Context).has_value(); }));
  const auto Comparison = binaryOperator(
      hasAnyOperatorName("==", "!="),
      hasOperands(ignoringParenImpCasts(expr(Status)), Constant.bind("code")));
  const auto Test = matchAt(expr(ignoringParenImpCasts(expr(
                                anyOf(Comparison.bind("comparison"), Status)))),
                            If.getCond(), S.U.Context);
  if (!Test)
    return nullptr;
  const auto *Compared = Test->getNodeAs<BinaryOperator>("comparison");
  const bool HoldsOnFailure =
      !Compared || (constantOf(Test->getNodeAs<Expr>("code"), S.U.Context) ==
                    0) == (Compared->getOpcode() == BO_NE);
  return HoldsOnFailure ? If.getThen() : If.getElse();
}

static const CallExpr *findLastErrorRead(const Site &S, const Stmt *Part) {
  const auto Read = callExpr(satisfies([&](const Expr &Call) {
    return S.U.Callees.of(Call).is(Trait::ReadsLastError);
  }));
  return boundAt<CallExpr>("read", isOrHolds(Read.bind("read")), Part,
                           S.U.Context);
}

static const Stmt *firstStatementOf(const Stmt *Branch) {
  const auto *Block = dyn_cast_or_null<CompoundStmt>(Branch);
  return Block ? Block->body_front() : Branch;
}

static FixPlan planSecondRead(const Site &S) {
  const Stmt *Statement = S.Source.statementOf(S.Found.Culprit);
  const Stmt *Outer = S.Source.parent(Statement);
  const auto *If = dyn_cast_or_null<IfStmt>(
      isa_and_nonnull<CompoundStmt>(Outer) ? S.Source.parent(Outer) : Outer);
  const CallExpr *First = If ? findLastErrorRead(S, If->getCond()) : nullptr;
  // The second read must still reset the error on every failing path.
  if (First && First->getBeginLoc().isFileID() &&
      S.P.Others.callOf(runtime().PeekLastError, First->getBeginLoc()) ==
          runtime().PeekLastError.str() + "()" &&
      !isa<IfStmt>(Statement) &&
      S.U.Callees.of(*cast<Expr>(S.Found.Culprit)).is(Trait::ResetsLastError) &&
      firstStatementOf(failureBranch(S, *If, stmt(equalsNode(First)))) ==
          Statement)
    if (const std::optional<Span> Name =
            writtenSpan(S.U, First->getCallee()->getExprLoc()))
      return {.Title =
                  "Peek in the test, so that the second read gets the error",
              .Edits = {replace(S.U, *Name, runtime().PeekLastError.str())}};
  return FixPlan::withheld(
      "the result of the first read has to be kept in a variable");
}

/// The variable that User stores a status in, or null.
static const VarDecl *holderIn(const Site &S, const Stmt *User) {
  const auto Variable = varDecl().bind("holder");
  const auto Store = stmt(anyOf(
      binaryOperator(hasOperatorName("="),
                     hasLHS(ignoringParenImpCasts(declRefExpr(to(Variable))))),
      declStmt(hasSingleDecl(Variable))));
  return boundAt<VarDecl>("holder", Store, User, S.U.Context);
}

/// The `if` that tests the call's status, there or in the statement after it.
static const Stmt *handlerOf(const Site &S) {
  const auto *Call = cast<Expr>(S.Found.Culprit);
  const Stmt *Statement = S.Source.statementOf(Call);
  const Stmt *User = S.Source.user(Call);
  const VarDecl *Holder = holderIn(S, User);
  const auto *If = dyn_cast_or_null<IfStmt>(Statement);
  if (const ArrayRef<const Stmt *> Rest = If || !Holder
                                              ? ArrayRef<const Stmt *>()
                                              : S.Source.following(Statement);
      !Rest.empty())
    If = dyn_cast<IfStmt>(Rest.front());
  if (!If)
    return nullptr;
  if (!Holder)
    return failureBranch(S, *If, stmt(equalsNode(Call)));
  return failureBranch(
      S, *If,
      stmt(anyOf(equalsNode(User), declRefExpr(to(equalsNode(Holder))))));
}

static FixPlan clearWith(std::string Title, std::vector<Edit> Edits) {
  for (Edit &Change : Edits)
    Change.OnlyClears = true;
  return {.Title = std::move(Title), .Edits = std::move(Edits)};
}

static FixPlan clearIn(const Site &S, const Stmt *Handler) {
  const std::string Clear = S.P.Others.clearAt(
      S.U.Sources.getFileLoc(S.Found.Culprit->getBeginLoc()));
  if (Clear.empty())
    return FixPlan::withheld("the project has no name for clearing the error "
                             "that works for HIP too");
  FixPlan Cleared = {.Title = "Clear the error where it is handled"};
  if (const auto *Block = dyn_cast<CompoundStmt>(Handler);
      Block && Block->getLBracLoc().isFileID()) {
    if (isa_and_nonnull<DeclStmt>(Block->body_front()) &&
        S.P.Rules.DeclarationsComeFirst)
      return FixPlan::withheld(BeforeDeclaration);
    const auto [File, Brace] =
        S.U.Sources.getDecomposedLoc(Block->getLBracLoc());
    const Outline &Text = S.U.outlineOf(File);
    const unsigned First =
        Block->body_empty() ? Brace
                            : S.U.Sources.getFileOffset(S.U.Sources.getFileLoc(
                                  Block->body_front()->getBeginLoc()));
    if (First != Brace && startsLine(Text.Text, First) &&
        Text.directivesIn(Brace, First).empty())
      Cleared.Edits = {
          insert(S.U, File, First,
                 (Clear +
                  (S.U.Context.getLangOpts().LineComment
                       ? " // Handled here, so clear it."
                       : "") +
                  newlineAt(Text.Text, First) + indentationAt(Text.Text, First))
                     .str())};
    else
      Cleared.Edits = {insert(S.U, File, Brace + 1, " " + Clear)};
    return clearWith(Cleared.Title, Cleared.Edits);
  }
  const std::optional<Span> Text =
      S.Source.parent(Handler)->getBeginLoc().isFileID()
          ? writtenSpan(S.U, Handler->getSourceRange())
          : std::nullopt;
  const std::optional<Layout> Where =
      Text ? layOut(S, Handler, *Text) : std::nullopt;
  if (!Text || !Where || Where->Braces.empty())
    return FixPlan::withheld(
        "the failure is handled inside a macro, which should clear it");
  Cleared.Edits = {Where->Braces.front(),
                   insert(S.U, Text->File, Where->Begin, Clear + Where->Gap),
                   Where->Braces.back()};
  return clearWith(Cleared.Title, Cleared.Edits);
}

/// For a status that is stored, and handled in more ways than one branch.
static std::optional<FixPlan> clearAfterStore(const Site &S) {
  const Stmt *Store = S.Source.user(cast<Expr>(S.Found.Culprit));
  const VarDecl *Holder = holderIn(S, Store);
  if (!Holder || !S.Source.isStatement(Store) ||
      Holder->getLocation().isMacroID() || S.P.Rules.DeclarationsComeFirst ||
      llvm::any_of(S.U.statusCallsOf(S.Source), [](const StatusCall &Each) {
        return Each.Info.is(Trait::ReadsLastError);
      }))
    return std::nullopt;
  const std::optional<Span> Text = writtenSpan(S.U, Store->getSourceRange());
  const std::optional<Layout> Where =
      Text ? layOut(S, Store, *Text) : std::nullopt;
  const std::string Clear = Text ? S.P.Others.clearAt(startOf(S.U, *Text)) : "";
  if (!Text || !Where || !Where->Braces.empty() || Clear.empty())
    return std::nullopt;
  const bool HasLines = StringRef(Where->Gap).contains('\n');
  const std::string Added =
      Where->Gap + "if (" + Holder->getName().str() + ")" + Where->Gap +
      (HasLines ? S.U.outlineOf(Text->File).Indent.str() + Clear +
                      " // Handled below, so clear it."
                : Clear);
  return clearWith("Clear the error after the call",
                   {insert(S.U, Text->File, Where->After, Added)});
}

static FixPlan planClear(const Site &S) {
  if (S.Source.useOf(cast<Expr>(S.Found.Culprit)) == ValueUse::DroppedOnPurpose)
    return FixPlan::withheld(
        "a clear after the call would run when it succeeds "
        "too, and could lose another error");
  const Stmt *Handler = handlerOf(S);
  if (!Handler || findLastErrorRead(S, Handler))
    return clearAfterStore(S).value_or(FixPlan::withheld(
        "no one branch next to the call handles its failure"));
  return clearIn(S, Handler);
}

std::optional<FixPlan> planClearInChecker(Planner &P, const Body &Source) {
  const FunctionDecl &Function = Source.function();
  const auto *Block = dyn_cast<CompoundStmt>(Function.getBody());
  const auto *If =
      Block ? dyn_cast_or_null<IfStmt>(Block->body_front()) : nullptr;
  if (!If || Function.getNumParams() == 0 || Source.runsOnDevice() ||
      P.U.Libraries.statusOf(
          Function.getParamDecl(0)->getType().getNonReferenceType()) !=
          &P.U.Libraries.runtime())
    return std::nullopt;
  const Match Found = {.Culprit = If};
  const Site S = {P, P.U, Source, Found};
  const Stmt *Handler = failureBranch(
      S, *If, declRefExpr(to(equalsNode(Function.getParamDecl(0)))));
  if (!Handler || findLastErrorRead(S, Handler))
    return std::nullopt;
  FixPlan Cleared = clearIn(S, Handler);
  return Cleared.Edits.empty() ? std::nullopt
                               : std::optional(std::move(Cleared));
}

FixPlan fixStaleError(const Site &S) {
  return S.Found.Kind == StaleKind::SecondRead ? planSecondRead(S)
                                               : planClear(S);
}

} // namespace cudatidy
