// Where a new check must not stop the program.

#ifndef CUDA_TIDY_MATCHERS_FAILURE_CLEANUP_H
#define CUDA_TIDY_MATCHERS_FAILURE_CLEANUP_H

#include "matchers/failure/FailureSolver.h"
#include "matchers/program/NodeSet.h"

namespace cudatidy {

class CleanUp {
public:
  explicit CleanUp(FailureSolver &Flow);

  /// Whether the node may run in a destructor, a deleter, a noexcept function,
  /// a catch or the handling of a failure, or in something that these call.
  bool includes(NodeRef At);
  /// Whether every chain of calls to the function is known, up to main.
  bool areAllCallersSeen(FunctionId Function) const {
    return !Exposed.test(Function);
  }

private:
  bool includesLocally(NodeRef At);
  bool isLive(NodeRef At);
  void findFailurePaths();

  FailureSolver &Flow;
  const Program &Whole;
  llvm::BitVector Functions;
  llvm::BitVector Exposed;
  NodeSet FailurePaths;
  NodeSet Live;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_FAILURE_CLEANUP_H
