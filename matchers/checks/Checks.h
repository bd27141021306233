// The checks. Each has a finder, which looks at one function of one unit. Some
// have a judge too, which sees the whole project and confirms or dismisses what
// the finder proposed.

#ifndef CUDA_TIDY_MATCHERS_CHECKS_CHECKS_H
#define CUDA_TIDY_MATCHERS_CHECKS_CHECKS_H

#include "matchers/Candidate.h"
#include "matchers/flow/Program.h"
#include "llvm/ADT/FunctionExtras.h"

namespace cudatidy {

struct Finder;
class ProjectFlow;

/// Returns whether the finding stands, and may add its message and notes.
using Judge = llvm::unique_function<bool(Fault, NodeRef, Finding &)>;

void findUncheckedCalls(Finder &F);
Judge judgeUncheckedCalls(ProjectFlow &Project);

void findUnreadStatuses(Finder &F);
Judge judgeUnreadStatuses(ProjectFlow &Project);

void findUncheckedLaunches(Finder &F);
Judge judgeUncheckedLaunches(ProjectFlow &Project);

void findMissingDefaults(Finder &F);

void findStatusMismatches(Finder &F);

void findFaultyMacros(Finder &F);
void findAssertedCalls(Finder &F);
void findFaultyTests(Finder &F);
Judge judgeFaultyTests(ProjectFlow &Project);

void findStaleErrors(Finder &F);
Judge judgeStaleErrors(ProjectFlow &Project);

void findFatalChecks(Finder &F);
Judge judgeFatalChecks(ProjectFlow &Project);

void findForbiddenCalls(Finder &F);
Judge judgeForbiddenCalls(ProjectFlow &Project);

void findBadHandles(Finder &F);

void findBadArguments(Finder &F);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_CHECKS_CHECKS_H
