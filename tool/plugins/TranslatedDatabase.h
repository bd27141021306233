// A compile database that stock clang-tidy can read, made from an nvcc build's.

#ifndef CUDA_TIDY_TOOL_PLUGINS_TRANSLATEDDATABASE_H
#define CUDA_TIDY_TOOL_PLUGINS_TRANSLATEDDATABASE_H

#include "tool/project/Project.h"

namespace cudatidy {

/// Whether Source is CUDA or is compiled by nvcc. Other commands are left as
/// they are, with their warning flags.
bool needsTranslation(const Unit &Source);

/// Writes compile_commands.json, and the headers that it needs, into Folder.
llvm::Error writeTranslatedDatabase(llvm::ArrayRef<Unit> Units,
                                    llvm::StringRef Folder);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_PLUGINS_TRANSLATEDDATABASE_H
