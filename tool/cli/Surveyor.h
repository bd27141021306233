// Chooses the units that a command line asks for, and analyses them.

#ifndef CUDA_TIDY_TOOL_CLI_SURVEYOR_H
#define CUDA_TIDY_TOOL_CLI_SURVEYOR_H

#include "tool/cli/Options.h"
#include "tool/cli/Survey.h"

namespace cudatidy {

/// Its surveys point into it.
class Surveyor {
public:
  static llvm::Expected<std::unique_ptr<Surveyor>>
  create(const Options &Given, SettingsFinder &Finder);
  Surveyor(Project Loaded, SessionOptions Run, SettingsFinder &Finder);

  const Project &project() const { return Loaded; }

  /// The selected units with their settings, not analysed yet.
  llvm::Expected<Survey> select();
  /// select(), analysed, and joined by the last full run's other units.
  llvm::Expected<Survey> survey();
  /// Analyses the units that the selection left out, in place of the borrowed
  /// ones.
  llvm::Error widen(Survey &Known);

  /// Sets the Analysis of each unit. Activity labels the progress line.
  void analyse(llvm::MutableArrayRef<SurveyedUnit> Units,
               llvm::StringRef Activity, const Overlay &Unsaved = {});

private:
  llvm::Expected<SurveyedUnit> prepare(const Unit &Source);
  void recordFullRun(const Survey &Known);

  Project Loaded;
  std::string CacheFolder;
  SettingsFinder &Finder;
  Session Engine;
};

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_CLI_SURVEYOR_H
