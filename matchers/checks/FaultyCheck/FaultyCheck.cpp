// cuda-faulty-check: a check that does not do what it appears to do.

#include "matchers/checks/FaultyCheck/FaultyCheck.h"

namespace cudatidy {

static void findFaultyChecks(Finder &F) {
  findFaultyTests(F);
  findFaultyMacros(F);
  findAssertedCalls(F);
  findWrongBranches(F);
  findOverwrittenStatuses(F);
}

static Judge judgeFaultyChecks(ProjectFlow &Project) {
  return [&Project](FindingKind Kind, NodeRef At, Finding &Found) {
    return Kind == FaultyKind::OverwrittenStatus
               ? judgeOverwrittenStatus(Project, At, Found)
               : judgeUnlistedFailures(Project, At, Found);
  };
}

const CheckDefinition FaultyCheckCheck = {
    .Name = "cuda-faulty-check",
    .Summary = "A check does not do what it appears to do.",
    .Level = Severity::Error,
    .Find = findFaultyChecks,
    .MakeJudge = judgeFaultyChecks};

} // namespace cudatidy
