#include "matchers/ast/Places.h"
#include "matchers/base/RealPath.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "clang/Tooling/Core/Diagnostic.h"

using namespace clang;

namespace cudatidy {

Places::Places(SourceManager &Sources, const LangOptions &Language)
    : Sources(Sources), Language(Language),
      Engine(DiagnosticIDs::create(), Options) {
  Engine.setSourceManager(&Sources);
}

Symbol Places::pathOf(FileID File) {
  const auto [Known, IsNew] = Paths.try_emplace(File);
  if (!IsNew)
    return Known->second;
  const OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(File);
  if (!Entry)
    return {};
  llvm::SmallString<256> Path(Entry->getName());
  Sources.getFileManager().makeAbsolutePath(Path);
  return Known->second = Symbol(resolvePath(Path));
}

Location Places::of(SourceLocation Loc) {
  if (Loc.isInvalid())
    return {};
  SourceLocation Written = Sources.getFileLoc(Loc);
  const auto [File, Offset] = Sources.getDecomposedLoc(Written);
  return {pathOf(File), Offset,
          Lexer::MeasureTokenLength(Written, Sources, Language),
          Sources.getLineNumber(File, Offset),
          Sources.getColumnNumber(File, Offset)};
}

StringRef Places::textOf(SourceRange Range) const {
  return Lexer::getSourceText(CharSourceRange::getTokenRange(Range), Sources,
                              Language);
}

bool Places::isSilenced(Check Id, SourceLocation Loc) {
  const DiagnosticStorage NoArguments{};
  llvm::SmallVector<tooling::Diagnostic, 0> UnmatchedBlocks;
  const auto Covers = [&](SourceLocation At) {
    return NoLint.shouldSuppress(
        DiagnosticsEngine::Warning,
        clang::Diagnostic(&Engine, At, 0, NoArguments, ""), checkInfo(Id).Name,
        UnmatchedBlocks, /*AllowIO=*/true, /*EnableNoLintBlocks=*/true);
  };
  return Covers(Loc) || (Loc.isMacroID() && Covers(Sources.getFileLoc(Loc)));
}

} // namespace cudatidy
