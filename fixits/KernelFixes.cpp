#include "fixits/KernelFixes.h"

namespace cudatidy::kernel {

std::optional<std::vector<LaunchVerdict>>
FaultyKernel::tryAmendment(const Amendment &Added) const {
  std::vector<LaunchVerdict> Launches;
  for (const auto [Way, Before] : llvm::zip(Verdict.Routes, Verdict.Launches)) {
    Launches.push_back(judgeLaunch(Code, Way, &Added));
    for (const Sighting &Left : Launches.back().Faults) {
      const auto IsLeft = [&](const Sighting &Old) {
        return isSameFault(Old, Left);
      };
      // One race hides those that follow it up to the next barrier.
      const bool WasHidden = Left.Found.Id == Check::SharedRace &&
                             Fault.Found.Id == Check::SharedRace &&
                             Left.Found.Loc.Line != Fault.Found.Loc.Line;
      if (IsLeft(Fault) || (!WasHidden && llvm::none_of(Before.Faults, IsLeft)))
        return std::nullopt;
    }
  }
  return Launches;
}

Edit FaultyKernel::insertBefore(InstructionId Statement,
                                const std::string &Text) const {
  const CodeSite &Site = kernel().Sites[kernel()[Statement].Site];
  return {Site.Loc.File, Site.Loc.Offset, 0,
          Site.Text.empty() ? Text + " " : Site.Text.str().str() + Text};
}

void attachFix(const FaultyKernel &Faulty, Diagnostic &Found) {
  KernelFix Made;
  switch (Found.Id) {
#define CHECK(Id)
#define FIXABLE_KERNEL_CHECK(Id)                                               \
  case Check::Id:                                                              \
    Made = fix##Id(Faulty);                                                    \
    break;
#include "matchers/Checks.def"
  default:
    break;
  }
  Found.offer(std::move(Made.Remedy), Made.Reason);
}

} // namespace cudatidy::kernel
