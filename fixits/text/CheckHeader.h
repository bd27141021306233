// cuda_check.h, the header of checking macros that fixes add to a project.

#ifndef CUDA_TIDY_FIXITS_TEXT_CHECKHEADER_H
#define CUDA_TIDY_FIXITS_TEXT_CHECKHEADER_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace cudatidy {

llvm::StringRef checkHeaderText();

/// Whether Text is a copy of the header, of any version, and not a file of the
/// user's that has the same name.
bool isCheckHeader(llvm::StringRef Text);

/// The names that the header defines unless a project opts out of them.
const std::vector<std::string> &shortNames();

} // namespace cudatidy

#endif // CUDA_TIDY_FIXITS_TEXT_CHECKHEADER_H
