// The fix of cuda-index-overflow: the first factor is widened.

#include "fixits/KernelFixes.h"

namespace cudatidy::kernel {

KernelFix fixIndexOverflow(const FaultyKernel &Faulty) {
  const Location &Product = Faulty.Fault.Found.Loc;
  // In `a * b * c`, the inner product has the factor.
  for (const CodeSite &Site : Faulty.Code[Faulty.Fault.At.In].Sites)
    if (Site.Loc.File == Product.File && Site.Loc.Offset == Product.Offset &&
        Site.IsFactor)
      return {Fix{
          .Title = "Widen the first factor",
          .Edits = {{Product.File, Product.Offset, 0,
                     ("static_cast<" + Site.Text.str() + ">(").str()},
                    {Product.File, Product.Offset + Site.Loc.Length, 0, ")"}}}};
  return {.Reason = "cast the first factor to the 64-bit type"};
}

} // namespace cudatidy::kernel
