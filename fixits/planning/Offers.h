// Which checks could stand at a place.

#ifndef CUDA_TIDY_FIXITS_PLANNING_OFFERS_H
#define CUDA_TIDY_FIXITS_PLANNING_OFFERS_H

#include "fixits/planning/Spans.h"

namespace cudatidy {

/// A plan for a check of the site's library at Text, with the project's
/// checkers that suit the place. Argument is the text that the check will be
/// given.
CheckPlan planCheck(const Site &S, CheckPlan::Position How, const Layout &Where,
                    const Span &Text, llvm::ArrayRef<clang::Token> Argument);

/// How often a file uses a checker for Lib.
unsigned countUses(Planner &P, const Checker &Own, const Library &Lib,
                   clang::FileID File);

} // namespace cudatidy

#endif // CUDA_TIDY_FIXITS_PLANNING_OFFERS_H
