// --baseline and --write-baseline.

#ifndef CUDA_TIDY_TOOL_CLI_BASELINEFILES_H
#define CUDA_TIDY_TOOL_CLI_BASELINEFILES_H

#include "tool/cli/Options.h"
#include "tool/report/Baseline.h"
#include "tool/whole/AnalysedProject.h"

namespace cudatidy {

class BaselineFiles {
public:
  /// Before any analysis, so that a bad file costs no time.
  static llvm::Expected<BaselineFiles> read(const Options &Given);

  /// The entries of --baseline.
  const Baseline &accepted() const { return Accepted; }

  /// Writes the new baseline, or else warns of stale entries. Then removes the
  /// accepted ones from Findings, and returns their number.
  llvm::Expected<size_t> apply(std::vector<IdentifiedDiagnostic> &Findings,
                               const AnalysedProject &Known,
                               SettingsFinder &Finder) const;

private:
  std::string NewPath;
  Baseline Accepted;
  /// What NewPath held.
  Baseline Replaced;
};

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_CLI_BASELINEFILES_H
