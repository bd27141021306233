// cuda-unchecked-call, for the calls that return a status.

#include "matchers/ast/Expressions.h"
#include "matchers/ast/Macros.h"
#include "matchers/ast/Matchers.h"
#include "matchers/checks/LostFailure.h"
#include "matchers/checks/UncheckedCall/UncheckedCall.h"
#include "clang/Lex/MacroInfo.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace cudatidy {

static StringRef consequenceOf(const CallInfo &Info) {
  if (!Info.IsOpaque)
    return "a failure inside it goes unnoticed";
  if (Info.is(Trait::WaitsForDevice | Trait::WaitsForArgument))
    return "a fault in the work that it waits for goes unnoticed";
  if (Info.is(Trait::Releases))
    return "a failed release, or an earlier fault that it reports, goes "
           "unnoticed";
  return "if it fails the program carries on as if it had worked";
}

/// Whether it fetches and resets the last error, or is a function that does
/// nothing but return that.
static bool onlyClears(ParsedUnit &U, const CallInfo &Info) {
  const auto Clears = [](const CallInfo &Called) {
    return Called.is(Trait::ReadsLastError) &&
           Called.is(Trait::ResetsLastError);
  };
  const auto *Block =
      Info.Callee && !Info.IsOpaque
          ? dyn_cast_or_null<CompoundStmt>(Info.Callee->getBody())
          : nullptr;
  const auto *Return = Block && Block->size() == 1
                           ? dyn_cast<ReturnStmt>(Block->body_front())
                           : nullptr;
  const auto *Inner =
      Return && Return->getRetValue()
          ? dyn_cast<CallExpr>(Return->getRetValue()->IgnoreParenImpCasts())
          : nullptr;
  return Clears(Inner ? U.Callees.of(*Inner) : Info);
}

/// Whether a branch does nothing, and has no comment to say that this is meant.
static bool isEmpty(const Finder &F, const Stmt *Branch) {
  const auto *Block = dyn_cast_or_null<CompoundStmt>(Branch);
  return !Branch || isa<NullStmt>(Branch) ||
         (Block && llvm::all_of(Block->body(), llvm::IsaPred<NullStmt>) &&
          !F.U.Where.textOf(Block->getSourceRange()).contains('/'));
}

/// Why nothing comes of a status that only looks read, or nothing.
static std::optional<Note> whyIdle(const Finder &F, const CallExpr *Call) {
  const Expr *Truth = F.Source.truthOf(Call);
  const Stmt *User = F.Source.parent(Truth);
  if (F.Source.useOf(Truth) == ValueUse::Discarded)
    return F.noteAt(Truth->getExprLoc(), "the result of this test is not used");
  if (const auto *If = dyn_cast_or_null<IfStmt>(User);
      If && isEmpty(F, If->getThen()) && isEmpty(F, If->getElse()))
    return F.noteAt(If->getThen()->getBeginLoc(),
                    "the test has no effect, because its branch is empty");
  if (const auto *Outer = dyn_cast_or_null<CallExpr>(User);
      Outer && F.U.Callees.of(*Outer).is(Trait::Describes) &&
      !F.U.Callees.of(*Outer).Status &&
      F.Source.useOf(Outer) == ValueUse::Discarded)
    return F.noteAt(Outer->getExprLoc(),
                    "this only returns a text, which is not used");
  return std::nullopt;
}

/// The macro around Call that looks like a check of it: by its name, or because
/// another configuration defines it as one.
static std::optional<Expansion>
checkAround(const Finder &F, const CallExpr *Call, bool NeedsOtherDefinition) {
  for (const Expansion &Macro : passedTo(F.U, Call->getEndLoc())) {
    const auto Checks = [](StringRef Text) {
      Text = Text.substr(Text.find(')') + 1);
      return Text.contains("Success") || Text.contains("SUCCESS") ||
             Text.contains_insensitive("check") ||
             Text.contains_insensitive("assert") || Text.contains("__LINE__");
    };
    if (Macro.Definition &&
        F.U.Owners.isProject(Macro.Definition->getDefinitionLoc()) &&
        ((!NeedsOtherDefinition && Macro.Name.contains_insensitive("check")) ||
         llvm::any_of(
             otherDefinitions(F.U, Macro.Definition->getDefinitionLoc()),
             Checks)))
      return Macro;
  }
  return std::nullopt;
}

