// A project's files with fixes applied, held in memory.

#ifndef CUDA_TIDY_TOOL_APPLY_EDITEDFILES_H
#define CUDA_TIDY_TOOL_APPLY_EDITEDFILES_H

#include "tool/apply/EditSet.h"
#include "tool/report/SourceTexts.h"

namespace cudatidy {

/// Bytes of a file's original that no edit has touched.
struct KeptSpan {
  unsigned OriginalOffset = 0;
  unsigned Offset = 0;
  unsigned Length = 0;

  void fields(auto &Visit) { Visit(OriginalOffset, Offset, Length); }
};

struct EditedFile {
  /// Absent for a new file.
  std::optional<std::string> Original;
  std::string Text;
  /// Not tooling::Replacements, whose merge() can misorder insertions.
  std::vector<KeptSpan> Kept;

  /// What turns Original into Text, however many rounds that took. No two of
  /// the edits touch, and a new file has none.
  std::vector<Edit> changes(Symbol Path) const;
  void fields(auto &Visit) { Visit(Original, Text, Kept); }
};

/// Only the files that differ from those on disk.
using EditedFiles = std::map<Symbol, EditedFile>;

/// Files after Edits, whose offsets refer to Files or else to Originals.
EditedFiles revise(EditedFiles Files, const EditSet &Edits,
                   SourceTexts &Originals);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_APPLY_EDITEDFILES_H
