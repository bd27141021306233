// Edited files as a patch.

#ifndef CUDA_TIDY_TOOL_APPLY_UNIFIEDDIFF_H
#define CUDA_TIDY_TOOL_APPLY_UNIFIEDDIFF_H

#include "tool/apply/EditedFiles.h"
#include "llvm/Support/raw_ostream.h"

namespace cudatidy {

/// For `git apply` or `patch -p1` in Folder, which holds all of Files.
void writeUnifiedDiff(const EditedFiles &Files, llvm::StringRef Folder,
                      llvm::raw_ostream &Out);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_APPLY_UNIFIEDDIFF_H
