#include "tool/apply/Draft.h"
#include "fixits/CheckHeader.h"

using namespace clang::tooling;

namespace cudatidy {

DraftFile newCheckHeader() { return {std::nullopt, checkHeaderText().str()}; }

Draft revise(Draft Files, const EditSet &Edits, SourceTexts &Originals) {
  for (const Symbol Header : Edits.newHeaders())
    Files.try_emplace(Header, newCheckHeader());
  for (const auto &[Path, Changes] : Edits.files()) {
    const auto [Entry, IsFirst] = Files.try_emplace(Path);
    DraftFile &File = Entry->second;
    if (IsFirst)
      File.Original = File.Text = Originals.text(Path);
    Replacements Round;
    for (const Edit &Change : Changes)
      llvm::cantFail(Round.add(
          Replacement(Path.str(), Change.Offset, Change.Length, Change.Text)));
    File.Changes = File.Changes.merge(Round);
    File.Text = applyEdits(File.Text, Changes);
  }
  return Files;
}

} // namespace cudatidy
