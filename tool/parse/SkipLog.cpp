#include "tool/parse/SkipLog.h"
#include "matchers/ast/Names.h"
#include "matchers/ast/Ownership.h"
#include "matchers/ast/StatusTypes.h"
#include "tool/nvcc/Dialect.h"
#include "tool/support/Paths.h"
#include "clang/AST/Decl.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cudatidy {

void SkipLog::SourceRangeSkipped(SourceRange Range, SourceLocation) {
  const SourceManager &Sources = PP.getSourceManager();
  if (Sources.isInSystemHeader(Range.getBegin()))
    return;
  const auto [File, Begin] = Sources.getDecomposedLoc(Range.getBegin());
  Ranges[File].emplace_back(Begin, Sources.getFileOffset(Range.getEnd()));
}

void SkipLog::save(PreambleRecord &Record) const {
  for (Inclusion &Each : Record.Files)
    for (const auto &[Begin, End] :
         Ranges.lookup(PP.getSourceManager().getFileID(
             SourceLocation::getFromRawEncoding(Each.Start))))
      llvm::append_values(Each.Skips, Begin, End);
}

void SkipLog::restore(const PreambleRecord &Record, int Shift) {
  for (const Inclusion &Each : Record.Files)
    for (size_t Index = 0; Index != Each.Skips.size(); Index += 2)
      Ranges[PP.getSourceManager().getFileID(
                 SourceLocation::getFromRawEncoding(Each.Start + Shift))]
          .emplace_back(Each.Skips[Index], Each.Skips[Index + 1]);
}

void SkipLog::addDamage(SourceRange Stretch) {
  const SourceManager &Sources = PP.getSourceManager();
  const auto [File, Begin] =
      Sources.getDecomposedExpansionLoc(Stretch.getBegin());
  const auto [EndFile, End] =
      Sources.getDecomposedExpansionLoc(Stretch.getEnd());
  // The error may be in the name of what the statement launches.
  if (const size_t Next = Sources.getBufferData(File).find(';', End);
      File == EndFile && Next != StringRef::npos)
    Damage[File][Begin] = std::max<unsigned>(Damage[File][Begin], Next);
}

bool SkipLog::isLaunchMacro(StringRef Name) const {
  const MacroInfo *Macro = PP.getMacroInfo(PP.getIdentifierInfo(Name));
  return Macro && llvm::any_of(Macro->tokens(), [](const Token &Tok) {
           return Tok.is(tok::lesslessless);
         });
}

static llvm::SmallVector<int64_t> numbersIn(const MacroInfo *Macro,
                                            const Preprocessor &PP) {
  llvm::SmallVector<int64_t> Numbers;
  for (const Token &Tok : Macro ? Macro->tokens() : ArrayRef<Token>())
    if (int64_t Number = 0;
        !StringRef(PP.getSpelling(Tok)).rtrim("uUlL").getAsInteger(0, Number))
      Numbers.push_back(Number);
  return Numbers;
}

/// Names that start with an underscore are the compiler's or the platform's.
MacroState SkipLog::stateOf(StringRef Name, SourceLocation Loc) const {
  const MacroInfo *Macro =
      PP.getMacroDefinitionAtLoc(PP.getIdentifierInfo(Name), Loc)
          .getMacroInfo();
  if (!Macro)
    return {.IsFree = !Name.starts_with("_")};
  const auto Numbers = numbersIn(Macro, PP);
  return {true,
          Macro->getNumTokens() == 1 && !Numbers.empty()
              ? std::optional(Numbers.front())
              : std::nullopt,
          !Name.starts_with("_") &&
              PP.getSourceManager().isWrittenInCommandLineFile(
                  Macro->getDefinitionLoc())};
}

bool SkipLog::explain(SkippedCall &Call, FileID File,
                      ArrayRef<Chain> Open) const {
  // Architecture is that of a pass for the device, or zero for the host's.
  const Directive *Obstacle = nullptr;
  const auto Choose = [&](int64_t Architecture) -> std::optional<MacroChoice> {
    MacroChoice Choice;
    for (const Chain &Each : Open)
      for (const Directive &Line : Each) {
        const auto Current = [&](StringRef Name) {
          return Name == DeviceMacro && Architecture
                     ? MacroState{true, Architecture, false}
                     : stateOf(Name, PP.getSourceManager().getComposedLoc(
                                         File, Line.Begin));
        };
        if (Line.Kind != "else" &&
            !Choice.require(Line, &Line == &Each.back(), Current)) {
          Obstacle = &Line;
          return std::nullopt;
        }
      }
    return Choice;
  };
  std::optional<MacroChoice> Choice = Choose(0);
  const Directive &Blamed = Obstacle ? *Obstacle : Open.back().front();
  if (Obstacle && llvm::is_contained({"0", "1", "false", "true"},
                                     Obstacle->Operand.trim("()")))
    return false;
  for (const int64_t Architecture : numbersIn(
           PP.getMacroInfo(PP.getIdentifierInfo("__CUDA_ARCH_LIST__")), PP))
    if (!Choice && (Choice = Choose(Architecture))) {
      Call.Flags = {
          ("-D" + OwnMacroPrefix + DeviceMacro + "=" + Twine(Architecture))
              .str()};
      Call.IsDeviceSide = Choice->changes().empty();
    }
  std::vector<std::string> Shown;
  const MacroChoice Chosen = Choice.value_or(MacroChoice());
  for (const auto &[Name, Value] : Chosen.changes())
    Shown.push_back(!Value
                        ? "-U" + Name
                        : "-D" + Name +
                              (Value == 1 ? "" : "=" + std::to_string(*Value)));
  llvm::append_range(Call.Flags, Shown);
  Call.Condition =
      Symbol(Shown.empty() ? ("another outcome of #" + Blamed.Kind + " " +
                              Blamed.Operand.split('\n').first.rtrim(" \\\r"))
                                 .str()
                           : llvm::join(Shown, " "));
  return true;
}

