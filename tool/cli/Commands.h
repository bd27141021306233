// What the program can be asked to do. An error means exit status 2.

#ifndef CUDA_TIDY_TOOL_CLI_COMMANDS_H
#define CUDA_TIDY_TOOL_CLI_COMMANDS_H

#include "tool/cli/Options.h"

namespace cudatidy {

/// Reports, and fixes if asked to.
llvm::Expected<ExitStatus> runCheck(const Options &Given);
/// Analyses part of a project, and prints what runMerge() needs.
llvm::Expected<ExitStatus> runShard(const Options &Given);
llvm::Expected<ExitStatus> runMerge(const Options &Given);
llvm::Expected<ExitStatus> runInit(const Options &Given);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_CLI_COMMANDS_H
