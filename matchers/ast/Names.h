// From declarations to names and back.

#ifndef CUDA_TIDY_MATCHERS_AST_NAMES_H
#define CUDA_TIDY_MATCHERS_AST_NAMES_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace clang {
class ASTContext;
class NamedDecl;
} // namespace clang

namespace cudatidy {

/// The qualified name, without template arguments and without inline or
/// anonymous namespaces. A lambda has the name of the function that holds it.
std::string plainName(const clang::NamedDecl &D);

/// What a name such as "a::b" means at file scope.
llvm::SmallVector<const clang::NamedDecl *, 2>
lookUp(clang::ASTContext &Context, llvm::StringRef Name);

/// A name for a function that is the same in every translation unit.
std::string linkName(const clang::NamedDecl &D);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_AST_NAMES_H
