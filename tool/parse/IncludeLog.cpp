#include "tool/parse/IncludeLog.h"
#include "matchers/base/RealPath.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cudatidy {

StringRef IncludeLog::pathOf(FileID File) const {
  const FileEntry *Entry = PP.getSourceManager().getFileEntryForID(File);
  return Entry ? Entry->tryGetRealPathName() : "";
}

void IncludeLog::LexedFileChanged(FileID File, LexedFileChangeReason Reason,
                                  SrcMgr::CharacteristicKind Kind, FileID,
                                  SourceLocation) {
  if (Reason != LexedFileChangeReason::EnterFile || pathOf(File).empty())
    return;
  if (!SrcMgr::isSystem(Kind))
    Files.push_back(File);
  Starts.try_emplace(pathOf(File),
                     PP.getSourceManager().getLocForStartOfFile(File));
  if (!Steps.empty())
    Steps.back().insert(pathOf(File));
}

void IncludeLog::noteTest(const Token &Name) {
  if (!Steps.empty() && !Name.getIdentifierInfo()->hasMacroDefinition())
    Steps.back().insert(Name.getIdentifierInfo()->getName());
}

FileID IncludeLog::find(FileEntryRef File) const {
  return PP.getSourceManager().getFileID(
      Starts.lookup(resolvePath(File.getName())));
}

void IncludeLog::save(PreambleRecord &Record) const {
  const SourceManager &Sources = PP.getSourceManager();
  for (const FileID File : Files)
    Record.Files.push_back(
        {pathOf(File).str(),
         Sources.getLocForStartOfFile(File).getRawEncoding()});
  for (const auto &Each : Starts)
    if (Sources.isInSystemHeader(Each.second))
      Record.Files.push_back({Each.first().str(), Each.second.getRawEncoding(),
                              /*IsSystem=*/true});
  for (const llvm::StringSet<> &Step : Steps)
    Record.Steps.emplace_back(Step.keys().begin(), Step.keys().end());
}

void IncludeLog::restore(const PreambleRecord &Record, int Shift) {
  for (const Inclusion &Each : Record.Files) {
    const SourceLocation Start =
        SourceLocation::getFromRawEncoding(Each.Start + Shift);
    Starts.try_emplace(Each.Path, Start);
    // To ask for its entry is to load it, so that the analysis finds it among
    // the unit's files.
    if (const FileID File =
            Each.IsSystem ? FileID() : PP.getSourceManager().getFileID(Start);
        File.isValid() && PP.getSourceManager().getFileEntryForID(File))
      Files.push_back(File);
  }
  for (const std::vector<std::string> &Step : Record.Steps)
    Steps.emplace_back(llvm::from_range, Step);
}

/// Also if the step that defines it has not been taken.
bool IncludeLog::hasOneDefinition(StringRef Name) const {
  const IdentifierInfo *Macro = PP.getIdentifierInfo(Name);
  const MacroInfo *Now = PP.getMacroInfo(Macro);
  for (const MacroDirective *Each = PP.getLocalMacroDirectiveHistory(Macro);
       Each; Each = Each->getPrevious())
    if (const auto *Definition = dyn_cast<DefMacroDirective>(Each);
        !Definition || !Now ||
        !Definition->getInfo()->isIdenticalTo(*Now, PP, /*Syntactically=*/true))
      return false;
  return true;
}

bool IncludeLog::isFaithfulTo(const Enclosure &Outer) const {
  if (Outer.First >= Steps.size())
    return true;
  if (llvm::any_of(Outer.Absent,
                   [&](StringRef Name) {
                     return PP.getIdentifierInfo(Name)->hadMacroDefinition();
                   }) ||
      !llvm::all_of(Outer.Present,
                    [&](StringRef Name) { return hasOneDefinition(Name); }))
    return false;
  for (const llvm::StringSet<> &Step :
       ArrayRef(Steps).take_front(Outer.End).drop_front(Outer.First))
    if (Step.contains(Outer.File) || Step.contains(Outer.Guard))
      return false;
  const MacroInfo *Guard =
      Outer.Guard.empty() ? nullptr
                          : PP.getMacroInfo(PP.getIdentifierInfo(Outer.Guard));
  return !Guard || resolvePath(PP.getSourceManager().getFilename(
                       Guard->getDefinitionLoc())) == Outer.File;
}

} // namespace cudatidy
