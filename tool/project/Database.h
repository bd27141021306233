// Finding and reading compile_commands.json.

#ifndef CUDA_TIDY_TOOL_PROJECT_DATABASE_H
#define CUDA_TIDY_TOOL_PROJECT_DATABASE_H

#include "clang/Tooling/CompilationDatabase.h"
#include "llvm/Support/Error.h"

namespace cudatidy {

/// The database in Folder or a build folder of it, or else that of the nearest
/// folder above. Empty if there is none.
std::string findDatabase(llvm::StringRef Folder);

/// The entries, without those for the steps that nvcc runs on its own. Each
/// one's Directory is resolved.
llvm::Expected<std::vector<clang::tooling::CompileCommand>>
readDatabase(llvm::StringRef Path);

/// The top of the source tree, if CMake wrote the database at Path.
std::optional<std::string> configuredSourceFolder(llvm::StringRef Path);

/// What makes a database for the build system that Folder has, or nothing.
llvm::StringRef commandForDatabase(llvm::StringRef Folder);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_PROJECT_DATABASE_H
