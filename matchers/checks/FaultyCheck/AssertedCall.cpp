// cuda-faulty-check, for a call that NDEBUG takes away with its assert.

#include "matchers/ast/Macros.h"
#include "matchers/checks/FaultyCheck/FaultyCheck.h"
#include "matchers/checks/Finder.h"
#include "clang/Lex/MacroInfo.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace cudatidy {

/// Leaving out a call that only looks changes nothing but the checking.
static bool isNeeded(ParsedUnit &U, const CallInfo &Info) {
  return Info.Status && !Info.is(Trait::Queries) && U.hasEffect(Info);
}

/// The outermost syntax that the expansion became.
static const Stmt *wholeOf(const Finder &F, const Stmt *Part,
                           const Expansion &Assert) {
  const Stmt *Whole = Part;
  for (const Stmt *S = Part; S && (S == Part || S->getBeginLoc().isMacroID());
       S = F.Source.parent(S))
    if (isa<Expr>(S) && spelledBy(F.U, S->getBeginLoc()) == Assert)
      Whole = S;
  return Whole;
}

static void report(Finder &F, const Stmt *Part, const Expansion &Assert,
                   const CallInfo &Info) {
  Match Found = {.Kind = FaultyKind::InsideAssert,
                 .Culprit = wholeOf(F, Part, Assert),
                 .Loc = Assert.Use.getBegin(),
                 .Subject = Info.Name,
                 .Message = llvm::formatv(
                     "'{0}' is called inside 'assert', so a build with NDEBUG "
                     "never makes the call; use a check that stays",
                     Info.Name.str()),
                 .Lib = Info.Status,
                 .Cause = inOwnMacro(F.U, Assert.Use.getBegin())};
  if (spelledBy(F.U, Assert.Use.getBegin()))
    Found.Notes = {F.noteAt(F.U.Sources.getSpellingLoc(Assert.Use.getBegin()),
                            "the 'assert' is in this macro")};
  F.report(std::move(Found));
}

/// The text that an assert has lost, with the arguments of the macros around it
/// where it names their parameters.
static std::vector<Token> lostTokens(const ParsedUnit &U,
                                     const Expansion &Assert) {
  std::vector<Token> Lost = spelledTokens(U, Assert.Use);
  size_t Unsearched = 0;
  for (auto Wrapper = spelledBy(U, Assert.Use.getBegin());
       Wrapper && Wrapper->Definition;
       Wrapper = spelledBy(U, Wrapper->Use.getBegin())) {
    const auto IsParameter = [&](const Token &Tok) {
      return llvm::any_of(Wrapper->Definition->params(),
                          [&](const IdentifierInfo *Name) {
                            return Name->getName() == nameOf(Tok);
                          });
    };
    if (llvm::none_of(ArrayRef(Lost).drop_front(Unsearched), IsParameter))
      break;
    Unsearched = Lost.size();
    llvm::append_range(Lost, spelledTokens(U, Wrapper->Use));
  }
  return Lost;
}

void findAssertedCalls(Finder &F) {
  for (const auto &[Call, Info] : F.statusCalls())
    for (const Expansion &Macro : passedTo(F.U, Call->getEndLoc()))
      if (Macro.Name == "assert" && isNeeded(F.U, Info))
        report(F, Call, Macro, Info);

  for (const ExplicitCastExpr *Cast : F.Source.all<ExplicitCastExpr>()) {
    const std::optional<Expansion> Assert = emptiedAssert(F.U, F.Source, *Cast);
    if (!Assert)
      continue;
    const std::vector<Token> Lost = lostTokens(F.U, *Assert);
    for (size_t Index = 0; Index + 1 < Lost.size(); ++Index)
      if (Lost[Index + 1].is(tok::l_paren))
        if (const CallInfo Info = F.U.callNamed(nameOf(Lost[Index]));
            isNeeded(F.U, Info))
          report(F, Cast, *Assert, Info);
  }
}

} // namespace cudatidy
