// Fixes to a test of a status and to the branch that it guards.

#include "fixits/planning/Spans.h"
#include "matchers/flow/Terms.h"

using namespace clang;

namespace cudatidy {

/// Whether the status comes from the library itself, and so from no template
/// argument.
static bool comparesLibraryCall(const Site &S) {
  return llvm::any_of(S.Found.Culprit->children(), [&](const Stmt *Side) {
    const auto *Call =
        isa_and_nonnull<Expr>(Side)
            ? dyn_cast<CallExpr>(cast<Expr>(Side)->IgnoreParenImpCasts())
            : nullptr;
    return Call && S.U.Callees.of(*Call).IsOpaque;
  });
}

Plan planOwnSuccess(const Site &S) {
  // In a macro, the constant is right for its other uses.
  const SourceRange Constant = S.Found.Related->getSourceRange();
  const bool IsWritten = S.U.Sources.getSpellingLoc(Constant.getEnd()) ==
                         S.U.Sources.getFileLoc(Constant.getEnd());
  const std::optional<Span> Text =
      IsWritten ? writtenSpan(S.U, Constant) : std::nullopt;
  if (!Text)
    return planOtherChecker(S);
  if (S.Source.function().isTemplateInstantiation() && !comparesLibraryCall(S))
    return Plan::withheld("another instantiation of this template may need the "
                          "constant as it is");
  return {.Title = ("Compare with " + S.Found.Lib->Success).str(),
          .Edits = {replace(S.U, *Text, S.Found.Lib->Success.str())}};
}

Plan planStoredTruth(const Site &S) {
  const auto *Comparison = cast<BinaryOperator>(S.Found.Culprit);
  const auto *Store = dyn_cast<BinaryOperator>(S.Found.Related);
  const bool KeepsTruth = Store && Comparison->getOpcode() == BO_NE &&
                          constantOf(Comparison->getRHS(), S.U.Context) == 0;
  const std::optional<Span> Text =
      KeepsTruth ? writtenSpan(S.U, {Store->getBeginLoc(),
                                     Comparison->getLHS()->getEndLoc()})
                 : std::nullopt;
  if (!Text || S.Source.destinyOf(Store) != Destiny::Used)
    return Plan::withheld(
        "moving the comparison would change what a successful call stores");
  return {.Title = "Assign before comparing",
          .Edits = {insert(S.U, Text->File, Text->Begin, "("),
                    insert(S.U, Text->File, Text->End, ")")}};
}

/// The branch of If that runs only when Status has failed.
static const Stmt *
failureBranch(const Site &S, const IfStmt &If,
              llvm::function_ref<bool(const Expr *)> IsStatus) {
  const Expr *Test =
      If.getCond() ? If.getCond()->IgnoreParenImpCasts() : nullptr;
  const auto *Comparison = dyn_cast_or_null<BinaryOperator>(Test);
  if (!Comparison || !Comparison->isEqualityOp())
    return Test && IsStatus(Test) ? If.getThen() : nullptr;
  const bool IsLeft = IsStatus(Comparison->getLHS()->IgnoreParenImpCasts());
  const std::optional<int64_t> Code = constantOf(
      IsLeft ? Comparison->getRHS() : Comparison->getLHS(), S.U.Context);
  if (!Code ||
      (!IsLeft && !IsStatus(Comparison->getRHS()->IgnoreParenImpCasts())))
    return nullptr;
  return (*Code == 0) == (Comparison->getOpcode() == BO_NE) ? If.getThen()
                                                            : If.getElse();
}

static const CallExpr *findLastErrorRead(const Site &S, const Stmt *Part) {
  if (const auto *Call = dyn_cast_or_null<CallExpr>(Part);
      Call && S.U.Callees.of(*Call).is(Trait::ReadsLastError))
    return Call;
  if (Part)
    for (const Stmt *Child : Part->children())
      if (const CallExpr *Found = findLastErrorRead(S, Child))
        return Found;
  return nullptr;
}

static const Stmt *firstStatementOf(const Stmt *Branch) {
  const auto *Block = dyn_cast_or_null<CompoundStmt>(Branch);
  return Block ? Block->body_front() : Branch;
}

Plan planSecondRead(const Site &S) {
  const Stmt *Statement = S.Source.statementOf(S.Found.Culprit);
  const Stmt *Outer = S.Source.parent(Statement);
  const auto *If = dyn_cast_or_null<IfStmt>(
      isa_and_nonnull<CompoundStmt>(Outer) ? S.Source.parent(Outer) : Outer);
  const CallExpr *First = If ? findLastErrorRead(S, If->getCond()) : nullptr;
  // The second read must still reset the error on every failing path.
  if (First && First->getBeginLoc().isFileID() && !isa<IfStmt>(Statement) &&
      S.U.Callees.of(*cast<Expr>(S.Found.Culprit)).is(Trait::ResetsLastError) &&
      firstStatementOf(failureBranch(
          S, *If, [&](const Expr *E) { return E == First; })) == Statement)
    if (const std::optional<Span> Name =
            writtenSpan(S.U, First->getCallee()->getExprLoc()))
      return {.Title =
                  "Peek in the test, so that the second read gets the error",
              .Edits = {replace(S.U, *Name, "cudaPeekAtLastError")}};
  return Plan::withheld(
      "the result of the first read has to be kept in a variable");
}

/// The `if` that tests the call's status, there or in the statement after it.
static const Stmt *handlerOf(const Site &S) {
  const auto *Call = cast<Expr>(S.Found.Culprit);
  const Stmt *Statement = S.Source.statementOf(Call);
  const VarDecl *Holder = nullptr;
  const Stmt *User = S.Source.user(Call);
  if (const auto *Store = dyn_cast_or_null<BinaryOperator>(User);
      Store && Store->getOpcode() == BO_Assign)
    Holder = variableOf(Store->getLHS());
  else if (const auto *Declaration = dyn_cast_or_null<DeclStmt>(User);
           Declaration && Declaration->isSingleDecl())
    Holder = dyn_cast<VarDecl>(Declaration->getSingleDecl());
  const auto *If = dyn_cast_or_null<IfStmt>(Statement);
  if (const ArrayRef<const Stmt *> Rest = If || !Holder
                                              ? ArrayRef<const Stmt *>()
                                              : S.Source.following(Statement);
      !Rest.empty())
    If = dyn_cast<IfStmt>(Rest.front());
  if (!If)
    return nullptr;
  return failureBranch(S, *If, [&](const Expr *E) {
    return E == Call || (Holder && (E == User || variableOf(E) == Holder));
  });
}

Plan planClear(const Site &S) {
  const std::string Clear = "(void)cudaGetLastError();";
  if (S.Source.destinyOf(cast<Expr>(S.Found.Culprit)) ==
      Destiny::DroppedOnPurpose)
    return Plan::withheld("a clear after the call would run when it succeeds "
                          "too, and could lose another error");
  const Stmt *Handler = handlerOf(S);
  if (!Handler || findLastErrorRead(S, Handler))
    return Plan::withheld("no one branch next to the call handles its failure");
  Plan Cleared = {.Title = "Clear the error where it is handled"};
  if (const auto *Block = dyn_cast<CompoundStmt>(Handler);
      Block && Block->getLBracLoc().isFileID()) {
    const auto [File, Brace] =
        S.U.Sources.getDecomposedLoc(Block->getLBracLoc());
    const Outline &Text = S.P.Files.outlineOf(File);
    const unsigned First =
        Block->body_empty() ? Brace
                            : S.U.Sources.getFileOffset(S.U.Sources.getFileLoc(
                                  Block->body_front()->getBeginLoc()));
    if (First != Brace && startsLine(Text.Text, First) &&
        Text.directivesIn(Brace, First).empty())
      Cleared.Edits = {insert(S.U, File, First,
                              (Clear + newlineAt(Text.Text, First) +
                               indentationAt(Text.Text, First))
                                  .str())};
    else
      Cleared.Edits = {insert(S.U, File, Brace + 1, " " + Clear)};
    return Cleared;
  }
  const std::optional<Span> Text =
      S.Source.parent(Handler)->getBeginLoc().isFileID()
          ? writtenSpan(S.U, Handler->getSourceRange())
          : std::nullopt;
  const std::optional<Layout> Where =
      Text ? layOut(S, Handler, *Text) : std::nullopt;
  if (!Text || !Where || Where->Braces.empty())
    return Plan::withheld(
        "the failure is handled inside a macro, which should clear it");
  Cleared.Edits = {Where->Braces.front(),
                   insert(S.U, Text->File, Where->Begin, Clear + Where->Gap),
                   Where->Braces.back()};
  return Cleared;
}

} // namespace cudatidy
