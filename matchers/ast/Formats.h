// Compares the types of C++ with the enumerators that stand for them.

#ifndef CUDA_TIDY_MATCHERS_AST_FORMATS_H
#define CUDA_TIDY_MATCHERS_AST_FORMATS_H

#include "matchers/catalogue/Library.h"
#include <optional>

namespace clang {
class ASTContext;
class QualType;
} // namespace clang

namespace cudatidy {

/// What a pointer points to, as far as a library cares.
struct ElementType {
  NumberFormat Held;
  bool IsUnsigned = false;
  /// The pointer is the address of one real number, with nothing after it.
  bool IsLoneReal = false;
  /// 2 for an array of pointers to the elements, as batched calls take.
  unsigned Levels = 1;

  void fields(auto &Visit) {
    Visit(Held.Kind, Held.Bits, IsUnsigned, IsLoneReal, Levels);
  }
};

/// Nothing unless Element is a number, or a pair of them, in a known format.
std::optional<ElementType> describeElement(clang::QualType Element,
                                           const clang::ASTContext &Context);

/// The name that the enumeration Type has for Number, if that names a format.
llvm::StringRef formatEnumeratorOf(clang::QualType Type, int64_t Number);

/// Whether memory that holds Element cannot be meant as what Enumerator names.
bool contradicts(const ElementType &Element, llvm::StringRef Enumerator);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_AST_FORMATS_H
