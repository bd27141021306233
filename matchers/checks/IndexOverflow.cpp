// cuda-index-overflow: a 32-bit product of launch indices that is widened only
// after it has wrapped.

#include "matchers/checks/Definition.h"
#include "matchers/kernel/running/Arithmetic.h"
#include "matchers/kernel/running/BlockRun.h"
#include "llvm/Support/FormatVariadic.h"

namespace cudatidy::kernel {
namespace {

class OverflowWatcher : public Watcher {
public:
  using Watcher::Watcher;

  void calculated(const Instruction &Made, const Lanes &Left,
                  const Lanes &Right, SiteRef At) override;
};

} // namespace

void OverflowWatcher::calculated(const Instruction &Made, const Lanes &Left,
                                 const Lanes &Right, SiteRef At) {
  // How large other inputs get is not known.
  const Dependencies On = inputsIn(Left.On | Right.On);
  if (!At.Site || (On.any() && !Launch.isPlausible()) ||
      Block->guards().Assumed != Uncertainty::None ||
      !isSubset(On, Launch.Grid.dependencies() | Launch.Block.dependencies()))
    return;
  WantsLargeInputs |= On.any();
  // A negative factor that has become unsigned is meant to wrap.
  const auto IsNegated = [](const Lanes &Factor, unsigned Lane) {
    return Factor[Lane].Bits > INT32_MAX && !isOnBlockIdx(Factor.On);
  };
  for (const unsigned Lane : Block->active().set_bits()) {
    if (!overflows(Operator::Multiply, Made.Type, Left[Lane], Right[Lane]) ||
        IsNegated(Left, Lane) || IsNegated(Right, Lane))
      continue;
    report(At, "", On,
           llvm::formatv("this product wraps at 32 bits before it is widened: "
                         "{0}{1} multiplies {2} by {3} and gets {4}",
                         describeInputs(On), describeThreadOfGrid(Lane),
                         Left[Lane].Bits, Right[Lane].Bits,
                         apply(Operator::Multiply, Made.Type, Made.Type,
                               Left[Lane], Right[Lane])
                             .Bits))
        .Found.Notes = {launchNote()};
    return;
  }
}

} // namespace cudatidy::kernel

const cudatidy::CheckDefinition cudatidy::IndexOverflowCheck = {
    .Name = "cuda-index-overflow",
    .Summary =
        "A 32-bit product of launch indices is widened after it has wrapped.",
    .Level = Severity::Warning,
    .Watch = kernel::makeWatcher<kernel::OverflowWatcher>};
