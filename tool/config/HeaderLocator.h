// Decides where a project's copy of cuda_check.h is, or is to be written.

#ifndef CUDA_TIDY_TOOL_CONFIG_HEADERLOCATOR_H
#define CUDA_TIDY_TOOL_CONFIG_HEADERLOCATOR_H

#include "fixits/Analysis.h"
#include "tool/config/SettingsFinder.h"
#include "tool/support/Paths.h"

namespace cudatidy {

/// The folder at the top of the project that holds Folder: the nearest with a
/// .cuda-tidy or a repository, else the outermost with a build description.
/// Empty if there is no such sign.
llvm::StringRef projectFolder(llvm::StringRef Folder);

/// Whether Path is a cuda_check.h that did not come from cuda-tidy.
bool isUsersCheckHeader(llvm::StringRef Path);

/// Remembers what it saw on disk, so make a new one to see later changes.
class HeaderLocator {
public:
  /// Sources, all that the front end knows of, stand for the project where
  /// projectFolder() finds none. IsNameTaken says that one of them includes a
  /// file for which isUsersCheckHeader() holds, even from outside the project.
  HeaderLocator(SettingsFinder &Finder, std::vector<std::string> Sources,
                bool IsNameTaken = false)
      : Finder(Finder), Sources(std::move(Sources)), IsNameTaken(IsNameTaken) {}

  /// The header for fixes in File: the configured path,
  /// else the project's existing copy, else a new one in the folder that holds
  /// all its sources. That is never a file of the user's, and never hides one.
  /// A public header gets a copy that is installed with it.
  llvm::Expected<HeaderPlace> locate(llvm::StringRef File);

private:
  llvm::Expected<std::string> pathFor(llvm::StringRef File);
  std::pair<llvm::StringRef, llvm::StringRef>
  publicFoldersOf(llvm::StringRef File);
  std::string choosePath(llvm::StringRef Project);
  bool belongsTo(llvm::StringRef Project, llvm::StringRef File);

  SettingsFinder &Finder;
  std::vector<std::string> Sources;
  bool IsNameTaken;
  llvm::StringMap<HeaderPlace> PlaceByFile;
  llvm::StringMap<std::string> PathByProject;
};

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_CONFIG_HEADERLOCATOR_H
