// What is known of a project's units, and the diagnostics that follow from it.

#ifndef CUDA_TIDY_TOOL_WHOLE_ANALYSEDPROJECT_H
#define CUDA_TIDY_TOOL_WHOLE_ANALYSEDPROJECT_H

#include "tool/cache/Summaries.h"
#include "tool/config/SettingsFinder.h"
#include "tool/report/Report.h"
#include "tool/run/Session.h"

namespace cudatidy {

struct AnalysedUnit {
  Task Job;
  /// If false, it is excluded or was not named. It lends its summaries and has
  /// to compile after a fix, but nothing is reported for it.
  bool IsReported = true;
  Outcome Analysis;

  const Unit &source() const { return *Job.Source; }
  /// See Unit::Branches.
  bool isForBranches() const { return !source().Branches.empty(); }
};

/// What is known of a project's build, apart from its units.
struct BuildInfo {
  /// Project::Root.
  Symbol Folder;
  bool HasDatabase = false;
  /// Whether flags follow `--`.
  bool HasFlags = false;
  std::vector<OtherSource> OtherLanguages;

  void fields(auto &Visit) {
    Visit(Folder, HasDatabase, HasFlags, OtherLanguages);
  }
};

/// Files that no fix may edit, each with the reason.
using FrozenFiles = std::map<Symbol, std::string>;

struct AnalysedProject {
  /// The repository, which stored and published paths are relative to.
  std::string Root;
  /// Every source of the project, analysed or not.
  std::vector<std::string> AllSources;
  std::vector<AnalysedUnit> Units;
  /// Stands in for the project's units that are not in Units.
  OtherUnits Borrowed{.WholeProject = true};

  /// The paths that the user gave.
  std::vector<std::string> Named;

  BuildInfo Build;
  /// Beside those that incomplete units freeze.
  FrozenFiles Refused;
  /// See DiagnoseOptions.
  bool OffersSingleFixes = false;

  unsigned Threads = 1;
  /// Where the memo of the kernels is kept between runs, if anywhere.
  std::string CacheFolder;

  /// Fills Borrowed from the last full run.
  void borrowSummaries();

  /// Texts gives the files as the units read them. See DiagnoseOptions for
  /// Fixing.
  llvm::Expected<std::vector<IdentifiedDiagnostic>>
  findings(SettingsFinder &Finder, SourceTexts &Texts,
           const std::set<FindingPlace> *Fixing = nullptr) const;
  /// The candidates that a limit left undecided in the last findings().
  mutable std::vector<Finding> Undecided;
  /// The kernels that it met in the units that are reported.
  mutable KernelCoverage Kernels;
  /// See DiagnoseOptions.
  mutable std::string KernelMemo;
  /// The findings that it left out for their level.
  mutable std::vector<IdentifiedDiagnostic> BelowLevel;
  /// The copies of cuda_check.h that it looked at.
  mutable std::set<Symbol> HeadersRead;

  bool readsUsersCheckHeader() const;
  std::vector<Symbol> reportedSources() const;
  std::vector<IncompleteFile> incompleteFiles() const;
};

/// Item must have a fix.
void withholdIfFrozen(Diagnostic &Item, const FrozenFiles &Frozen);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_WHOLE_ANALYSEDPROJECT_H
