// The fixes of the checks of kernels, which are made and tried on plain data.

#ifndef CUDA_TIDY_FIXITS_KERNELFIXES_H
#define CUDA_TIDY_FIXITS_KERNELFIXES_H

#include "fixits/Diagnostic.h"
#include "matchers/kernel/KernelJudge.h"

namespace cudatidy::kernel {

struct FaultyKernel {
  const LinkedCode &Code;
  const KernelVerdict &Verdict;
  const Sighting &Fault;

  const Routine &kernel() const { return Code[Fault.Kernel]; }
  /// The kernel's launches with a statement added, if that mends the fault and
  /// brings no new one.
  std::optional<std::vector<LaunchVerdict>>
  tryAmendment(const Amendment &Added) const;
  /// Puts Text on a line of its own before a statement of the kernel's.
  Edit insertBefore(InstructionId Statement, const std::string &Text) const;
};

struct KernelFix {
  std::optional<Fix> Remedy;
  /// Why that is unsafe, or else why there is none and what to change.
  std::string Reason;
};

#define CHECK(Id)
#define FIXABLE_KERNEL_CHECK(Id) KernelFix fix##Id(const FaultyKernel &Faulty);
#include "matchers/Checks.def"

/// Gives Found its fix, or a note on what to change.
void attachFix(const FaultyKernel &Faulty, Diagnostic &Found);

} // namespace cudatidy::kernel

#endif // CUDA_TIDY_FIXITS_KERNELFIXES_H
