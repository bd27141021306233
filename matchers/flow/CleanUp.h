// Where a new check must not stop the program.

#ifndef CUDA_TIDY_MATCHERS_FLOW_CLEANUP_H
#define CUDA_TIDY_MATCHERS_FLOW_CLEANUP_H

#include "matchers/flow/Failures.h"
#include "matchers/flow/NodeSet.h"

namespace cudatidy {

class CleanUp {
public:
  explicit CleanUp(Failures &Flow);

  /// Whether the node may run in a destructor, a deleter, a noexcept function,
  /// a catch or the handling of a failure, or in something that these call.
  bool includes(NodeRef At);
  /// Whether every chain of calls to the function is known, up to main.
  bool areAllCallersSeen(FunctionId Function) const {
    return !Exposed.test(Function);
  }

private:
  bool includesLocally(NodeRef At);
  void findFailurePaths();
  /// Adds to Marked whatever its functions call.
  void addCallees(llvm::BitVector &Marked) const;

  Failures &Flow;
  const Program &Whole;
  llvm::BitVector Functions;
  llvm::BitVector Exposed;
  NodeSet FailurePaths;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_FLOW_CLEANUP_H
