// How files and folders lie to each other, and what a file's name says of its
// contents.

#ifndef CUDA_TIDY_TOOL_SUPPORT_PATHS_H
#define CUDA_TIDY_TOOL_SUPPORT_PATHS_H

#include "matchers/base/RealPath.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/Twine.h"
#include <optional>
#include <string>
#include <vector>

namespace cudatidy {

llvm::StringRef currentFolder();

// These take paths that are resolved.

/// Whether Path is Folder or lies below it.
bool isWithin(llvm::StringRef Path, llvm::StringRef Folder);

/// Nothing lies below the empty Folder.
bool isBelow(llvm::StringRef Path, llvm::StringRef Folder);

/// Path relative to Folder if it lies below that, and otherwise as it is.
llvm::StringRef relativeTo(llvm::StringRef Folder, llvm::StringRef Path);

/// The deepest folder that both paths are within.
llvm::StringRef commonFolder(llvm::StringRef A, llvm::StringRef B);

/// The deepest folder that holds all of Files.
llvm::StringRef commonFolder(llvm::ArrayRef<std::string> Files);

/// The paths of what Folder holds, sorted. None if it cannot be read.
std::vector<std::string> entriesOf(const llvm::Twine &Folder);

enum class Language : uint8_t { C, Cxx, Cuda };

/// Nothing for a header, or a source in a language that we do not read.
std::optional<Language> languageOfSource(llvm::StringRef Path);
bool isHeader(llvm::StringRef Path);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_SUPPORT_PATHS_H
