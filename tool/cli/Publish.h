// The end of a run: results on stdout, and a summary on stderr.

#ifndef CUDA_TIDY_TOOL_CLI_PUBLISH_H
#define CUDA_TIDY_TOOL_CLI_PUBLISH_H

#include "tool/cli/BaselineFiles.h"

namespace cudatidy {

/// Findings are those of Known, before any baseline.
llvm::Expected<ExitStatus>
publish(const Options &Given, const AnalysedProject &Known, SourceTexts &Texts,
        std::vector<IdentifiedDiagnostic> Findings,
        const BaselineFiles &Baselines, SettingsFinder &Finder);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_CLI_PUBLISH_H
