// A project's files with fixes applied, held in memory.

#ifndef CUDA_TIDY_TOOL_APPLY_DRAFT_H
#define CUDA_TIDY_TOOL_APPLY_DRAFT_H

#include "tool/apply/EditSet.h"
#include "tool/report/SourceTexts.h"
#include "clang/Tooling/Core/Replacement.h"

namespace cudatidy {

struct DraftFile {
  /// Absent for a new file.
  std::optional<std::string> Original;
  std::string Text;
  /// What turns Original into Text, however many rounds that took.
  clang::tooling::Replacements Changes;
};

/// Only the files that differ from those on disk.
using Draft = std::map<Symbol, DraftFile>;

/// Files after Edits, whose offsets refer to Files or else to Originals.
Draft revise(Draft Files, const EditSet &Edits, SourceTexts &Originals);

/// A new copy of cuda_check.h.
DraftFile newCheckHeader();

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_APPLY_DRAFT_H
