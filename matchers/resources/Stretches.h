// Follows some values on from a node: to the end of its function, and then in
// each caller from the call on.

#ifndef CUDA_TIDY_MATCHERS_RESOURCES_STRETCHES_H
#define CUDA_TIDY_MATCHERS_RESOURCES_STRETCHES_H

#include "matchers/resources/ResourceSolver.h"

namespace cudatidy {

/// The part of the way that lies in one function.
struct Stretch {
  /// The node where it all starts, and the calls that lead back from there.
  llvm::SmallVector<NodeRef, 2> Starts;
  /// In this function's terms.
  llvm::SmallVector<ValueId, 4> Followed;
  /// The states at the last of Starts in which they are so.
  llvm::SmallVector<StateId, 2> States;

  NodeRef start() const { return Starts.back(); }
  /// One for each call, with that message.
  std::vector<Note> notesOnCalls(const Program &Whole,
                                 llvm::StringRef Message) const;
};

/// Visit explores a stretch, and returns whether the way goes on in the
/// callers. Only runs in which nothing has failed are started. It ends after
/// limits::CallerContexts stretches.
void followOn(ResourceSolver &Resources, NodeRef Start,
              llvm::ArrayRef<OperandId> Operands,
              llvm::function_ref<bool(const Stretch &)> Visit);

/// The steps from a state within its function, after which nothing has failed.
llvm::SmallVector<Step, 2> usualSteps(const ResourceSolver &Resources,
                                      StateId From);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_RESOURCES_STRETCHES_H
