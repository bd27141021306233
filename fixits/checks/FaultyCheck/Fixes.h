// The parts of cuda-faulty-check's fix.

#ifndef CUDA_TIDY_FIXITS_CHECKS_FAULTYCHECK_FIXES_H
#define CUDA_TIDY_FIXITS_CHECKS_FAULTYCHECK_FIXES_H

#include "fixits/Planner.h"

namespace cudatidy {

FixPlan planSingleEvaluation(const Site &S);
FixPlan planRenamedLocal(const Site &S);
FixPlan planClosedMacro(const Site &S);
FixPlan planAssertedCall(const Site &S);

} // namespace cudatidy

#endif // CUDA_TIDY_FIXITS_CHECKS_FAULTYCHECK_FIXES_H
