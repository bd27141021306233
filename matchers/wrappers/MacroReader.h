// Reads a wrapper from the tokens of its macro. Clang has parsed only the
// macros that a unit uses, and the first use in a file may be the one that a
// fix writes.

#ifndef CUDA_TIDY_MATCHERS_WRAPPERS_MACROREADER_H
#define CUDA_TIDY_MATCHERS_WRAPPERS_MACROREADER_H

#include "matchers/wrappers/UseBuilder.h"

namespace cudatidy {

/// Text is an expanded use. Anything beyond declarations, calls, branches,
/// loops and jumps rejects it, and so does evaluating the status other than
/// once.
void readMacro(Words Text, UseBuilder &Use);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_WRAPPERS_MACROREADER_H
