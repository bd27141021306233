// The `cuda-tidy explain` command.

#ifndef CUDA_TIDY_TOOL_EXPLAIN_EXPLAIN_H
#define CUDA_TIDY_TOOL_EXPLAIN_EXPLAIN_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>

namespace cudatidy {

/// Prints what Words name: a check (`cuda-unchecked-call`), a status
/// (`cudaErrorIllegalAddress`), a number with or without its library (`cusparse
/// 3`), or the text of an error. With no words it lists the checks and the
/// libraries. CudaPath is the value of --cuda-path, or empty. An error is bad
/// usage.
llvm::Error explain(llvm::ArrayRef<std::string> Words, llvm::StringRef CudaPath,
                    llvm::raw_ostream &Out);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_EXPLAIN_EXPLAIN_H
