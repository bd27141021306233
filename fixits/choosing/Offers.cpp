#include "fixits/choosing/Offers.h"
#include "fixits/text/HeaderAccess.h"
#include "matchers/ast/Macros.h"
#include "matchers/ast/Names.h"
#include "matchers/summary/Terms.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtOpenMP.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cudatidy {

static ArrayRef<Outline::Use> usesOf(Planner &P, const Wrapper &Own,
                                     FileID File) {
  return P.U.outlineOf(File).usesOf(Own.unqualifiedName());
}

unsigned countUses(Planner &P, const Wrapper &Own, const Library &Lib,
                   FileID File) {
  return llvm::count_if(usesOf(P, Own, File), [&](const Outline::Use &Use) {
    return P.U.callNamed(Use.Argument).Status == &Lib;
  });
}

namespace {

/// What the function and the statements around a site allow.
class Surroundings {
public:
  Surroundings(const Site &S, const Span &Text);

  struct Suitability {
    /// Why the wrapper does not suit the place, or empty.
    StringRef Objection;
    /// Lower is better.
    std::tuple<bool, bool, bool, bool, unsigned, bool, bool> Rank;
    Offer Made;
  };
  Suitability consider(const Wrapper &Own, bool IsForLaunch,
                       ArrayRef<Token> Argument) const;

  bool mayJump() const { return MayJump; }
  bool returnsStatus() const {
    return MayJump && S.U.Libraries.statusOf(
                          S.Source.function().getReturnType()) == S.Found.Lib;
  }

private:
  bool isVisible(const Wrapper &Own) const;
  bool mayReturn(const Wrapper &Own, bool IsUsedHere) const;
  bool passesOnResults() const;
  bool onlyReturns(int64_t Value) const;
  bool failsAs(const Body &Source, const Wrapper &Own,
               unsigned Depth = 0) const;
  StringRef objectionTo(const Wrapper &Own, bool IsUsedHere,
                        ArrayRef<Token> Argument) const;

  const Site &S;
  const Span &Text;
  /// False in an OpenMP region, and in a macro, which any function may use.
  bool MayJump;
};

} // namespace

Surroundings::Surroundings(const Site &S, const Span &Text)
    : S(S), Text(Text), MayJump(!Text.InDefinition) {
  for (const Stmt *Outer = S.U.Context.getLangOpts().OpenMP ? S.Found.Culprit
                                                            : nullptr;
       Outer; Outer = S.Source.parent(Outer))
    MayJump &= !isa<CapturedStmt, OMPExecutableDirective>(Outer);
}

bool Surroundings::isVisible(const Wrapper &Own) const {
  const SourceLocation Place = startOf(S.U, Text);
  if (Own.Macro &&
      S.U.PP.getMacroDefinitionAtLoc(
                S.U.PP.getIdentifierInfo(Own.unqualifiedName()), Place)
              .getMacroInfo() != Own.Macro)
    return false;
  // A macro is not expanded inside itself.
  if (Own.Macro && Text.InDefinition &&
      llvm::any_of(Own.Needs, [&](SourceLocation Needed) {
        return S.U.Sources.getFileID(Needed) == Text.File &&
               S.U.outlineOf(Text.File)
                   .directivesIn(S.U.Sources.getFileOffset(Needed), Text.Begin)
                   .empty() &&
               S.U.Sources.getFileOffset(Needed) < Text.Begin;
      }))
    return false;
  // The first is the wrapper itself. System headers bring one another in ways
  // that are not followed.
  return llvm::all_of(Own.Needs,
                      [&](const SourceLocation &Needed) {
                        return &Needed == &Own.Needs.front() ||
                                       S.U.Owners.isProject(Needed)
                                   ? S.P.Files.isVisible(Needed, Place)
                                   : S.U.Sources.isBeforeInTranslationUnit(
                                         S.U.Sources.getExpansionLoc(Needed),
                                         Place);
                      }) &&
         llvm::all_of(Own.Scopes, [&](const DeclContext *Scope) {
           return !Text.InDefinition && Scope->Encloses(&S.Source.function());
         });
}

