// The CUDA code of the project's that a run has not read.

#ifndef CUDA_TIDY_TOOL_WHOLE_UNREAD_H
#define CUDA_TIDY_TOOL_WHOLE_UNREAD_H

#include "tool/whole/AnalysedProject.h"

namespace cudatidy {

/// The calls that every unit with their file skips, each with the first of
/// those units that could turn it on.
std::vector<std::pair<const AnalysedUnit *, const SkippedCall *>>
findUnreadCalls(llvm::ArrayRef<AnalysedUnit> Units, SettingsFinder &Finder);

std::vector<UnreadCode> findUnreadCode(const AnalysedProject &Known,
                                       SettingsFinder &Finder);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_WHOLE_UNREAD_H
