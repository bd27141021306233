// Writes files so that an interrupt or a full disk leaves each of them whole.

#ifndef CUDA_TIDY_TOOL_APPLY_FILEWRITER_H
#define CUDA_TIDY_TOOL_APPLY_FILEWRITER_H

#include "tool/apply/EditedFiles.h"
#include "llvm/Support/Error.h"

namespace cudatidy {

/// Absent if Path cannot be read.
std::optional<std::string> readFile(llvm::StringRef Path);

/// Whether saveFiles() would be allowed to put a text at Path.
bool canSave(llvm::StringRef Path);

/// Writes each Text beside its file, and only when all are on disk moves them
/// into place, new files first. A file keeps its permissions, its owner and the
/// symbolic links to it. Nothing is written if a file no longer holds its
/// Original.
llvm::Error saveFiles(const EditedFiles &Files);

/// Undoes saveFiles().
llvm::Error restoreFiles(const EditedFiles &Files);

/// Puts Text at Path in one step, whatever was there.
llvm::Error saveFile(llvm::StringRef Path, llvm::StringRef Text);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_APPLY_FILEWRITER_H
