// Chooses the units that a command line asks for, and analyses them.

#ifndef CUDA_TIDY_TOOL_WHOLE_PROJECTANALYSER_H
#define CUDA_TIDY_TOOL_WHOLE_PROJECTANALYSER_H

#include "tool/project/Project.h"
#include "tool/whole/AnalysedProject.h"

#include <deque>

namespace cudatidy {

/// Its results point into it.
class ProjectAnalyser {
public:
  static llvm::Expected<std::unique_ptr<ProjectAnalyser>>
  create(const ProjectOptions &Input, SessionOptions Run,
         SettingsFinder &Finder);
  ProjectAnalyser(Project Loaded, SessionOptions Run, SettingsFinder &Finder);

  const Project &project() const { return Loaded; }

  /// The selected units with their settings, not analysed yet.
  llvm::Expected<AnalysedProject> select();
  /// select(), analysed, and joined by the last full run's other units.
  llvm::Expected<AnalysedProject> analyseSelection();
  /// Adds to Units, which are analysed, those for the branches that they skip:
  /// the device's, and with ProjectOptions::AllBranches the inactive ones.
  void addBranches(std::vector<AnalysedUnit> &Units);
  /// Analyses the units that the selection left out, in place of the borrowed
  /// ones.
  llvm::Error widen(AnalysedProject &Known);

  /// Sets the Analysis of each unit. Activity labels the progress line.
  void analyse(llvm::MutableArrayRef<AnalysedUnit> Units,
               llvm::StringRef Activity, const Overlay &Unsaved = {});

private:
  llvm::Expected<AnalysedUnit> prepare(const Unit &Source);
  void recordFullRun(const AnalysedProject &Known);

  Project Loaded;
  std::string CacheFolder;
  unsigned Jobs;
  SettingsFinder &Finder;
  std::vector<std::string> Named;
  Session Engine;
  std::deque<Unit> ForBranches;
  bool AllBranches = false;
  bool WithinProject = false;
  bool HasFlags = false;
};

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_WHOLE_PROJECTANALYSER_H
