// --fix, --diff and --export-fixes.

#ifndef CUDA_TIDY_TOOL_CLI_FIXER_H
#define CUDA_TIDY_TOOL_CLI_FIXER_H

#include "tool/cli/Options.h"
#include "tool/fix/FixRounds.h"

namespace cudatidy {

/// Plans the fixes for Known, and writes, prints or exports them as Given asks.
/// A unit whose files change on disk meanwhile becomes incomplete in Known.
llvm::Expected<FixedProject> carryOutFixes(const Options &Given,
                                           ProjectAnalyser &Analyser,
                                           SettingsFinder &Finder,
                                           const Baseline &Accepted,
                                           AnalysedProject &Known);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_CLI_FIXER_H
