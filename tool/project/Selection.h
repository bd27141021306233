// Turning the paths that the user named into units.

#ifndef CUDA_TIDY_TOOL_PROJECT_SELECTION_H
#define CUDA_TIDY_TOOL_PROJECT_SELECTION_H

#include "tool/project/Includes.h"
#include "tool/project/Project.h"
#include "llvm/ADT/StringSet.h"

namespace cudatidy {

class Selection {
public:
  /// Known are the build's units, sorted by file.
  explicit Selection(std::vector<Unit> Known)
      : Known(std::move(Known)), Chosen(this->Known.size()) {}

  void addAllKnown() { Chosen.assign(Known.size(), true); }
  /// Keeps a folder from bringing in a source that the build has in another
  /// language.
  void avoid(llvm::StringRef Source) { Avoided.insert(Source); }
  /// Path is a file or a folder, with its folder resolved.
  void add(llvm::StringRef Path);

  void leaveOutUnlisted() { TakesUnlisted = false; }

  /// Makes the unit for a file that the build does not list, given the unit
  /// whose flags suit it best, if there is one.
  using Improviser = llvm::function_ref<llvm::Expected<Unit>(
      llvm::StringRef Path, const Unit *Model)>;

  /// Fills in the project's Units and LeftOut.
  llvm::Error finish(Improviser Improvise, Project &Result);

private:
  bool chooseWithin(llvm::StringRef Path);
  bool isIncluded(llvm::StringRef Source);
  llvm::StringSet<> findParts(llvm::ArrayRef<std::string> Files);
  void addFolder(llvm::StringRef Folder);
  const Unit *closestTo(llvm::StringRef Path) const;
  bool includes(const Unit &Source, llvm::StringRef Header);
  bool reachThroughIncluder(const std::string &Header);

  std::vector<Unit> Known;
  std::vector<bool> Chosen;
  std::vector<std::string> Unlisted;
  bool TakesUnlisted = true;
  std::vector<std::string> Headers;
  llvm::StringSet<> Avoided;
  llvm::StringMap<std::vector<std::string>> PartsOf;
  IncludeGraph Includes;
  std::optional<llvm::StringSet<>> IncludedSources;
};

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_PROJECT_SELECTION_H
