// cuda-faulty-check: a check that does not do what it appears to do.

#include "matchers/checks/FaultyCheck/FaultyCheck.h"

namespace cudatidy {

static void findFaultyChecks(Finder &F) {
  findFaultyTests(F);
  findFaultyMacros(F);
  findAssertedCalls(F);
}

const CheckDefinition FaultyCheckCheck = {
    .Name = "cuda-faulty-check",
    .Summary = "A check does not do what it appears to do.",
    .Find = findFaultyChecks,
    .MakeJudge = judgeFaultyTests};

} // namespace cudatidy
