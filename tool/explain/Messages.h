// From the text of an error back to its status.

#ifndef CUDA_TIDY_TOOL_EXPLAIN_MESSAGES_H
#define CUDA_TIDY_TOOL_EXPLAIN_MESSAGES_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

namespace cudatidy {

/// The statuses whose text is the longest that Pasted holds, the likeliest
/// first. Case and line breaks are ignored.
llvm::SmallVector<llvm::StringRef, 1> statusesSaying(llvm::StringRef Pasted);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_EXPLAIN_MESSAGES_H
