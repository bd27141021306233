// One list for each number below a bound, all in two flat arrays.

#ifndef CUDA_TIDY_MATCHERS_BASE_PACKEDLISTS_H
#define CUDA_TIDY_MATCHERS_BASE_PACKEDLISTS_H

#include "llvm/ADT/ArrayRef.h"
#include <numeric>
#include <vector>

namespace cudatidy {

template <class T> class PackedLists {
public:
  PackedLists() = default;
  /// ForEach(Add) calls Add(Key, Value) for each entry, the last first. It is
  /// run twice.
  PackedLists(size_t Keys, auto ForEach) : First(Keys + 1) {
    ForEach([&](unsigned Key, const T &) { ++First[Key]; });
    // Each index starts at the end of its list, and moves to the front.
    std::partial_sum(First.begin(), First.end(), First.begin());
    Values.resize(First.back());
    ForEach(
        [&](unsigned Key, const T &Value) { Values[--First[Key]] = Value; });
  }

  llvm::ArrayRef<T> operator[](unsigned Key) const {
    return llvm::ArrayRef(Values).slice(First[Key],
                                        First[Key + 1] - First[Key]);
  }

private:
  std::vector<unsigned> First;
  std::vector<T> Values;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_BASE_PACKEDLISTS_H
