// Which checks could stand at a place.

#ifndef CUDA_TIDY_FIXITS_CHOOSING_OFFERS_H
#define CUDA_TIDY_FIXITS_CHOOSING_OFFERS_H

#include "fixits/text/Spans.h"

namespace cudatidy {

/// A plan for a check of the site's library at Text, with the project's
/// wrappers that suit the place. Argument is the text that the check will be
/// given.
PlannedCheck planCheck(const Site &S, PlannedCheck::Position How,
                       const Layout &Where, const Span &Text,
                       llvm::ArrayRef<clang::Token> Argument);

/// How often a file uses a wrapper for Lib.
unsigned countUses(Planner &P, const Wrapper &Own, const Library &Lib,
                   clang::FileID File);

} // namespace cudatidy

#endif // CUDA_TIDY_FIXITS_CHOOSING_OFFERS_H
