// What the rest of the program asks of a new check.

#ifndef CUDA_TIDY_FIXITS_CHOOSING_HAZARDS_H
#define CUDA_TIDY_FIXITS_CHOOSING_HAZARDS_H

#include "matchers/checks/ProjectFlow.h"
#include "matchers/failure/CleanUp.h"
#include "matchers/wrappers/Behaviour.h"

namespace cudatidy {

class Hazards {
public:
  explicit Hazards(ProjectFlow &Project);

  const Program &program() const { return Project.program(); }
  std::optional<WrapperBehaviour> behaviour(FunctionId UseGraph) {
    return behaviourOf(Flow, UseGraph);
  }

  /// Whether a check at the node must report and go on.
  bool isCleanUp(NodeRef At);
  /// Whether the program survives a failure that it stores in the variable
  /// which receives this call's status.
  bool recoversThroughVariable(NodeRef Call);

  /// How a later last-error check deals with the node's failure today.
  enum class Later : uint8_t {
    Irrelevant,
    ReturnsIt,
    Throws,
    Recovers,
    /// A limit cut the search.
    Unknown
  };
  Later laterCheckOf(NodeRef Source);

  /// Says that a fix will keep a failure from staying pending past this call or
  /// launch. All of them must be named before isStaleAt() is asked.
  void markMended(NodeRef Call) { Mended.insert(Call); }
  /// Whether a failure that the program tolerates may be pending at a launch.
  bool isStaleAt(NodeRef Launch);
  /// Whether an earlier launch may be waiting there for a check further on.
  bool isAwaitedAt(NodeRef Launch);

private:
  Search findLaterChecks(Reaction Wanted);
  NodeSet findPending(llvm::function_ref<bool(NodeRef)> IsSource,
                      StateTest Ends) const;

  ProjectFlow &Project;
  FailureSolver &Flow;
  CleanUp Cleaning;
  Search Recovering;
  Search Throwing;
  NodeSet Mended;
  std::optional<NodeSet> Stale;
  std::optional<NodeSet> Awaited;
  std::map<std::pair<FunctionId, Slot>, bool> Variables;
};

} // namespace cudatidy

#endif // CUDA_TIDY_FIXITS_CHOOSING_HAZARDS_H
