#include "tool/plugins/HostReporter.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cudatidy {

SourceLocation HostReporter::locate(Symbol File, unsigned Offset) {
  const auto [Entry, IsNew] = FileStarts.try_emplace(File);
  SourceLocation &FileStart = Entry->second;
  // A note can stand in a file of another unit, which has to be loaded.
  if (IsNew)
    if (const auto Ref =
            Sources.getFileManager().getOptionalFileRef(File.str()))
      FileStart = Sources.getLocForStartOfFile(
          Sources.getOrCreateFileID(*Ref, SrcMgr::C_User));
  return FileStart.isValid() ? FileStart.getLocWithOffset(Offset) : FileStart;
}

CharSourceRange HostReporter::rangeOf(Symbol File, unsigned Offset,
                                      unsigned Length) {
  return CharSourceRange::getCharRange(locate(File, Offset),
                                       locate(File, Offset + Length));
}

std::vector<FixItHint> HostReporter::hintsFor(const Fix &Remedy) {
  std::vector<FixItHint> Hints;
  if (Remedy.Level != Safety::Safe || !Accepted.add(Remedy))
    return Hints;
  for (const Edit &Change : Remedy.Edits)
    if (Given.insert(Change).second)
      Hints.push_back(FixItHint::CreateReplacement(
          rangeOf(Change.File, Change.Offset, Change.Length), Change.Text));
  return Hints;
}

void HostReporter::report(const Diagnostic &Item) {
  const StringRef Name = checkInfo(Item.Id).Name;
  const CharSourceRange Range =
      rangeOf(Item.Loc.File, Item.Loc.Offset, Item.Loc.Length);
  const std::vector<FixItHint> Hints =
      Item.Remedy ? hintsFor(*Item.Remedy) : std::vector<FixItHint>();
  Start(Name, Range.getBegin(), DiagnosticIDs::Warning)
      << Item.Message << Range << Hints;
  for (const Note &Remark : Item.Notes)
    Start(Name, locate(Remark.Loc.File, Remark.Loc.Offset), DiagnosticIDs::Note)
        << Remark.Message;
}

} // namespace cudatidy
