// The fix that checks the last error after a launch.

#include "fixits/choosing/Offers.h"
#include "matchers/ast/Macros.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cudatidy {

/// Whether a check after the statement sees the launches in it and nothing
/// else.
static bool onlyLaunches(const Site &S, const Stmt *Statement) {
  if (!Statement || isa<CUDAKernelCallExpr>(Statement))
    return true;
  if (isa<CallExpr, ReturnStmt, GotoStmt, CXXThrowExpr, ContinueStmt,
          CapturedStmt>(Statement))
    return false;
  return llvm::all_of(Statement->children(), [&](const Stmt *Child) {
    return onlyLaunches(S, Child);
  });
}

/// E's text on one line. Empty if the user did not write it so, or it has a
/// comment.
static std::string lineOf(const Site &S, const Expr *E) {
  const std::optional<Span> Written = writtenSpan(S.U, E->getSourceRange());
  if (!Written)
    return "";
  const StringRef Text =
      S.U.outlineOf(Written->File).Text.slice(Written->Begin, Written->End);
  return Text.contains("//")
             ? ""
             : llvm::join(llvm::map_to_vector(
                              llvm::split(Text, '\n'),
                              [](StringRef Line) { return Line.trim(); }),
                          " ");
}

/// Nothing if the count cannot be named at Text.
static std::optional<std::string>
spell(const Site &S, const EmptyGrids::Count &Each, const Span &Text) {
  const Expr *Value = Each.Value;
  const VarDecl *Variable = variableOf(Value);
  std::string Spelled = Text.InDefinition ? "" : lineOf(S, Value);
  // A macro's own variable has no meaning at its use, nor an argument in it.
  if (Spelled.empty() && Variable &&
      !cast<DeclRefExpr>(Value)->hasQualifier() &&
      (Text.InDefinition ? !S.U.Sources.isMacroArgExpansion(Value->getExprLoc())
                         : Variable->getLocation().isFileID()))
    Spelled = Variable->getName();
  const auto *Binary = dyn_cast<BinaryOperator>(Value);
  if (Spelled.empty() || (!Each.Axis.empty() && isa<CallExpr>(Value)) ||
      Value->isTypeDependent())
    return std::nullopt;
  if (isa<ConditionalOperator>(Value) ||
      (Binary && !Binary->isAdditiveOp() && !Binary->isMultiplicativeOp()) ||
      (isa<UnaryOperator>(Value) && !Each.Axis.empty()))
    Spelled = "(" + Spelled + ")";
  return Spelled + (Each.Axis.empty() ? "" : ".") + Each.Axis.str() + " > 0";
}

/// Returns why the launch cannot be skipped on empty input, if it has to be.
static std::string addGuard(const Site &S, const Span &Text, bool HasOtherWork,
                            PlannedCheck &Check) {
  const auto &Launch = *cast<CUDAKernelCallExpr>(S.Found.Culprit);
  EmptyGrids &Grids = S.P.gridsOf(S.Source);
  std::vector<std::string> Tests;
  bool Survive = true;
  for (const EmptyGrids::Count &Each : Grids.countsOf(Launch)) {
    const std::optional<std::string> Test = spell(S, Each, Text);
    if (!Test)
      return "the grid may be empty, which the check would report, and no test "
             "of it can be written here";
    Tests.push_back(*Test);
    Survive &= Grids.survives(Launch, Each);
  }
  if (Tests.empty())
    return "";
  const Outline &File = S.U.outlineOf(Text.File);
  bool KeepsEffects = !HasOtherWork && Grids.isPure(Launch.getConfig()) &&
                      Grids.isPure(Launch.getCallee()) &&
                      File.directivesIn(Text.Begin, Text.End).empty();
  std::vector<std::string> Otherwise;
  for (const Expr *Argument : Launch.arguments())
    if (!Grids.isPure(Argument)) {
      const std::string Line =
          Launch.getRParenLoc().isFileID() ? lineOf(S, Argument) : "";
      KeepsEffects &= !Line.empty();
      Otherwise.push_back(
          isa<CallExpr, ParenExpr>(Argument->IgnoreUnlessSpelledInSource()) &&
                  !isa<CXXOperatorCallExpr>(
                      Argument->IgnoreUnlessSpelledInSource())
              ? "(void)" + Line + ";"
              : "(void)(" + Line + ");");
    }
  if (!KeepsEffects && (!Survive || Check.Clear.empty() || Check.OnDevice))
    return "the grid may be empty, which the check would report, and a guard "
           "might skip an effect of the launch's operands";
  Check.GuardsOnlyCheck = !KeepsEffects;
  if (KeepsEffects)
    Check.Otherwise = std::move(Otherwise);
  else
    llvm::erase_if(Check.Offers, std::mem_fn(&Offer::IsForLaunch));
  Check.Guard = llvm::join(Tests, " && ");

  const std::vector<Token> Tokens = tokensOf(S.U, Text);
  for (const Token &Tok : llvm::drop_begin(Tokens))
    if (Tok.isAtStartOfLine())
      Check.Aligned.push_back(
          spanOf(S.U, Tok).Begin -
          indentationAt(File.Text, spanOf(S.U, Tok).Begin).size());
  return "";
}

