// Where a file would include cuda_check.h, and which of its names it could use.

#ifndef CUDA_TIDY_FIXITS_TEXT_HEADERACCESS_H
#define CUDA_TIDY_FIXITS_TEXT_HEADERACCESS_H

#include "fixits/text/Spans.h"

namespace cudatidy {

HeaderAccess accessHeader(const Site &S, const Span &Text);

} // namespace cudatidy

#endif // CUDA_TIDY_FIXITS_TEXT_HEADERACCESS_H
