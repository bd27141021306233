// The fix of cuda-shared-race: a barrier before the later access.

#include "fixits/KernelFixes.h"
#include "matchers/kernel/Uniformity.h"

namespace cudatidy::kernel {

KernelFix fixSharedRace(const FaultyKernel &Faulty) {
  const Routine &Kernel = Faulty.kernel();
  const llvm::BitVector IsUniform = findUniformInstructions(Kernel);
  // The outermost place that will do is passed least often.
  for (const InstructionId Statement : Faulty.Fault.Statements)
    if (IsUniform[Statement] &&
        Faulty.tryAmendment({Kernel.Sites[Kernel[Statement].Site].Loc}))
      return {
          Fix{.Title = "Add a barrier",
              .Edits = {Faulty.insertBefore(Statement, "__syncthreads();")}},
          Kernel.HasOtherForms
              ? "other configurations give the kernel other code"
              : ""};
  return {.Reason =
              "put __syncthreads() between the two accesses, where every "
              "thread of the block comes to it, or let only one thread write"};
}

} // namespace cudatidy::kernel