/// Calls are in order.
void SkipLog::explainAll(FileID File, ArrayRef<SkippedCall> Calls,
                         std::vector<SkippedCall> &Explained) const {
  llvm::SmallVector<Chain> Open;
  for (RawLexer Tokens(PP.getSourceManager(), PP.getLangOpts(), File);
       !Calls.empty() && !Tokens.atEnd();) {
    if (Tokens.offset() >= Calls.front().Loc.Offset) {
      if (SkippedCall Call = Calls.consume_front();
          !Open.empty() && explain(Call, File, Open))
        Explained.push_back(std::move(Call));
      continue;
    }
    const std::optional<Directive> Line = Tokens.takeDirective();
    if (!Line)
      Tokens.advance();
    else if (Line->opensBranch())
      Open.push_back({*Line});
    else if (Line->changesBranch() && !Open.empty())
      Open.back().push_back(*Line);
    else if (Line->closesBranch() && !Open.empty())
      Open.pop_back();
  }
}

std::vector<SkippedCall> SkipLog::calls(ArrayRef<FileID> Entered,
                                        ASTContext &Context, Ownership &Owners,
                                        StatusTypes &Statuses) {
  const SourceManager &Sources = PP.getSourceManager();
  const auto IsCall = [&](StringRef Name) {
    return isLaunchMacro(Name) ||
           (looksLikeStatusCall(Name) &&
            llvm::all_of(lookUp(Context, Name), [&](const NamedDecl *Found) {
              return Found->getAsFunction() &&
                     Statuses.statusOf(Found->getAsFunction()->getReturnType());
            }));
  };
  const auto IsSkippedIn = [&](FileID File, unsigned Offset) {
    auto *const Skips = Ranges.find(File);
    return Skips != Ranges.end() &&
           llvm::any_of(Skips->second, [&](auto Range) {
             return Range.first <= Offset && Offset < Range.second;
           });
  };
  std::vector<SkippedCall> Explained;
  llvm::SmallPtrSet<const FileEntry *, 8> Done;
  for (const auto &[File, Skips] : Ranges) {
    const OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(File);
    if (!Entry || !Owners.isProject(Sources.getLocForStartOfFile(File)) ||
        !Done.insert(&Entry->getFileEntry()).second)
      continue;
    std::vector<SkippedCall> Calls;
    for (const auto &[Begin, End] : Skips)
      for (const CudaCall &Each :
           findCudaCalls(Sources.getBufferData(File).slice(Begin, End), IsCall))
        Calls.push_back({{.Offset = Begin + Each.Offset},
                         Begin,
                         End,
                         Each.Name.empty() || isLaunchMacro(Each.Name)});
    if (Calls.empty())
      continue;
    for (const FileID Other : Entered)
      if (Other != File &&
          Sources.getFileEntryForID(Other) == &Entry->getFileEntry())
        llvm::erase_if(Calls, [&](const SkippedCall &Call) {
          return !IsSkippedIn(Other, Call.Loc.Offset);
        });
    const Symbol Path(resolvePath(Entry->getName()));
    for (SkippedCall &Call : Calls)
      Call.Loc = {Path, Call.Loc.Offset, 0,
                  Sources.getLineNumber(File, Call.Loc.Offset), 1};
    explainAll(File, Calls, Explained);
  }
  for (const auto &[File, Stretches] : Damage)
    if (const OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(File))
      for (const auto &[Begin, End] : Stretches)
        for (const CudaCall &Each : findCudaCalls(
                 Sources.getBufferData(File).slice(Begin, End), IsCall))
          Explained.push_back({.Loc = {Symbol(resolvePath(Entry->getName())),
                                       Begin + Each.Offset},
                               .IsDamaged = true});
  return Explained;
}

} // namespace cudatidy