/// The use of a macro whose last statement is the launch, if all its statements
/// stand in one block.
static std::optional<Span> useEndingWith(const Site &S, const Stmt *Launch) {
  const SourceManager &Sources = S.U.Sources;
  const auto *Block = dyn_cast<CompoundStmt>(S.Source.parent(Launch));
  for (SourceLocation End = Launch->getEndLoc(); Block && End.isMacroID();) {
    if (Sources.isMacroArgExpansion(End)) {
      End = Sources.getImmediateSpellingLoc(End);
      continue;
    }
    if (!Sources.isAtEndOfImmediateMacroExpansion(End.getLocWithOffset(1)))
      break;
    const SourceRange Use =
        Sources.getImmediateExpansionRange(End).getAsRange();
    const std::optional<Span> Text = writtenSpan(S.U, Use);
    if (Text && llvm::none_of(Block->body(), [&](const Stmt *Other) {
          return Sources.getFileLoc(Other->getBeginLoc()) <
                     startOf(S.U, *Text) &&
                 Sources.getFileLoc(Other->getEndLoc()) >= startOf(S.U, *Text);
        }))
      return Text;
    End = Use.getEnd();
  }
  return std::nullopt;
}

/// HasOtherWork says that Text does more than launch.
static std::optional<FixPlan> checkAfter(const Site &S, const Stmt *Statement,
                                         const std::optional<Span> &Text,
                                         bool HasOtherWork = false) {
  const std::optional<Layout> Where =
      Text ? layOut(S, Statement, *Text) : std::nullopt;
  if (!Text || !Where)
    return std::nullopt;
  PlannedCheck Check =
      planCheck(S, PlannedCheck::AfterLaunch, *Where, *Text, {});

  std::string Reason = addGuard(S, *Text, HasOtherWork, Check);
  return FixPlan{.Reason = std::move(Reason), .Check = std::move(Check)};
}

FixPlan fixUncheckedLaunch(const Site &S) {
  const Stmt *Statement = S.Source.wrapped(cast<Expr>(S.Found.Culprit));
  if (!S.Source.isStatement(Statement))
    return FixPlan::withheld("the launch is part of a larger statement, and no "
                             "check can follow it there");
  if (std::optional<FixPlan> InPlace = checkAfter(
          S, Statement, writtenSpan(S.U, Statement->getSourceRange())))
    return *InPlace;
  // A macro that only dispatches launches is checked where it is used.
  if (const auto Use = writtenStatement(S, Statement);
      Use && Use->first != Statement && onlyLaunches(S, Use->first) &&
      !S.U.Settings.CheckEachLaunch)
    if (std::optional<FixPlan> AfterUse =
            checkAfter(S, Use->first, Use->second))
      return *AfterUse;
  if (std::optional<FixPlan> InMacro = checkAfter(
          S, Statement, spelledSpan(S.U, Statement->getSourceRange())))
    return *InMacro;
  if (std::optional<FixPlan> AfterUse = checkAfter(
          S, Statement, useEndingWith(S, Statement), /*HasOtherWork=*/true))
    return *AfterUse;
  return FixPlan::withheld("the launch is spelled in a macro or its argument, "
                           "where no statement can follow it");
}

} // namespace cudatidy
