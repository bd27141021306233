#include "matchers/wrappers/MacroUses.h"
#include "matchers/ast/Macros.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cudatidy {

MacroUses::MacroUses(ParsedUnit &U) : U(U) {
  for (unsigned Index = 0; Index != U.Bodies.size(); ++Index)
    if (const Body &Source = U.Bodies[Index];
        !Source.runsOnDevice() && !Source.function().isDependentContext())
      addUsesIn(Source);
}

/// For `a::MACRO(...)`, where the macro starts with the name of what is called.
static StringRef qualifierOf(const ParsedUnit &U, const Stmt *S) {
  if (S->getBeginLoc().isMacroID() || S->getEndLoc().isFileID() ||
      !isa<Expr>(S))
    return "";
  const StringRef Text = Lexer::getSourceText(
      CharSourceRange::getCharRange(S->getBeginLoc(),
                                    U.Sources.getExpansionLoc(S->getEndLoc())),
      U.Sources, U.Context.getLangOpts());
  return Text.ends_with("::") &&
                 llvm::all_of(Text,
                              [](char C) {
                                return C == ':' || isAsciiIdentifierContinue(C);
                              })
             ? Text
             : "";
}

void MacroUses::addUsesIn(const Body &Source) {
  // By the macro's name. One that makes several statements has no Statement.
  llvm::MapVector<SourceLocation, MacroUse> Uses;
  for (const Stmt *S : Source.statements()) {
    if (isa<NullStmt>(S) || !Source.isStatement(S))
      continue;
    const StringRef Qualifier = qualifierOf(U, S);
    if (Qualifier.empty() && S->getBeginLoc().isFileID())
      continue;
    const auto [Entry, IsNew] =
        Uses.insert({U.Sources.getExpansionLoc(S->getBeginLoc())
                         .getLocWithOffset(Qualifier.size()),
                     {&Source.function(), S, nullptr, Qualifier}});
    if (!IsNew && !Source.contains(Entry->second.Statement, S))
      Entry->second.Statement = nullptr;
  }
  if (Uses.empty())
    return;
  for (const StatusCall &Each : U.statusCallsOf(Source)) {
    const SourceLocation Start = Each.Call->getBeginLoc();
    if (auto *const Entry = Uses.find(U.Sources.getExpansionLoc(Start));
        Entry != Uses.end() && !Entry->second.Call &&
        U.Sources.getFileLoc(Start) != Entry->first)
      Entry->second.Call = Each.Call;
  }
  for (const auto &[Start, Use] : Uses)
    if (Use.Statement)
      Statements[{Lexer::getSourceText(CharSourceRange::getTokenRange(Start),
                                       U.Sources, U.Context.getLangOpts()),
                  Use.Call ? U.Callees.of(*Use.Call).Status : nullptr}]
          .push_back(Use);
}

/// Whether the statement is written as a fix would write it.
bool MacroUses::hasForm(const MacroUse &Use, bool HasMessage) const {
  const SourceRange Whole =
      U.Sources.getExpansionRange(Use.Statement->getEndLoc()).getAsRange();
  if (Use.Qualifier.empty() &&
      Whole != U.Sources.getExpansionRange(Use.Statement->getBeginLoc())
                   .getAsRange())
    return false;
  const std::vector<Token> Text = spelledTokens(U, Whole);
  if (Text.size() < 3)
    return Text.size() == 1;
  ArrayRef<Token> Inside = ArrayRef(Text).drop_front(2).drop_back();
  if (HasMessage) {
    if (Inside.empty() || Inside.back().isNot(tok::string_literal))
      return false;
    Inside = Inside.drop_back(std::min<size_t>(2, Inside.size()));
  }
  if (!Use.Call || Inside.empty())
    return !Use.Call && Inside.empty();
  return Inside.front().getLocation() ==
             U.Sources.getFileLoc(Use.Call->getBeginLoc()) &&
         Inside.back().getLocation() ==
             U.Sources.getFileLoc(Use.Call->getEndLoc());
}

std::optional<MacroUse> MacroUses::find(StringRef Name, const MacroInfo &Macro,
                                        const Library *Lib,
                                        bool HasMessage) const {
  const auto Named = Statements.find({Name, Lib});
  if (Named == Statements.end())
    return std::nullopt;
  for (const MacroUse &Use : Named->second)
    if (hasForm(Use, HasMessage) &&
        U.PP.getMacroDefinitionAtLoc(
                U.PP.getIdentifierInfo(Name),
                U.Sources.getExpansionLoc(Use.Statement->getBeginLoc()))
                .getMacroInfo() == &Macro)
      return Use;
  return std::nullopt;
}

} // namespace cudatidy
