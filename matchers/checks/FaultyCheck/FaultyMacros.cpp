// cuda-faulty-check, for uses of a macro that its expansion spoils.

#include "matchers/ast/Macros.h"
#include "matchers/ast/Matchers.h"
#include "matchers/ast/Names.h"
#include "matchers/base/Walk.h"
#include "matchers/checks/FaultyCheck/FaultyCheck.h"
#include "matchers/checks/Finder.h"
#include "clang/Lex/MacroInfo.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace cudatidy {

static Match faultOf(const Finder &F, FindingKind Kind, const Stmt *Culprit,
                     const Expansion &Macro, std::string Message,
                     std::string AtDefinition) {
  Match Found = {.Kind = Kind,
                 .Culprit = Culprit,
                 .Loc = Macro.Use.getBegin(),
                 .Subject = Symbol(Macro.Name),
                 .Message = std::move(Message)};
  if (Macro.Definition) {
    Found.Cause = Macro.Definition->getDefinitionLoc();
    Found.Notes = {F.noteAt(Found.Cause, std::move(AtDefinition))};
  }
  return Found;
}

/// Whether a way within the macro leads from one call to the other. The arms of
/// a macro that dispatches on a type have none between them.
static bool leadsTo(const Finder &F, const Stmt *From, const Stmt *To) {
  if (!F.nodeOf(From) || !F.nodeOf(To))
    return false;
  const unsigned End = F.U.Sources.getFileOffset(
      F.U.Sources.getExpansionRange(To->getEndLoc()).getEnd());
  const auto Visit = [&](NodeId Id, auto &Way) {
    const Node &N = F.Flow.Graph.Nodes[Id];
    // Past the macro, only an enclosing loop leads back into it.
    if (N.Kind != Op::RepeatLoop && (!N.Loc.isValid() || N.Loc.Offset <= End))
      Way.follow(N.Next);
  };
  return walk<NodeId>(F.Flow.Nodes.lookup(From), Visit)
      .reached(F.Flow.Nodes.lookup(To));
}

/// A macro that tests the second attempt against success retries on purpose.
static bool isRetry(const Finder &F, const Expr *Second, const Library &Lib) {
  const Node *Call = F.nodeOf(Second);
  const auto IsSuccessTest = [&](NodeId Id) {
    const Node &N = F.Flow.Graph.Nodes[Id];
    return N.Kind == Op::Assume && N.Value.Of == Call->Target &&
           N.Value.Number == F.U.Libraries.successOf(Lib);
  };
  return llvm::any_of(Call->Next, [&](NodeId Id) {
    return llvm::any_of(F.Flow.Graph.Nodes[Id].Next, IsSuccessTest);
  });
}

/// The macro that names its parameter twice: the first that the two copies of
/// the argument came through together.
static std::optional<Expansion>
repeatingMacro(const ParsedUnit &U, const Expr *First, const Expr *Second) {
  const std::vector<Expansion> Others = passedTo(U, Second->getBeginLoc());
  for (const Expansion &Macro : passedTo(U, First->getBeginLoc()))
    if (llvm::is_contained(Others, Macro))
      return Macro;
  return std::nullopt;
}

/// Whether the macro resets the last error before it comes to this peek.
static bool resetsBefore(const Finder &F, const CallExpr *Peek) {
  const SourceLocation Use = F.U.Sources.getExpansionLoc(Peek->getEndLoc());
  return llvm::any_of(F.Source.all<CallExpr>(), [&](const CallExpr *Other) {
    return F.U.Sources.getExpansionLoc(Other->getEndLoc()) == Use &&
           F.U.mayDo(F.U.Callees.of(*Other), Trait::ResetsLastError) &&
           leadsTo(F, Other, Peek);
  });
}

static void findDoubleEvaluations(Finder &F) {
  std::map<std::pair<SourceLocation, SourceLocation>, const CallExpr *>
      FirstCopies;
  for (const auto &[Call, Info] : F.statusCalls()) {
    if (!(F.U.hasEffect(Info) || Info.is(Trait::ReadsLastError)) ||
        !Call->getEndLoc().isMacroID() ||
        F.Source.useOf(Call) != ValueUse::Used)
      continue;
    const auto [Entry, IsNew] =
        FirstCopies.try_emplace({F.U.Sources.getSpellingLoc(Call->getEndLoc()),
                                 F.U.Sources.getFileLoc(Call->getEndLoc())},
                                Call);
    const CallExpr *First = Entry->second;
    const std::optional<Expansion> Macro =
        IsNew ? std::nullopt : repeatingMacro(F.U, First, Call);
    if (!Macro || !leadsTo(F, First, Call) || isRetry(F, Call, *Info.Status) ||
        (!F.U.hasEffect(Info) && !resetsBefore(F, Call)))
      continue;
    Match Found = faultOf(
        F, FaultyKind::EvaluatedTwice, First, *Macro,
        llvm::formatv("'{0}' evaluates its argument twice, so '{1}' runs again "
                      "and the status that is reported is not the one that was "
                      "tested; store the status once",
                      Macro->Name, Info.Name.str()),
        "the macro names its parameter more than once");
    Found.Related = Call;
    Found.Lib = Info.Status;
    F.report(std::move(Found));
  }
}

