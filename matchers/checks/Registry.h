// Runs the checks: their finders on a unit, then their judges on the project.

#ifndef CUDA_TIDY_MATCHERS_CHECKS_REGISTRY_H
#define CUDA_TIDY_MATCHERS_CHECKS_REGISTRY_H

#include "matchers/checks/Definition.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace cudatidy {

class Body;
class FlowBuilder;
struct Match;

const CheckDefinition &definitionOf(Check Id);

/// Passes on each candidate of an enabled check that no NOLINT covers, with the
/// index of its function's graph.
void findCandidates(
    FlowBuilder &Builder,
    llvm::function_ref<void(Candidate, unsigned, const Match &, const Body &)>
        Receive);

class Judges {
public:
  explicit Judges(ProjectFlow &Project) : Project(Project) {}

  /// Announces a candidate. All are announced before the first is judged.
  void expect(const Candidate &Proposed, FunctionId Function);
  /// Fills in Found, unless the candidate is dismissed.
  Verdict judge(const Candidate &Proposed, FunctionId Function, Finding &Found);

private:
  ProjectFlow &Project;
  std::map<Check, Judge> Made;
  std::set<FunctionId> WithArguments;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_CHECKS_REGISTRY_H
