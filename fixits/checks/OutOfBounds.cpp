// The fix of cuda-out-of-bounds: surplus threads return at once.

#include "fixits/KernelFixes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace cudatidy::kernel {

/// Whether a thread that returned would be missed by the others.
static bool needsAllThreads(const LinkedCode &Code, RoutineId Kernel) {
  return Code.anyBelow(Kernel, [&](InstructionRef Each) {
    const Routine &In = Code[Each.In];
    const Instruction &Step = In[Each.At];
    if (Step.Does == Opcode::Static)
      return In.Statics[Step.Number].In >= StaticVariable::Shared;
    const auto Is = Step.detail<Intrinsic>();
    if (Step.Does != Opcode::Call || Is != Intrinsic::None)
      return Step.Does == Opcode::Vanish ||
             (Step.Does == Opcode::Call && Is >= Intrinsic::WarpCollective &&
              Is <= Intrinsic::KeepsStorage);
    const InstructionId Name = In.operandsOf(Step).front();
    const std::optional<RoutineId> Callee = In[Name].Does == Opcode::Function
                                                ? Code.resolve({Each.In, Name})
                                                : std::nullopt;
    return !Callee || !Code[*Callee].hasBody();
  });
}

/// How many of the kernel's outermost statements it takes to declare the
/// variable. Nothing if it is declared deeper.
static std::optional<size_t> statementsUpTo(const Routine &Kernel,
                                            llvm::ArrayRef<InstructionId> Body,
                                            unsigned Local) {
  const auto Declares = [&](InstructionId Id) {
    return Kernel[Id].Does == Opcode::Declare && Kernel[Id].Number == Local;
  };
  for (const auto [Index, Statement] : llvm::enumerate(Body))
    for (const InstructionId Inner : Kernel.operandsOf(Kernel[Statement]))
      if (Kernel[Statement].Does == Opcode::Statement &&
          (Declares(Inner) ||
           (Kernel[Inner].Does == Opcode::Sequence &&
            llvm::any_of(Kernel.operandsOf(Kernel[Inner]), Declares))))
        return Index + 1;
  return std::nullopt;
}

static std::string riskOf(const FaultyKernel &Faulty,
                          llvm::ArrayRef<LaunchVerdict> After) {
  if (Faulty.Fault.SurplusDoesWork)
    return "the surplus threads also write memory that has room for them";
  if (Faulty.kernel().HasOtherForms)
    return "other configurations give the kernel other code";
  if (Faulty.Verdict.HasOtherLaunches ||
      Faulty.Code.hasUnseenUsers(Faulty.Fault.Kernel))
    return "the kernel may have launches that were not judged";
  for (const auto [Old, New] : llvm::zip(Faulty.Verdict.Launches, After)) {
    if (!New.IsJudged)
      return "the kernel has a launch that was not judged";
    if (New.HasStoppedThreads &&
        llvm::none_of(Old.Faults, [](const Sighting &Each) {
          return Each.Found.Id == Check::OutOfBounds && !Each.SurplusDoesWork;
        }))
      return "another launch may need the threads that a guard would stop";
  }
  return "";
}

KernelFix fixOutOfBounds(const FaultyKernel &Faulty) {
  const Routine &Kernel = Faulty.kernel();
  const Sighting &Fault = Faulty.Fault;
  const auto NameOf = [&](unsigned Local) {
    return Kernel.Locals[Local].Name.str().str();
  };
  KernelFix ByHand = {
      .Reason = "keep the index within the array, or make the array larger"};
  if (Fault.Surplus.empty() || Fault.Statements.empty() ||
      llvm::any_of(Fault.Surplus, [&](const SurplusAxis &Each) {
        return NameOf(Each.Count).empty();
      }))
    return ByHand;
  if (needsAllThreads(Faulty.Code, Fault.Kernel))
    return {.Reason = llvm::formatv(
                "the threads work together, so none may return early; put the "
                "access under a test against '{0}'",
                NameOf(Fault.Surplus.front().Count))};

  const InstructionId Whole = Kernel.body();
  const llvm::ArrayRef<InstructionId> Body =
      Kernel[Whole].Does == Opcode::Sequence ? Kernel.operandsOf(Kernel[Whole])
                                             : llvm::ArrayRef(Whole);
  const size_t Faulting =
      llvm::find(Body, Fault.Statements.front()) - Body.begin();
  size_t Place = 0;
  llvm::SmallVector<std::string, 2> Tests;
  for (const SurplusAxis &Each : Fault.Surplus) {
    const std::optional<size_t> Declared =
        Each.Index && Kernel.onlyReads(Whole, *Each.Index)
            ? statementsUpTo(Kernel, Body, *Each.Index)
            : std::nullopt;
    const bool HasName = Declared && *Declared <= Faulting;
    Place = std::max(Place, HasName ? *Declared : 0);
    Tests.push_back(
        (HasName ? NameOf(*Each.Index)
                 : llvm::formatv("blockIdx.{0} * blockDim.{0} + threadIdx.{0}",
                                 "xyz"[Each.Axis])
                       .str()) +
        " >= " + NameOf(Each.Count));
  }
  if (Place >= Body.size() || Kernel[Body[Place]].Does != Opcode::Statement ||
      !llvm::all_of(Fault.Surplus, [&](const SurplusAxis &Each) {
        return Kernel.onlyReads(Whole, Each.Count);
      }))
    return ByHand;
  const auto After = Faulty.tryAmendment(
      {Kernel.Sites[Kernel[Body[Place]].Site].Loc, Fault.Surplus});
  if (!After)
    return ByHand;
  return {
      Fix{.Title = "Let the surplus threads return",
          .Edits = {Faulty.insertBefore(
              Body[Place], "if (" + llvm::join(Tests, " || ") + ") return;")}},
      riskOf(Faulty, *After)};
}

} // namespace cudatidy::kernel
