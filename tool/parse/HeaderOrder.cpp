#include "tool/parse/HeaderOrder.h"

using llvm::StringRef;

namespace cudatidy {

/// The costly ones that most files have come first. The first is no standard
/// header, but as independent of the others.
static constexpr StringRef Order[] = {"<cooperative_groups.h>",
                                      "<string>",
                                      "<fstream>",
                                      "<iostream>",
                                      "<sstream>",
                                      "<vector>",
                                      "<algorithm>",
                                      "<memory>",
                                      "<map>",
                                      "<unordered_map>",
                                      "<set>",
                                      "<functional>",
                                      "<chrono>",
                                      "<random>",
                                      "<thread>",
                                      "<mutex>",
                                      "<iomanip>",
                                      "<stdexcept>",
                                      "<cmath>",
                                      "<math.h>",
                                      "<cstdlib>",
                                      "<stdlib.h>",
                                      "<cstdio>",
                                      "<stdio.h>",
                                      "<cstring>",
                                      "<string.h>",
                                      "<cstdint>",
                                      "<stdint.h>"};

static size_t rankOf(StringRef Header) {
  return llvm::find(Order, Header) - std::begin(Order);
}

static bool mayBePassed(StringRef Header, bool IsCuda) {
  if (!Header.starts_with('<'))
    return false;
  // CUDA's forced includes have settled how the C and C++ libraries are set up.
  if (IsCuda)
    return true;
  const bool IsStandard = llvm::is_contained(llvm::drop_begin(Order), Header) ||
                          Header == "<assert.h>" ||
                          Header.find_first_of("./") == StringRef::npos;
  return IsStandard || Header.starts_with("<cuda");
}

void orderStandardHeaders(Prefix &Start, bool IsCuda) {
  const auto End = llvm::find_if(Start.Steps, [&](const Prefix::Step &Step) {
    return !mayBePassed(Step.Header, IsCuda);
  });
  std::stable_sort(Start.Steps.begin(), End,
                   [](const Prefix::Step &A, const Prefix::Step &B) {
                     return rankOf(A.Header) < rankOf(B.Header);
                   });
  // Any of these steps may now be one that came from such a file.
  const unsigned Sorted = End - Start.Steps.begin();
  for (Enclosure &Outer : Start.Enclosures)
    if (Outer.First < Sorted) {
      Outer.First = 0;
      Outer.End = std::max(Outer.End, Sorted);
    }
}

} // namespace cudatidy
