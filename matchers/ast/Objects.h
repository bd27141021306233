// The constructors and destructors that the standard library runs.

#ifndef CUDA_TIDY_MATCHERS_AST_OBJECTS_H
#define CUDA_TIDY_MATCHERS_AST_OBJECTS_H

#include "llvm/ADT/SmallVector.h"

namespace clang {
class Expr;
class FunctionDecl;
class QualType;
} // namespace clang

namespace cudatidy {

struct ParsedUnit;

/// For a call that Constructs: the one constructor of the project's that can
/// take its arguments, or null.
const clang::FunctionDecl *constructorRunBy(ParsedUnit &U,
                                            const clang::Expr &E);

/// The project's destructors and deleters that run with the end of such an
/// object: its own, and those of its bases, members and elements.
llvm::SmallVector<const clang::FunctionDecl *, 2>
destructorsOf(ParsedUnit &U, clang::QualType Whole);

/// Those of a function object of the project's.
llvm::SmallVector<const clang::FunctionDecl *, 2>
callOperatorsOf(ParsedUnit &U, clang::QualType Object);

/// The call operators of the deleters that the unit's `unique_ptr` types name.
llvm::SmallVector<const clang::FunctionDecl *, 2> deletersIn(ParsedUnit &U);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_AST_OBJECTS_H
