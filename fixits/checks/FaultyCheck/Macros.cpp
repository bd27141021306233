// Fixes that mend a faulty macro once, at its definition.

#include "matchers/ast/Macros.h"
#include "fixits/checks/FaultyCheck/Fixes.h"
#include "fixits/text/Spans.h"
#include "matchers/ast/Matchers.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace cudatidy {

static constexpr const char *NotEditable = "the macro is not the project's own";

/// The definition of the macro that is used where the fault is reported.
static const MacroInfo *definitionOf(const Site &S) {
  const MacroInfo *Macro =
      S.U.PP
          .getMacroDefinitionAtLoc(
              S.U.PP.getIdentifierInfo(S.Found.Subject.str()),
              S.U.Sources.getExpansionLoc(S.Found.Loc))
          .getMacroInfo();
  return Macro && !Macro->tokens_empty() &&
                 S.U.Owners.isProject(Macro->getDefinitionLoc())
             ? Macro
             : nullptr;
}

/// The tokens that use Name as a variable or parameter.
static std::vector<const Token *> usesIn(const MacroInfo &Macro,
                                         StringRef Name) {
  std::vector<const Token *> Uses;
  for (const Token &Tok : Macro.tokens())
    if (nameOf(Tok) == Name &&
        (&Tok == Macro.tokens_begin() ||
         !std::prev(&Tok)->isOneOf(tok::hash, tok::period, tok::arrow,
                                   tok::coloncolon)))
      Uses.push_back(&Tok);
  return Uses;
}

/// A name that no argument of this macro is likely to hold.
static std::string localName(const Site &S, StringRef Stem) {
  return S.Found.Subject.str().trim('_').lower() + "_" + Stem.str();
}

/// Whether the second evaluation runs only when the first has failed.
static bool repeatsOnlyOnFailure(const Site &S) {
  const auto *Test = cast<Expr>(S.Found.Culprit);
  if (const auto *Comparison = boundAt<Expr>(
          "test", binaryOperator(hasOperatorName("!=")).bind("test"),
          S.Source.user(Test), S.U.Context))
    Test = Comparison;
  const auto *If = dyn_cast_or_null<IfStmt>(S.Source.user(Test));
  return If && S.Source.contains(If->getThen(), S.Found.Related);
}

/// Whether the macro is one `if` that ends in a block, and no `else` follows
/// this use of it. Braces around it then change nothing.
static bool isClosedIf(const Site &S, const MacroInfo &Macro) {
  const IfStmt *If = nullptr;
  for (const Stmt *Up = S.Found.Culprit; Up && !If; Up = S.Source.parent(Up))
    If = dyn_cast<IfStmt>(Up);
  return If && Macro.tokens().back().is(tok::r_brace) &&
         S.U.Sources.getSpellingLoc(If->getIfLoc()) ==
             Macro.tokens().front().getLocation() &&
         S.U.Sources.getSpellingLoc(If->getEndLoc()) ==
             Macro.tokens().back().getLocation();
}

