// The faults that cuda-faulty-check finds, and its parts.

#ifndef CUDA_TIDY_MATCHERS_CHECKS_FAULTYCHECK_FAULTYCHECK_H
#define CUDA_TIDY_MATCHERS_CHECKS_FAULTYCHECK_FAULTYCHECK_H

#include "matchers/checks/Definition.h"

namespace cudatidy {

enum class FaultyKind : uint8_t {
  EvaluatedTwice,
  CapturedArgument,
  StolenElse,
  InsideAssert,
  StoredTruth,
  UnlistedFailures,
  OverwrittenStatus,
  InvertedTest,
  WrongStatus,
};

void findFaultyMacros(Finder &F);
void findAssertedCalls(Finder &F);
void findFaultyTests(Finder &F);
void findWrongBranches(Finder &F);
void findOverwrittenStatuses(Finder &F);
Verdict judgeUnlistedFailures(ProjectFlow &Project, NodeRef At, Finding &Found);
Verdict judgeOverwrittenStatus(ProjectFlow &Project, NodeRef Store,
                               Finding &Found);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_CHECKS_FAULTYCHECK_FAULTYCHECK_H
