// The flags for a file when no build gives them.

#ifndef CUDA_TIDY_TOOL_PROJECT_GUESSES_H
#define CUDA_TIDY_TOOL_PROJECT_GUESSES_H

#include "tool/nvcc/BuildFlags.h"
#include "tool/project/Includes.h"
#include "llvm/ADT/StringMap.h"

namespace cudatidy {

class Guesses {
public:
  /// Headers that SystemFolders have are not looked for below Root.
  Guesses(std::string Root, std::vector<std::string> SystemFolders)
      : Root(std::move(Root)), SystemFolders(std::move(SystemFolders)) {}

  /// Adds the folders of the project's headers that Source would not find, and
  /// what PyTorch needs if it includes that.
  void complete(llvm::StringRef Source, BuildFlags &Flags);

private:
  /// The folder to search for Name that is nearest to Source, or nothing.
  llvm::StringRef folderWith(llvm::StringRef Name, llvm::StringRef Source);

  std::string Root;
  std::vector<std::string> SystemFolders;
  /// By file name.
  std::optional<llvm::StringMap<std::vector<std::string>>> Files;
  IncludeGraph Includes;
  std::optional<BuildFlags> ForExtension;
};

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_PROJECT_GUESSES_H
