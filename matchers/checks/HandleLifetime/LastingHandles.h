// Leaks of handles that outlive the function which creates them, in the places
// where all uses can be seen: a private member, and a static local.

#ifndef CUDA_TIDY_MATCHERS_CHECKS_HANDLELIFETIME_LASTINGHANDLES_H
#define CUDA_TIDY_MATCHERS_CHECKS_HANDLELIFETIME_LASTINGHANDLES_H

#include "matchers/checks/Finder.h"

namespace cudatidy {

enum class HandleKind : uint8_t { BadUse, Leak, MemberLeak, Recreation };

void findLastingLeaks(Finder &F);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_CHECKS_HANDLELIFETIME_LASTINGHANDLES_H
