// Finds the .cuda-tidy that governs a source file.

#ifndef CUDA_TIDY_TOOL_CONFIG_SETTINGSFINDER_H
#define CUDA_TIDY_TOOL_CONFIG_SETTINGSFINDER_H

#include "tool/config/Settings.h"
#include "tool/support/Provenance.h"
#include "llvm/ADT/StringMap.h"
#include <mutex>

namespace cudatidy {

/// Reads each file once, so make a new finder to see later changes. Paths are
/// absolute, with symbolic links resolved. Safe to share between threads.
class SettingsFinder {
public:
  /// Checks, as given to --checks, applies on top of each file's own, and Level
  /// in place of it.
  explicit SettingsFinder(llvm::StringRef Checks = "",
                          std::optional<Severity> Level = std::nullopt)
      : Checks(Checks), Level(Level) {}

  /// From the nearest .cuda-tidy above File, or else the defaults. The result
  /// lives as long as the finder.
  llvm::Expected<const Settings &> settingsFor(llvm::StringRef File);

  /// The lowest level to report in File. A broken .cuda-tidy hides nothing.
  Severity lowestLevelFor(llvm::StringRef File);
  /// The one that was given in place of that.
  std::optional<Severity> level() const { return Level; }

  /// Until this is called, all code counts as the project's. See Provenance.
  void enterProject(std::string Root, std::vector<std::string> Named) {
    Origins.emplace(std::move(Root), std::move(Named));
  }
  /// Must be told of the files whose being ignored by git is to count.
  void askGit(llvm::ArrayRef<llvm::StringRef> Files) {
    if (Origins)
      Origins->askGit(Files);
  }
  /// Nothing if File is the project's, or a .cuda-tidy outside its place says
  /// so.
  std::optional<ForeignPlace> foreignPlaceOf(llvm::StringRef File);
  /// The places for which isExcluded() has held, each with what it is.
  const std::map<std::string, llvm::StringRef> &passedOver() const {
    return PassedOver;
  }

  /// Whether File is other people's and was not asked for, or any .cuda-tidy
  /// above it excludes it, so that vendored code cannot come back in through a
  /// .cuda-tidy of its own.
  llvm::Expected<bool> isExcluded(llvm::StringRef File) {
    return excludes(File, /*Records=*/true);
  }
  /// The same for a file that is only passed by: a broken .cuda-tidy is
  /// reported where it matters, and here excludes nothing.
  bool isKnownExcluded(llvm::StringRef File) {
    return llvm::expectedToOptional(excludes(File, /*Records=*/false))
        .value_or(false);
  }

private:
  /// Null if Folder has no file. The empty name has the defaults.
  llvm::Expected<const Settings *> settingsIn(llvm::StringRef Folder);

  llvm::Expected<bool> excludes(llvm::StringRef File, bool Records);
  /// Whether a pattern in that list of some .cuda-tidy above Place matches
  /// File.
  llvm::Expected<bool> isListed(llvm::StringRef File, llvm::StringRef Place,
                                std::vector<PathPattern> Settings::*List);

  std::string Checks;
  std::optional<Severity> Level;
  std::optional<Provenance> Origins;
  std::map<std::string, llvm::StringRef> PassedOver;
  std::mutex Lock;
  llvm::StringMap<std::optional<Settings>> Folders;
};

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_CONFIG_SETTINGSFINDER_H
