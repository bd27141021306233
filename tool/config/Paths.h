// How files and folders lie to each other. All paths are absolute, with
// symbolic links resolved.

#ifndef CUDA_TIDY_TOOL_CONFIG_PATHS_H
#define CUDA_TIDY_TOOL_CONFIG_PATHS_H

#include "tool/project/Paths.h"
#include "llvm/ADT/ArrayRef.h"

namespace cudatidy {

llvm::StringRef currentFolder();

/// Nothing lies below the empty Folder.
bool isBelow(llvm::StringRef Path, llvm::StringRef Folder);

/// Path relative to Folder if it lies below that, and otherwise as it is.
llvm::StringRef relativeTo(llvm::StringRef Folder, llvm::StringRef Path);

/// The deepest folder that holds all of Files.
llvm::StringRef commonFolder(llvm::ArrayRef<std::string> Files);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_CONFIG_PATHS_H
