// How files and folders lie to each other. All paths are absolute, with
// symbolic links resolved.

#ifndef CUDA_TIDY_TOOL_CONFIG_PATHS_H
#define CUDA_TIDY_TOOL_CONFIG_PATHS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace cudatidy {

/// Empty if it no longer exists.
llvm::StringRef currentFolder();

/// Nothing lies below the empty Folder.
bool isBelow(llvm::StringRef Path, llvm::StringRef Folder);

/// Path relative to Folder if it lies below that, and otherwise as it is.
llvm::StringRef relativeTo(llvm::StringRef Folder, llvm::StringRef Path);

/// Folder, or else the nearest one above it, that holds File.
llvm::StringRef folderAbove(llvm::StringRef Folder, llvm::StringRef File);

/// The deepest folder that holds all of Files.
llvm::StringRef commonFolder(llvm::ArrayRef<std::string> Files);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_CONFIG_PATHS_H
