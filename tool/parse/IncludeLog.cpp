#include "tool/parse/IncludeLog.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cudatidy {

StringRef IncludeLog::pathOf(FileID File) const {
  const FileEntry *Entry = PP.getSourceManager().getFileEntryForID(File);
  return Entry ? Entry->tryGetRealPathName() : "";
}

void IncludeLog::LexedFileChanged(FileID File, LexedFileChangeReason Reason,
                                  SrcMgr::CharacteristicKind, FileID,
                                  SourceLocation) {
  if (Reason != LexedFileChangeReason::EnterFile || pathOf(File).empty())
    return;
  Files.push_back(File);
  if (!Steps.empty())
    Steps.back().insert(pathOf(File));
}

void IncludeLog::noteTest(const Token &Name) {
  if (!Steps.empty() && !Name.getIdentifierInfo()->hasMacroDefinition())
    Steps.back().insert(Name.getIdentifierInfo()->getName());
}

bool IncludeLog::isFaithfulTo(const Enclosure &Outer) const {
  if (Outer.First >= Steps.size())
    return true;
  if (llvm::any_of(Outer.Absent, [&](StringRef Name) {
        return PP.getIdentifierInfo(Name)->hadMacroDefinition();
      }))
    return false;
  for (const llvm::StringSet<> &Step :
       ArrayRef(Steps).take_front(Outer.End).drop_front(Outer.First))
    if (Step.contains(Outer.File) || Step.contains(Outer.Guard))
      return false;
  const MacroInfo *Guard =
      Outer.Guard.empty() ? nullptr
                          : PP.getMacroInfo(PP.getIdentifierInfo(Outer.Guard));
  return !Guard ||
         pathOf(PP.getSourceManager().getFileID(Guard->getDefinitionLoc())) ==
             Outer.File;
}

} // namespace cudatidy
