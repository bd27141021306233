// Interned strings, for the paths and names that results repeat many times.

#ifndef CUDA_TIDY_MATCHERS_SYMBOL_H
#define CUDA_TIDY_MATCHERS_SYMBOL_H

#include "llvm/ADT/StringRef.h"
#include <compare>

namespace cudatidy {

/// A string that is stored once for the life of the process.
class Symbol {
public:
  Symbol() = default;
  explicit Symbol(llvm::StringRef Text);

  llvm::StringRef str() const { return Text; }
  bool empty() const { return Text.empty(); }

  friend bool operator==(Symbol A, Symbol B) {
    return A.Text.data() == B.Text.data();
  }
  friend std::strong_ordering operator<=>(Symbol A, Symbol B) {
    return A.Text.compare(B.Text) <=> 0;
  }

private:
  llvm::StringRef Text;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_SYMBOL_H
