// Reads a wrapper from the tokens of its macro.

#ifndef CUDA_TIDY_MATCHERS_WRAPPERS_MACROREADER_H
#define CUDA_TIDY_MATCHERS_WRAPPERS_MACROREADER_H

#include "matchers/wrappers/UseBuilder.h"

namespace cudatidy {

/// Text is an expanded use. Anything beyond declarations, calls, `if` and jumps
/// rejects it, and so does evaluating the status other than once.
void readMacro(Words Text, UseBuilder &Use);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_WRAPPERS_MACROREADER_H
