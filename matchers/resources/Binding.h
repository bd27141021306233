// Translates what is known inside a called function into its caller's terms.

#ifndef CUDA_TIDY_MATCHERS_RESOURCES_BINDING_H
#define CUDA_TIDY_MATCHERS_RESOURCES_BINDING_H

#include "matchers/resources/Memory.h"

namespace cudatidy {

class Binding {
public:
  /// Caller is at Call. This evaluates the arguments.
  Binding(Values &Table, Memory &Caller, const Node &Call);

  /// Makes Inside, the facts of some state of the callee, hold in the caller.
  /// Returns false if the caller's own facts rule that state out.
  bool absorb(llvm::ArrayRef<ResourceFact> Inside);
  /// What the callee calls Id. Ask before absorb() changes the memory.
  ValueId translate(ValueId Id);
  /// For a callee that is not followed: it may keep each argument.
  void letArgumentsEscape();

private:
  void apply(const ResourceFact &Fact);

  Values &Table;
  Memory &Caller;
  /// By position.
  llvm::SmallVector<ValueId, 8> Arguments;
  llvm::SmallDenseMap<ValueId, ValueId, 16> Translated;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_RESOURCES_BINDING_H
