// Makes the lines that fixes change obey the project's .clang-format.

#ifndef CUDA_TIDY_TOOL_FIX_FORMATTING_H
#define CUDA_TIDY_TOOL_FIX_FORMATTING_H

#include "tool/apply/EditSet.h"
#include "tool/report/SourceTexts.h"

namespace cudatidy {

/// Edits as they are for a file that no .clang-format governs.
EditSet formatted(const EditSet &Edits, SourceTexts &Texts);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_FIX_FORMATTING_H
