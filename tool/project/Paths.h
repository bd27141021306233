// One spelling for each file, how files and folders lie to each other, and what
// a file's name says of its contents.

#ifndef CUDA_TIDY_TOOL_PROJECT_PATHS_H
#define CUDA_TIDY_TOOL_PROJECT_PATHS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/Twine.h"
#include <optional>
#include <string>

namespace cudatidy {

/// Path made absolute, against Folder or else the current folder, with its
/// symbolic links resolved as far as it exists.
std::string resolvePath(const llvm::Twine &Path, llvm::StringRef Folder = "");

/// As resolvePath(), but a file that is itself a link keeps its own place,
/// which is where a compiler looks for its includes.
std::string resolveFolderOf(const llvm::Twine &Path,
                            llvm::StringRef Folder = "");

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

enum class Language : uint8_t { C, Cxx, Cuda };

/// Nothing for a header, or a source in a language that we do not read.
std::optional<Language> languageOfSource(llvm::StringRef Path);
bool isHeader(llvm::StringRef Path);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_PROJECT_PATHS_H
