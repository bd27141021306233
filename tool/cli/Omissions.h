// Says on stderr what a run has not read, and what to do about it.

#ifndef CUDA_TIDY_TOOL_CLI_OMISSIONS_H
#define CUDA_TIDY_TOOL_CLI_OMISSIONS_H

#include "tool/whole/AnalysedProject.h"

namespace cudatidy {

/// Files that share a cause are named together. With IsInReport this goes to
/// stdout too, if that leads elsewhere, since a log may have only the report.
void announceIncomplete(llvm::ArrayRef<IncompleteFile> Files,
                        bool IsInReport = false);
void announceUnread(llvm::ArrayRef<UnreadCode> Unread);
/// If the run had to do without one.
void announceMissingDatabase(const BuildInfo &Build);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_CLI_OMISSIONS_H
