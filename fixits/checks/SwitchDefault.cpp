// The fix that gives a switch a default, which does what no default did.

#include "fixits/choosing/Offers.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace cudatidy {

/// Whether the end of the switch is the end of a function that owes a value.
static bool fallsOffEnd(const Site &S, const Stmt *Switch) {
  const FunctionDecl &Function = S.Source.function();
  if (Function.getReturnType()->isVoidType() || Function.isMain())
    return false;
  for (const Stmt *Inner = Switch; S.Source.parent(Inner);
       Inner = S.Source.parent(Inner))
    if (!isa<CompoundStmt, IfStmt, LabelStmt, CXXTryStmt>(
            S.Source.parent(Inner)) ||
        !llvm::all_of(S.Source.following(Inner), llvm::IsaPred<NullStmt>))
      return false;
  return true;
}

static const Stmt *withoutLabels(const Stmt *S) {
  while (const auto *Label = dyn_cast<SwitchCase>(S))
    S = Label->getSubStmt();
  return S;
}

static bool endsInJump(const Stmt *S) {
  S = withoutLabels(S);
  if (const auto *Block = dyn_cast<CompoundStmt>(S))
    return !Block->body_empty() && endsInJump(Block->body_back());
  const auto *E = dyn_cast<Expr>(S);
  return isa<BreakStmt, ReturnStmt, ContinueStmt, GotoStmt>(S) ||
         (E && isa<CXXThrowExpr>(E->IgnoreImplicit()));
}

FixPlan fixSwitchDefault(const Site &S) {
  const auto *Switch = cast<SwitchStmt>(S.Found.Culprit);
  const auto *Block = dyn_cast<CompoundStmt>(Switch->getBody());
  const std::optional<Span> Text =
      Block && Block->getLBracLoc().isFileID()
          ? writtenSpan(S.U, Block->getSourceRange())
          : std::nullopt;
  if (!Text || Block->body_empty())
    return FixPlan::withheld(
        "the switch has no block of cases that can be edited");
  const Outline &File = S.U.outlineOf(Text->File);
  if (File.Text.slice(Text->Begin, Text->End).contains("default:") &&
      !File.directivesIn(Text->Begin, Text->End).empty())
    return FixPlan::withheld(
        "the switch has a default in another configuration");
  const auto OffsetOf = [&](SourceLocation Loc) {
    return S.U.Sources.getFileOffset(S.U.Sources.getFileLoc(Loc));
  };

  // The first case is the model for the layout.
  const unsigned Label = OffsetOf(Block->body_front()->getBeginLoc());
  const unsigned Action =
      OffsetOf(withoutLabels(Block->body_front())->getBeginLoc());
  const std::string Newline = newlineAt(File.Text, Label).str();
  const bool HasLines =
      startsLine(File.Text, Label) && startsLine(File.Text, Text->End - 1);
  const std::string ToLabel =
      HasLines ? Newline + indentationAt(File.Text, Label).str() : " ";
  const std::string ToAction =
      HasLines && startsLine(File.Text, Action) && Action != Label
          ? Newline + indentationAt(File.Text, Action).str()
          : " ";

  // A label may not jump past a variable's initialisation.
  const bool GoesFirst = llvm::any_of(Block->body(), [](const Stmt *Member) {
    return isa<DeclStmt>(withoutLabels(Member));
  });
  if (GoesFirst && !isa<SwitchCase>(Block->body_front()))
    return FixPlan::withheld(
        "the switch declares a variable before its first case");
  const unsigned Offset = GoesFirst ? Text->Begin + 1
                                    : File.Text.take_front(Text->End - 1)
                                          .rtrim(HasLines ? " \t\r\n" : " \t")
                                          .size();
  std::string Lead = ToLabel + "default:" + ToAction;
  if (!GoesFirst && !endsInJump(Block->body_back())) {
    const unsigned Last =
        OffsetOf(withoutLabels(Block->body_back())->getBeginLoc());
    Lead = (HasLines ? Newline + indentationAt(File.Text, Last).str() +
                           (startsLine(File.Text, Last) ? "" : "  ")
                     : " ") +
           "break;" + Lead;
  }
  if (!fallsOffEnd(S, Switch))
    return {.Title = "Add a default that does nothing",
            .Edits = {insert(S.U, Text->File, Offset, Lead + "break;")}};

  const Expr *Value = Switch->getCond()->IgnoreParenCasts();
  const std::optional<Span> Spelled = writtenSpan(S.U, Value->getSourceRange());
  if (!Spelled || isa<CallExpr>(Value) || Value->HasSideEffects(S.U.Context) ||
      S.Source.runsOnDevice())
    return FixPlan::withheld(
        "an unlisted code falls off the end of the function, "
        "and cannot be reported from here");
  PlannedCheck Check =
      planCheck(S, PlannedCheck::InDefault,
                {S.U.Where.pathOf(Text->File), Offset, Offset}, *Text, {});
  Check.Argument = File.Text.slice(Spelled->Begin, Spelled->End);
  Check.Lead = Lead;
  return {.Check = std::move(Check)};
}

} // namespace cudatidy