/// Whether each `return` that the user wrote gives Value, or a literal that the
/// final one, which gives Value, sets apart as failure.
bool Surroundings::onlyReturns(int64_t Value) const {
  std::optional<int64_t> Last;
  for (const ReturnStmt *Return : S.Source.all<ReturnStmt>()) {
    if (Return->getBeginLoc().isMacroID())
      continue;
    Last = Return->getRetValue()
               ? constantOf(Return->getRetValue(), S.U.Context)
               : std::nullopt;
    if (!Last)
      return false;
  }
  return Last == Value;
}

/// Whether the function ends by returning what another of the project's does,
/// and computes no result of its own.
bool Surroundings::passesOnResults() const {
  bool PassesOn = false;
  for (const ReturnStmt *Return : S.Source.all<ReturnStmt>()) {
    const Expr *Value = Return->getRetValue();
    const auto *Call =
        Value ? dyn_cast<CallExpr>(Value->IgnoreUnlessSpelledInSource())
              : nullptr;
    PassesOn = Call && !isa<CXXOperatorCallExpr>(Call) &&
               !S.U.Callees.of(*Call).IsOpaque;
    if (!PassesOn && (!Value || !constantOf(Value, S.U.Context)))
      return false;
  }
  return PassesOn;
}

/// Whether the function's callers would take what Own returns for a failure.
bool Surroundings::mayReturn(const Wrapper &Own, bool IsUsedHere) const {
  const Returned &Value = Own.Returns;
  const FunctionDecl &Function = S.Source.function();
  if (Value.What == Returned::Never || (IsUsedHere && MayJump))
    return true;
  if (!MayJump || isLambdaCallOperator(&Function) ||
      Function.getDeclaredReturnType()->getContainedAutoType() ||
      isa<CXXConstructorDecl>(Function))
    return false;
  const QualType Type = Function.getReturnType();
  const bool IsExitCode = Type->isSpecificBuiltinType(BuiltinType::Int) &&
                          (Function.isMain() || onlyReturns(0));
  switch (Value.What) {
  case Returned::Nothing:
    return Type->isVoidType();
  case Returned::Status:
    return returnsStatus() || IsExitCode;
  case Returned::Truth:
    return Type->isBooleanType() && Value.Value == 0 &&
           (onlyReturns(1) || (Own.Success && passesOnResults()));
  case Returned::Number:
    if (Value.Type)
      return Type->getAsEnumDecl() == Value.Type;
    return Value.Value != 0 && IsExitCode;
  default:
    return false;
  }
}

/// Whether the function's result is a bool that passes on what Own says.
bool Surroundings::failsAs(const Body &Source, const Wrapper &Own,
                           unsigned Depth) const {
  return Source.function().getReturnType()->isBooleanType() &&
         Depth != limits::WrapperCallDepth &&
         llvm::any_of(Source.all<CallExpr>(), [&](const CallExpr *Call) {
           const CallInfo Info = S.U.Callees.of(*Call);
           const std::optional<unsigned> Known =
               Info.Callee && isa_and_nonnull<ReturnStmt>(Source.user(Call))
                   ? S.U.Bodies.indexOf(*Info.Callee)
                   : std::nullopt;
           return (Info.Name.str() == Own.Name &&
                   Source.useOf(Call) == ValueUse::Used) ||
                  (Known && failsAs(S.U.Bodies[*Known], Own, Depth + 1));
         });
}

