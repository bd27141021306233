// A library's statuses, as the installed toolkit's headers declare them.

#ifndef CUDA_TIDY_TOOL_EXPLAIN_STATUSCODES_H
#define CUDA_TIDY_TOOL_EXPLAIN_STATUSCODES_H

#include "matchers/catalogue/Library.h"
#include "llvm/Support/Error.h"

namespace cudatidy {

struct StatusCode {
  std::string Name;
  int64_t Value = 0;
};

struct StatusCodes {
  /// The library's name in messages.
  std::string Library;
  /// The path of the header that declares them.
  std::string Header;
  std::vector<StatusCode> Codes;
};

/// CudaPath is the value of --cuda-path, or empty.
llvm::Expected<StatusCodes> readStatusCodes(const Library &Lib,
                                            llvm::StringRef CudaPath);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_EXPLAIN_STATUSCODES_H
