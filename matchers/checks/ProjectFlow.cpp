#include "matchers/checks/ProjectFlow.h"
#include "llvm/Support/thread.h"

namespace cudatidy {

// The two share only Whole, and the resources never ask it for predecessors,
// which it works out on demand.
void ProjectFlow::solveBoth(const std::set<FunctionId> &WithResources) {
  llvm::thread Other([&] {
    for (const FunctionId Function : WithResources)
      resources().solve(Function);
  });
  failures();
  Other.join();
}

} // namespace cudatidy
