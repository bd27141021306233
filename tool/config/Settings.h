// The contents of one .cuda-tidy file. docs/configuration.md describes them.
//
//   Version: 1
//   Checks: '-cuda-switch-default'
//   Level: warning
//   Exclude: [third_party, '*.gen.cu']
//   Include: [external/ours]
//   Header: src/cuda_check.h
//   OnFailure: auto
//   Checkers: {runtime: MY_CHECK, launch: MY_LAUNCH_CHECK}
//   Statuses: [{Name: mylib, Type: 'my::Status', Success: Ok}]
//   CheckEachLaunch: false
//   AllowFallbackReturn: false
//   SynchronizeAfterLaunch: false

#ifndef CUDA_TIDY_TOOL_CONFIG_SETTINGS_H
#define CUDA_TIDY_TOOL_CONFIG_SETTINGS_H

#include "matchers/base/Config.h"
#include "tool/config/PathPattern.h"
#include "llvm/Support/Error.h"

namespace cudatidy {

inline constexpr llvm::StringLiteral SettingsFileName = ".cuda-tidy";

struct Settings {
  /// The file that these came from. Empty for the defaults.
  std::string Path;
  /// What analyseUnit() is given.
  Config Analysis;
  /// The lowest that is reported and fixed.
  Severity Level = Severity::Note;
  /// Both are relative to Path's folder.
  std::vector<PathPattern> Exclude;
  std::vector<PathPattern> Include;
  /// The absolute path of cuda_check.h, or empty to let cuda-tidy choose.
  std::string Header;
};

/// Reads Text as the file at the absolute Path. An error starts with the path,
/// line and column of its cause.
llvm::Expected<Settings> parseSettings(llvm::StringRef Text,
                                       llvm::StringRef Path);

/// Checks after a list of globs in clang-tidy's syntax. It is an error for a
/// glob to match no check.
llvm::Expected<CheckSet> applyCheckGlobs(CheckSet Checks,
                                         llvm::StringRef Globs);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_CONFIG_SETTINGS_H
