// The analyses of the whole project, each made when it is first needed.

#ifndef CUDA_TIDY_MATCHERS_CHECKS_PROJECTFLOW_H
#define CUDA_TIDY_MATCHERS_CHECKS_PROJECTFLOW_H

#include "matchers/checks/ForbiddenCall/Callbacks.h"
#include "matchers/failure/LastError.h"
#include "matchers/failure/Reactions.h"
#include "matchers/resources/Arguments.h"

namespace cudatidy {

class ProjectFlow {
public:
  ProjectFlow(llvm::ArrayRef<const UnitFlow *> Units, bool IsWhole)
      : Whole(Units, IsWhole) {}

  const Program &program() const { return Whole; }
  FailureSolver &failures() { return Flow ? *Flow : Flow.emplace(Whole); }
  const LastError &lastError(Deadline Due) {
    return LastErrors.try_emplace(Due, failures(), Due).first->second;
  }
  const Reactions &reactions() {
    return Reacting ? *Reacting : Reacting.emplace(failures());
  }
  const std::map<NodeRef, std::vector<Note>> &callbackCode() {
    return InCallbacks ? *InCallbacks
                       : InCallbacks.emplace(findCallbackCode(failures()));
  }

  ResourceSolver &resources() {
    return Resources ? *Resources : Resources.emplace(Whole);
  }
  ArgumentJudge &arguments() {
    return Arguments ? *Arguments : Arguments.emplace(resources(), failures());
  }

  /// Solves the failures and, on another thread, the resources of some
  /// functions.
  void solveBoth(const std::set<FunctionId> &WithResources);

private:
  Program Whole;
  std::optional<FailureSolver> Flow;
  std::map<Deadline, LastError> LastErrors;
  std::optional<Reactions> Reacting;
  std::optional<std::map<NodeRef, std::vector<Note>>> InCallbacks;
  std::optional<ResourceSolver> Resources;
  std::optional<ArgumentJudge> Arguments;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_CHECKS_PROJECTFLOW_H