StringRef Surroundings::objectionTo(const Wrapper &Own, bool IsUsedHere,
                                    ArrayRef<Token> Argument) const {
  if (!isVisible(Own))
    return "it is not visible at the place, or in every source that includes "
           "it";
  if (!Own.Macro && S.U.Callees.of(S.Source.function()).Name.str() == Own.Name)
    return "it would call itself";
  if (Own.HasFreeNames && !IsUsedHere)
    return "it needs a variable or label that the place may lack";
  if (!mayReturn(Own, IsUsedHere))
    return "its return does not suit the function";
  if (Own.Success && (!S.U.Context.getLangOpts().Bool ||
                      S.P.debtsOf(S.Source).releasesAfter(S.Found.Culprit)))
    return "a return would skip the function's clean-up";
  if (Own.Macro && S.P.Others.mayLoseArgument(Own))
    return "another configuration defines it to drop its argument";
  const auto IsMisread = [&](const Token &Tok) {
    return llvm::is_contained(Own.Locals, nameOf(Tok)) ||
           (Own.SplicesText &&
            StringRef(S.U.Sources.getCharacterData(Tok.getLocation()),
                      Tok.getLength())
                .contains('%'));
  };
  if (llvm::any_of(Argument, IsMisread))
    return "it would misread a name or a '%' in the call";
  if (llvm::any_of(Own.Declares, [&](StringRef Name) {
        return S.P.Rules.wouldShadow(Name, S.Source, S.Found.Culprit);
      }))
    return "one of its variables would bring a -Wshadow warning";
  return "";
}

Surroundings::Suitability
Surroundings::consider(const Wrapper &Own, bool IsForLaunch,
                       ArrayRef<Token> Argument) const {
  const ArrayRef<Outline::Use> Uses = usesOf(S.P, Own, Text.File);
  const auto *Next = llvm::partition_point(
      Uses, [&](const Outline::Use &Use) { return Use.Offset < Text.Begin; });
  const CharSourceRange Function = S.U.Sources.getExpansionRange(
      S.Source.function().getBody()->getSourceRange());
  unsigned Distance = std::numeric_limits<unsigned>::max();
  bool IsUsedHere = false;
  for (const Outline::Use &Near :
       ArrayRef(Next == Uses.begin() ? Next : Next - 1,
                Next == Uses.end() ? Next : Next + 1)) {
    Distance =
        std::min(Distance, llvm::AbsoluteDifference(Near.Offset, Text.Begin));
    IsUsedHere |= !Text.InDefinition &&
                  S.U.Sources.isPointWithin(
                      S.U.Sources.getComposedLoc(Text.File, Near.Offset),
                      Function.getBegin(), Function.getEnd());
  }
  // A use in a lambda says nothing about the function around it, and only an
  // earlier one shows that a variable or label is within reach.
  if (IsUsedHere && Own.Macro &&
      (Own.Returns.What != Returned::Never || Own.HasFreeNames))
    IsUsedHere = llvm::any_of(S.Source.statements(), [&](const Stmt *Other) {
      return !isa<Expr>(Other) && Other->getBeginLoc().isMacroID() &&
             llvm::any_of(
                 Uses,
                 [&, At = S.U.Sources.getFileOffset(S.U.Sources.getFileLoc(
                         Other->getBeginLoc()))](const Outline::Use &Use) {
                   return Use.Offset == At &&
                          (!Own.HasFreeNames || At < Text.Begin);
                 });
    });

  if (Own.Success)
    IsUsedHere = MayJump && failsAs(S.Source, Own);

  const StringRef Key = IsForLaunch ? LaunchKey : S.Found.Lib->Id;
  const auto Configured = S.U.Settings.Checkers.find(Key.str());
  const bool IsNamed =
      Configured != S.U.Settings.Checkers.end() &&
      (Configured->second == Own.Name ||
       (Own.Macro && Configured->second == Own.unqualifiedName()));
  // What takes any integer may be meant for another library, or for none. What
  // another source defines may not be linked with this one.
  const bool IsProven =
      IsNamed || ((IsForLaunch || Own.IsTyped) && !Own.IsDefinedElsewhere) ||
      llvm::any_of(Uses, [&](const Outline::Use &Use) {
        return IsForLaunch || S.U.callNamed(Use.Argument).Status == S.Found.Lib;
      });
  const bool IsInside = Own.Home && !Text.InDefinition &&
                        Own.Home->Encloses(&S.Source.function());
  return {objectionTo(Own, IsUsedHere, Argument),
          {!IsNamed, !IsForLaunch || (!Own.Macro && Uses.empty()), !IsUsedHere,
           !Own.Success, Distance, !Own.Macro, Own.TakesMessage},
          {Symbol(Own.Name),
           Symbol(IsInside ? Own.unqualifiedName() : Own.Name), Own.UseGraph,
           Own.Macro != nullptr, Own.Macro && Own.Macro->isObjectLike(),
           Own.IsLoose, Own.TakesMessage, IsForLaunch, IsNamed || IsUsedHere,
           IsNamed, Own.Returns.What == Returned::Jump, Own.Success,
           Symbol(IsProven ? "" : Key)}};
}

