// The end of a run: what was found, and what to do about it.

#ifndef CUDA_TIDY_TOOL_CLI_SUMMARY_H
#define CUDA_TIDY_TOOL_CLI_SUMMARY_H

#include "tool/cli/Options.h"
#include "tool/report/Report.h"

namespace cudatidy {

/// The counts that a Report does not have.
struct RunCounts {
  size_t CachedFiles = 0;
  size_t InBaseline = 0;
  size_t BelowLevel = 0;
  size_t Undecided = 0;
};

/// On stderr.
void printSummary(const Options &Given, const Report &Outcome,
                  const RunCounts &More);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_CLI_SUMMARY_H
