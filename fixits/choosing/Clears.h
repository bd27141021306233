// Keeps a failure that the program tolerates from failing a launch's new check.

#ifndef CUDA_TIDY_FIXITS_CHOOSING_CLEARS_H
#define CUDA_TIDY_FIXITS_CHOOSING_CLEARS_H

#include "fixits/FixPlan.h"
#include "matchers/checks/ProjectFlow.h"

namespace cudatidy {

class Clears {
public:
  /// By call, the plan that clears its failure in its handler. At a function's
  /// entry, the plan for the failures that it is given.
  using Plans = llvm::DenseMap<NodeRef, const FixPlan *>;
  /// Mended are the calls and launches whose failure a fix will consume.
  Clears(ProjectFlow &Project, const Plans &Offered, const NodeSet &Mended);

  struct Needs {
    /// To be applied with the launch's fix.
    llvm::SmallVector<const FixPlan *, 1> AtHandlers;
    /// Whether some failure can only be cleared just before the launch.
    bool IsBeforeLaunch = false;
    /// Whether that may be one which nothing handles and a later check reports.
    bool HidesFailure = false;
  };
  Needs at(NodeRef Launch) const;

private:
  Plans withCheckers(Plans AtHandlers) const;
  void followHandled(const Plans &AtHandlers);
  bool isTolerated(NodeRef Source) const;
  bool isHandedToMended(StateId Id) const;
  NodeSet findPending(llvm::function_ref<bool(NodeRef)> IsSource) const;

  FailureSolver &Flow;
  const Program &Whole;
  const NodeSet &Mended;
  llvm::DenseMap<NodeRef, Needs> Handled;
  std::optional<NodeSet> Stale;
  std::optional<NodeSet> Reported;
};

} // namespace cudatidy

#endif // CUDA_TIDY_FIXITS_CHOOSING_CLEARS_H
