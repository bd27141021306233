// Interned strings, for the paths and names that results repeat many times.

#ifndef CUDA_TIDY_MATCHERS_BASE_SYMBOL_H
#define CUDA_TIDY_MATCHERS_BASE_SYMBOL_H

#include "llvm/ADT/StringSet.h"
#include <compare>

namespace cudatidy {

/// A string that is stored once for the life of the process.
class Symbol {
public:
  Symbol() = default;
  explicit Symbol(llvm::StringRef Text);

  llvm::StringRef str() const {
    return Entry ? Entry->getKey() : llvm::StringRef();
  }
  bool empty() const { return !Entry; }
  /// For a hash table. It differs from run to run, so it orders nothing.
  const void *identity() const { return Entry; }

  bool operator==(const Symbol &) const = default;
  friend std::strong_ordering operator<=>(Symbol A, Symbol B) {
    return A == B ? std::strong_ordering::equal
                  : A.str().compare(B.str()) <=> 0;
  }

private:
  const llvm::StringSet<>::MapEntryTy *Entry = nullptr;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_BASE_SYMBOL_H