PlannedCheck planCheck(const Site &S, PlannedCheck::Position How,
                       const Layout &Where, const Span &Text,
                       ArrayRef<Token> Argument) {
  const Surroundings Around(S, Text);
  PlannedCheck Check = {
      .How = How,
      .Where = Where,
      .Indent = S.U.outlineOf(Text.File).Indent.str(),
      .BracesStandAlone = S.U.outlineOf(Text.File).BracesStandAlone,
      .Subject = S.Found.Subject,
      .MacroPrefix = Symbol(S.Found.Lib->InHeader.MacroPrefix),
      .HasDeviceForm = S.Found.Lib->InHeader.HasDeviceForm,
      .Header = accessHeader(S, Text),
      .Configured = S.U.Settings.OnFailure,
      .HasExceptions = S.U.Context.getLangOpts().CXXExceptions != 0,
      .IsInModule = llvm::any_of(moduleNames(),
                                 [&](StringRef Name) {
                                   return S.U.PP.isMacroDefined(Name) ||
                                          !lookUp(S.U.Context, Name).empty();
                                 }),
      .OwesCleanUp = S.P.debtsOf(S.Source).anyAfter(S.Found.Culprit),
      .OnDevice = S.Source.runsOnDevice(),
      .MayReturnStatus =
          Around.returnsStatus() && (S.Found.Lib->FailsIf.Member.empty() ||
                                     S.Found.Lib->InHeader.MacroPrefix.empty()),
      .MayThrow = Around.mayJump() || Text.InDefinition};

  if (How == PlannedCheck::AfterLaunch)
    Check.Clear = S.P.Others.clearAt(startOf(S.U, Text));
  if (Check.OnDevice || How == PlannedCheck::InDefault)
    return Check;

  std::vector<Surroundings::Suitability> Ranked;
  const auto Add = [&](ArrayRef<Wrapper> Wrappers, StringRef Key) {
    const auto Named = S.U.Settings.Checkers.find(Key.str());
    const bool NamesFirst =
        Named != S.U.Settings.Checkers.end() && Check.Named.empty();
    if (NamesFirst) {
      Check.Named = Symbol(Named->second);
      Check.WhyNotNamed =
          Symbol("this source has nothing of that name that evaluates such a "
                 "status once and looks at it");
    }
    for (const Wrapper &Own : Wrappers) {
      const Surroundings::Suitability Found =
          Around.consider(Own, Key == LaunchKey, Argument);
      if (Found.Objection.empty())
        Ranked.push_back(Found);
      else if (NamesFirst && Found.Made.IsNamed)
        Check.WhyNotNamed = Symbol(Found.Objection);
    }
  };
  if (How == PlannedCheck::AfterLaunch) {
    const SourceLocation Place = startOf(S.U, Text);
    Add(S.P.Own.forLaunch(), LaunchKey);

    Check.Argument = S.P.Others.callOf(runtime().GetLastError, Place);
    if (Check.Argument.empty())
      Check.Argument = S.P.Others.callOf(runtime().PeekLastError, Place);
    if (S.U.Settings.SynchronizeAfterLaunch)
      Check.Synchronise = S.P.Others.callOf(runtime().Synchronise, Place);
  }
  if (How != PlannedCheck::AfterLaunch || !Check.Argument.empty())
    Add(S.P.Own.forStatus(*S.Found.Lib), S.Found.Lib->Id);
  llvm::stable_sort(
      Ranked, [](const auto &A, const auto &B) { return A.Rank < B.Rank; });
  for (const Surroundings::Suitability &Each : Ranked)
    Check.Offers.push_back(Each.Made);
  return Check;
}

} // namespace cudatidy