/// Whether the name would mean something if the macro did not declare it.
static bool hidesAnother(const Finder &F, const VarDecl &Local) {
  const auto IsOther = [&](const Decl *D) {
    return D != &Local && isa<VarDecl>(D) &&
           cast<VarDecl>(D)->getDeclName() == Local.getDeclName() &&
           !spelledBy(F.U, D->getLocation());
  };
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&F.Source.function());
      Method && !Method->getParent()->lookup(Local.getDeclName()).empty())
    return true;
  return llvm::any_of(Local.getDeclContext()->decls(), IsOther) ||
         llvm::any_of(F.Source.function().parameters(), IsOther) ||
         !lookUp(F.U.Context, Local.getName()).empty();
}

static void findCaptures(Finder &F) {
  for (const DeclRefExpr *Use : F.Source.all<DeclRefExpr>()) {
    const auto *Local = dyn_cast<VarDecl>(Use->getDecl());
    if (!Local || !Use->getLocation().isMacroID() ||
        !Local->getLocation().isMacroID() || !Local->isLocalVarDecl())
      continue;
    const Expr *Init = Local->getInit();
    if (!F.U.Libraries.statusOf(Local->getType()) &&
        !(Init && F.U.Libraries.statusOf(*Init->IgnoreParenCasts())))
      continue;
    const std::optional<Expansion> Macro = spelledBy(F.U, Local->getLocation());
    if (!Macro ||
        !llvm::is_contained(passedTo(F.U, Use->getLocation()), *Macro) ||
        !(F.Source.contains(Init, Use) || hidesAnother(F, *Local)))
      continue;
    Match Found = faultOf(
        F, FaultyKind::CapturedArgument, Use, *Macro,
        llvm::formatv(
            "'{0}' declares its own '{1}', which hides the '{1}' in this "
            "argument, so the wrong variable is used; rename the macro's",
            Macro->Name, Local->getName()),
        "the macro is defined here");
    Found.Variable = Local;
    F.report(std::move(Found));
  }
}

static bool mentionsStatus(const Finder &F, const Stmt *S) {
  const auto Status =
      expr(satisfies([&](const Expr &E) { return F.U.Libraries.statusOf(E); }));
  return matchAt(isOrHolds(Status), S, F.U.Context).has_value();
}

/// The `if` that the user wrote and that has no else, because Inner took it.
static const IfStmt *robbedBy(const Finder &F, const IfStmt *Inner) {
  const Stmt *S = Inner;
  while (F.Source.isStatement(S) && isa<ForStmt, WhileStmt>(F.Source.parent(S)))
    S = F.Source.parent(S);
  const auto *Outer = dyn_cast_or_null<IfStmt>(F.Source.parent(S));
  return Outer && Outer->getThen() == S ? Outer : nullptr;
}

static void findStolenElses(Finder &F) {
  for (const IfStmt *If : F.Source.all<IfStmt>()) {
    const std::optional<Expansion> Macro =
        If->getElse() ? spelledBy(F.U, If->getIfLoc()) : std::nullopt;
    const IfStmt *Outer = Macro ? robbedBy(F, If) : nullptr;
    if (!Outer || spelledBy(F.U, If->getElseLoc()) == Macro ||
        spelledBy(F.U, If->getElseLoc()) != spelledBy(F.U, Outer->getIfLoc()) ||
        !mentionsStatus(F, If->getCond()))
      continue;
    Match Found = faultOf(
        F, FaultyKind::StolenElse, If, *Macro,
        llvm::formatv("'{0}' ends in an open 'if' that takes the 'else' after "
                      "it, so that branch runs when the call succeeds; wrap "
                      "the macro in 'do {{ ... } while (0)'",
                      Macro->Name),
        "the macro is defined here");
    Found.Notes.insert(
        Found.Notes.begin(),
        F.noteAt(If->getElseLoc(), "this 'else' belongs to the macro's 'if'"));
    F.report(std::move(Found));
  }
}

void findFaultyMacros(Finder &F) {
  findDoubleEvaluations(F);
  findCaptures(F);
  findStolenElses(F);
}

} // namespace cudatidy
