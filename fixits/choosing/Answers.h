// Finds the calls whose failure a program may expect and cope with.

#ifndef CUDA_TIDY_FIXITS_CHOOSING_ANSWERS_H
#define CUDA_TIDY_FIXITS_CHOOSING_ANSWERS_H

#include "fixits/Planner.h"

namespace cudatidy {

/// Why a check that stops the program would be unsafe for the site's call, or
/// nothing.
std::string whyFailureIsAnswer(const Site &S);

} // namespace cudatidy

#endif // CUDA_TIDY_FIXITS_CHOOSING_ANSWERS_H
