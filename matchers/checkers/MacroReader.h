// Reads a checker from the tokens of its macro.

#ifndef CUDA_TIDY_MATCHERS_CHECKERS_MACROREADER_H
#define CUDA_TIDY_MATCHERS_CHECKERS_MACROREADER_H

#include "matchers/checkers/Trial.h"

namespace cudatidy {

/// Text is an expanded use. Anything beyond declarations, calls, `if` and jumps
/// rejects it, and so does evaluating the status other than once.
void readMacro(Words Text, Trial &Use);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_CHECKERS_MACROREADER_H
