// --fix, --diff and --export-fixes.

#ifndef CUDA_TIDY_TOOL_CLI_FIXER_H
#define CUDA_TIDY_TOOL_CLI_FIXER_H

#include "tool/cli/FixPlanner.h"

namespace cudatidy {

/// Plans the fixes for Known, and writes, prints or exports them as Given asks.
/// A unit whose files change on disk meanwhile becomes incomplete in Known.
llvm::Expected<FixPlan> carryOutFixes(const Options &Given, Surveyor &Analyser,
                                      SettingsFinder &Finder,
                                      const Baseline &Accepted, Survey &Known);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_CLI_FIXER_H