/// For a code that it does not know, the call stores no text. That does harm
/// where the text is never tested, and is used for more than printing.
static void findUntestedText(Finder &F, const CallExpr *Call,
                             const CallInfo &Info) {
  const VarDecl *Text =
      Call->getNumArgs() == 2 ? addressedBy(Call->getArg(1)) : nullptr;
  const Expr *Harmed = nullptr;
  for (const DeclRefExpr *Use : F.Source.all<DeclRefExpr>()) {
    if (Use->getDecl() != Text)
      continue;
    const Stmt *User = F.Source.user(Use);
    if (F.Source.truthOf(Use)->getType()->isBooleanType() ||
        isa_and_nonnull<IfStmt, ConditionalOperator, BinaryConditionalOperator>(
            User))
      return;
    if (isa_and_nonnull<CXXConstructExpr, CXXOperatorCallExpr>(User) &&
        F.U.Callees.of(*cast<Expr>(User)).IsOpaque &&
        !F.U.Callees.of(*cast<Expr>(User)).is(Trait::Prints))
      Harmed = Use;
  }
  if (Harmed)
    F.report({.Kind = DiscardKind::OfDescription,
              .Culprit = Call,
              .Subject = Info.Name,
              .Message =
                  llvm::formatv("the status of '{0}' is discarded, so for a "
                                "code that it does not know '{1}' is null, and "
                                "the program crashes; give the text a fallback",
                                Info.Name.str(), Text->getName()),
              .Notes = {F.noteAt(Harmed->getExprLoc(),
                                 "a string is made of it here")},
              .Level = Severity::Note,
              .Cause = inOwnMacro(F.U, Call->getEndLoc())});
}

void findDiscards(Finder &F) {
  llvm::BitVector IsPassedOn(F.Flow.Graph.Slots.size());
  for (const Node &N : F.Flow.Graph.Nodes)
    for (const Term &Argument : N.Arguments)
      if (N.Kind == Op::Call)
        IsPassedOn.set(Argument.Of);

  for (const auto &[Call, Info] : F.statusCalls()) {
    const ValueUse Use = F.Source.useOf(Call);
    if (Info.is(Trait::Describes) && Use == ValueUse::Discarded)
      findUntestedText(F, Call, Info);
    // Clearing the last error and nudging a stream are idioms.
    if (Info.is(Trait::Queries | Trait::Describes) || onlyClears(F.U, Info))
      continue;
    Match Found = {.Kind = DiscardKind::Plain,
                   .Culprit = Call,
                   .Subject = Info.Name,
                   .Lib = Info.Status,
                   .Judged = Call};
    const auto Report = [&] {
      Found.Message = llvm::formatv(
          "the status of '{0}' is discarded, so {1}; check it", Info.Name.str(),
          Info.is(Trait::ReadsLastError) ? "the call does nothing"
                                         : consequenceOf(Info));
      Found.Level = levelOfLoss(F, {Call, Info});
      if (Found.Cause.isInvalid())
        Found.Cause = inOwnMacro(F.U, Call->getEndLoc());
      F.report(std::move(Found));
    };
    if (Use != ValueUse::Used) {
      const bool IsMeant = Use == ValueUse::DroppedOnPurpose;
      std::optional<Expansion> Macro = checkAround(F, Call, IsMeant);
      if (Macro) {
        Found.Cause = Macro->Definition->getDefinitionLoc();
        Found.Notes = {F.noteAt(
            Found.Cause,
            llvm::formatv(
                "in this configuration, '{0}' does not test its argument",
                Macro->Name))};
      } else if (const std::optional<Note> Remark =
                     noteOnAbsentCheck(F, Call)) {
        Found.Notes = {*Remark};
      }
      if (IsMeant)
        Found.Kind = DiscardKind::InIgnoringMacro;
      if (!IsMeant || Macro)
        Report();
    } else if (const std::optional<Note> Remark = whyIdle(F, Call)) {
      Found.Kind = DiscardKind::Idle;
      Found.Notes = {*Remark};
      Report();
    } else if (const Node *N = F.nodeOf(Call); N && N->Target != NoSlot) {
      const Node *Store = F.Flow.Graph.storeAfter(*N);
      Found.Kind = DiscardKind::InIgnoringFunction;
      if (IsPassedOn.test(Store ? Store->Target : N->Target))
        F.report(std::move(Found));
    }
  }
}

} // namespace cudatidy
