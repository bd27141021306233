// The manual's page on each check, built into the program.

#ifndef CUDA_TIDY_TOOL_EXPLAIN_CHECKPAGE_H
#define CUDA_TIDY_TOOL_EXPLAIN_CHECKPAGE_H

#include "matchers/base/Check.h"

namespace cudatidy {

/// The Markdown of docs/checks/NAME.md.
llvm::StringRef checkPage(Check Id);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_EXPLAIN_CHECKPAGE_H
