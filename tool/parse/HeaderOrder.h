// C++ lets its headers be included in any order, and files use that freedom.
// Parsing them in one order lets many more units share the work.

#ifndef CUDA_TIDY_TOOL_PARSE_HEADERORDER_H
#define CUDA_TIDY_TOOL_PARSE_HEADERORDER_H

#include "tool/parse/Prefix.h"

namespace cudatidy {

/// Sorts the standard headers that a C++ or CUDA unit starts with. None passes
/// a header that might configure it, or test its macros.
void orderStandardHeaders(Prefix &Start, bool IsCuda);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_PARSE_HEADERORDER_H
