// Decides where a project's copy of cuda_check.h is, or is to be written.

#ifndef CUDA_TIDY_TOOL_CONFIG_HEADERLOCATOR_H
#define CUDA_TIDY_TOOL_CONFIG_HEADERLOCATOR_H

#include "fixits/Analysis.h"
#include "tool/config/Paths.h"
#include "tool/config/SettingsFinder.h"

namespace cudatidy {

/// The folder at the top of the project that holds Folder: the nearest with a
/// .cuda-tidy or a repository, else the outermost with a build description.
/// Empty if there is no such sign.
llvm::StringRef projectFolder(llvm::StringRef Folder);

/// Remembers what it saw on disk, so make a new one to see later changes.
class HeaderLocator {
public:
  /// Sources are all the sources of the compile database, whichever of them
  /// are being analysed. A front end that knows only one file passes that.
  HeaderLocator(SettingsFinder &Finder, std::vector<std::string> Sources)
      : Finder(Finder), Sources(std::move(Sources)) {}

  /// Sets HeaderPath and HeaderExists for fixes in File: the configured path,
  /// else the project's existing copy, else a new one in the folder that holds
  /// all its sources. That is never a file of the user's, and never hides one.
  llvm::Error locate(llvm::StringRef File, DiagnoseOptions &Options);

private:
  std::string choosePath(llvm::StringRef Project);

  SettingsFinder &Finder;
  std::vector<std::string> Sources;
  llvm::StringMap<std::string> PathByFolder;
  llvm::StringMap<std::string> PathByProject;
};

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_CONFIG_HEADERLOCATOR_H
