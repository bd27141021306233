// Compares the types of C++ with the enumerators that stand for them.

#ifndef CUDA_TIDY_MATCHERS_RESOURCES_FORMATS_H
#define CUDA_TIDY_MATCHERS_RESOURCES_FORMATS_H

#include "matchers/catalogue/Library.h"
#include "clang/AST/Type.h"

namespace cudatidy {

/// The name that the enumeration Type has for Number, or nothing.
llvm::StringRef enumeratorOf(clang::QualType Type, int64_t Number);

/// Whether Element is stored in the format that Enumerator names.
bool agrees(clang::QualType Element, llvm::StringRef Enumerator,
            const clang::ASTContext &Context);

/// Whether memory that holds Element cannot be meant as what Enumerator names.
/// IsSingle says that there is one element and nothing after it.
bool contradicts(clang::QualType Element, bool IsSingle,
                 llvm::StringRef Enumerator, const clang::ASTContext &Context);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_RESOURCES_FORMATS_H
