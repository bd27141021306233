// Edited files as input for clang-apply-replacements.

#ifndef CUDA_TIDY_TOOL_APPLY_EXPORTFIXES_H
#define CUDA_TIDY_TOOL_APPLY_EXPORTFIXES_H

#include "tool/apply/EditedFiles.h"
#include "tool/report/Identity.h"

namespace cudatidy {

/// The YAML of clang-tidy's --export-fixes. Findings are those of the original
/// files, and each change of Files is listed under one of them. The format
/// cannot create a file, so new ones are left out.
std::string exportFixes(llvm::ArrayRef<IdentifiedDiagnostic> Findings,
                        const EditedFiles &Files);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_APPLY_EXPORTFIXES_H