FixPlan planSingleEvaluation(const Site &S) {
  const MacroInfo *Macro = definitionOf(S);
  if (!Macro)
    return FixPlan::withheld(NotEditable);
  const ArrayRef<Token> Body = Macro->tokens();
  const size_t Brace = Body.front().is(tok::kw_do);
  const bool IsBare = isClosedIf(S, *Macro);
  const bool StartsWithTest =
      IsBare || (Body.size() > Brace + 1 && Body[Brace].is(tok::l_brace) &&
                 Body[Brace + 1].is(tok::kw_if));
  const StringRef Parameter =
      Macro->getNumParams() == 0 ? "" : Macro->params().front()->getName();
  const std::vector<const Token *> Uses = usesIn(*Macro, Parameter);
  const bool IsTyped = !usesIn(*Macro, S.Found.Lib->Success).empty();
  if (!StartsWithTest || Uses.size() < 2 ||
      (!IsTyped && !S.U.Context.getLangOpts().CPlusPlus) ||
      S.U.Sources.getSpellingLoc(
          S.U.Sources.getImmediateExpansionRange(S.Found.Culprit->getEndLoc())
              .getBegin()) != Uses.front()->getLocation())
    return FixPlan::withheld(
        "the macro has no block that starts with the test, "
        "to store the status in");

  const std::string Local = localName(S, "status");
  const Span If = spanOf(S.U, Body[IsBare ? 0 : Brace + 1]);
  const StringRef Text = S.U.Sources.getBufferData(If.File);
  std::string Declaration = (Twine(IsBare ? "{ " : "") + "const " +
                             (IsTyped ? S.Found.Lib->StatusType : "auto") +
                             " " + Local + " = (" + Parameter + "); ")
                                .str();
  if (startsLine(Text, If.Begin)) {
    // The backslash goes where the line below has its own.
    const size_t Column = Text.substr(If.Begin)
                              .take_until([](char C) { return C == '\n'; })
                              .rfind('\\');
    Declaration.resize(
        std::max(Declaration.size(), Column == StringRef::npos ? 0 : Column),
        ' ');
    Declaration +=
        ("\\" + newlineAt(Text, If.Begin) + indentationAt(Text, If.Begin))
            .str();
  }
  FixPlan Stored = {.Reason =
                        repeatsOnlyOnFailure(S)
                            ? ""
                            : "the call also runs twice when it succeeds, "
                              "and the program may rely on that",
                    .Title = "Store the status once in the macro",
                    .Edits = {insert(S.U, If.File, If.Begin, Declaration)}};
  for (const Token *Use : Uses)
    Stored.Edits.push_back(replace(S.U, spanOf(S.U, *Use), Local));
  if (IsBare)
    Stored.Edits.push_back(
        insert(S.U, If.File, spanOf(S.U, Body.back()).End, " }"));
  return Stored;
}

FixPlan planRenamedLocal(const Site &S) {
  const MacroInfo *Macro = definitionOf(S);
  if (!Macro)
    return FixPlan::withheld(NotEditable);
  const StringRef Name = S.Found.Variable->getName();
  for (const Token &Tok : Macro->tokens())
    if (const MacroInfo *Nested =
            Tok.is(tok::identifier)
                ? S.U.PP.getMacroInfo(Tok.getIdentifierInfo())
                : nullptr;
        Nested && Nested != Macro && !usesIn(*Nested, Name).empty() &&
        Nested->getParameterNum(S.Found.Variable->getIdentifier()) < 0)
      return FixPlan::withheld("another macro uses the variable by that name");
  const Expr *Init = S.Found.Variable->getInit();
  const bool OnlyChecks = Init && Init->IgnoreParenCasts() == S.Found.Culprit;
  FixPlan Renamed = {.Reason = OnlyChecks
                                   ? ""
                                   : "the call would then use the caller's "
                                     "variable, which changes what it does",
                     .Title = "Rename the macro's variable"};
  for (const Token *Use : usesIn(*Macro, Name))
    Renamed.Edits.push_back(
        replace(S.U, spanOf(S.U, *Use), localName(S, Name)));
  return Renamed;
}

FixPlan planClosedMacro(const Site &S) {
  const MacroInfo *Macro = definitionOf(S);
  if (!Macro)
    return FixPlan::withheld(NotEditable);
  const Span First = spanOf(S.U, Macro->tokens().front());
  const Token &Last = Macro->tokens().back();
  return {.Reason = "the 'else' would then run in other cases than it does now",
          .Title = "Wrap the macro in do { ... } while (0)",
          .Edits = {insert(S.U, First.File, First.Begin, "do { "),
                    insert(S.U, First.File, spanOf(S.U, Last).End,
                           Last.isOneOf(tok::semi, tok::r_brace)
                               ? " } while (0)"
                               : "; } while (0)")}};
}

} // namespace cudatidy
