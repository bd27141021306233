// Reads the JSON of a file that users keep.

#ifndef CUDA_TIDY_TOOL_SUPPORT_STOREDJSON_H
#define CUDA_TIDY_TOOL_SUPPORT_STOREDJSON_H

#include "llvm/Support/JSON.h"

namespace cudatidy {

/// Takes a byte-order mark, and refuses nesting that would overflow the stack
/// of LLVM's parser.
llvm::Expected<llvm::json::Value> parseStoredJson(llvm::StringRef Text);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_SUPPORT_STOREDJSON_H
