// Finds the functions that are handed around, and to whom.

#ifndef CUDA_TIDY_MATCHERS_SUMMARY_REFERENCES_H
#define CUDA_TIDY_MATCHERS_SUMMARY_REFERENCES_H

#include "llvm/ADT/SmallVector.h"

namespace clang {
class Expr;
class FunctionDecl;
class QualType;
} // namespace clang

namespace cudatidy {

class Body;
class FlowBuilder;
class Symbol;

/// The function, or the lambda's call operators, that E stands for.
llvm::SmallVector<const clang::FunctionDecl *, 1>
functionsIn(const clang::Expr *E);

/// Equal for a function and for the pointers through which it can be called.
/// Empty if Type is neither a function, a pointer to one nor a std::function.
Symbol signatureOf(clang::QualType Type);

/// Records each function that Source hands on, and those that it overrides.
void addReferences(const Body &Source, FlowBuilder &Builder);

/// Those that stand outside any function.
void addReferencesOfUnit(FlowBuilder &Builder);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_SUMMARY_REFERENCES_H
