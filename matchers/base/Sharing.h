// Values that many units hold, such as the graph of a header's function, are
// kept once. See share() in Archive.h.

#ifndef CUDA_TIDY_MATCHERS_BASE_SHARING_H
#define CUDA_TIDY_MATCHERS_BASE_SHARING_H

#include "matchers/base/Symbol.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <memory>

namespace cudatidy {

/// Two of them are equal if and only if they are the same object.
template <class T> using Shared = std::shared_ptr<const T>;

/// The living value whose archived form is Symbols and Bytes, or else what Make
/// returns, which may be null. Type is any address that stands for its type.
Shared<void> findOrMake(const void *Type, llvm::ArrayRef<Symbol> Symbols,
                        llvm::StringRef Bytes,
                        llvm::function_ref<Shared<void>()> Make);

template <class T>
Shared<T> findOrMake(llvm::ArrayRef<Symbol> Symbols, llvm::StringRef Bytes,
                     llvm::function_ref<Shared<T>()> Make) {
  static char Type;
  return std::static_pointer_cast<const T>(
      findOrMake(&Type, Symbols, Bytes, Make));
}

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_BASE_SHARING_H
