// Finds the .cuda-tidy that governs a source file.

#ifndef CUDA_TIDY_TOOL_CONFIG_SETTINGSFINDER_H
#define CUDA_TIDY_TOOL_CONFIG_SETTINGSFINDER_H

#include "tool/config/Settings.h"
#include "llvm/ADT/StringMap.h"
#include <mutex>

namespace cudatidy {

/// Reads each file once, so make a new finder to see later changes. Paths are
/// absolute, with symbolic links resolved. Safe to share between threads.
class SettingsFinder {
public:
  /// Checks, as given to --checks, applies on top of each file's own.
  explicit SettingsFinder(llvm::StringRef Checks = "") : Checks(Checks) {}

  /// From the nearest .cuda-tidy above File, or else the defaults. The result
  /// lives as long as the finder.
  llvm::Expected<const Settings &> settingsFor(llvm::StringRef File);

  /// Whether any .cuda-tidy above File excludes it, so that vendored code
  /// cannot come back in through a .cuda-tidy of its own.
  llvm::Expected<bool> isExcluded(llvm::StringRef File);
  /// The same for a file that is only passed by: a broken .cuda-tidy is
  /// reported where it matters, and here excludes nothing.
  bool isKnownExcluded(llvm::StringRef File) {
    return llvm::expectedToOptional(isExcluded(File)).value_or(false);
  }

private:
  /// Null if Folder has no file. The empty name has the defaults.
  llvm::Expected<const Settings *> settingsIn(llvm::StringRef Folder);

  std::string Checks;
  std::mutex Lock;
  llvm::StringMap<std::optional<Settings>> Folders;
};

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_CONFIG_SETTINGSFINDER_H
