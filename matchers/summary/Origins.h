// Finds where the pointers in members and globals come from. A method that uses
// one seldom runs in sight of the one that allocates it.

#ifndef CUDA_TIDY_MATCHERS_SUMMARY_ORIGINS_H
#define CUDA_TIDY_MATCHERS_SUMMARY_ORIGINS_H

#include "matchers/summary/UnitFlow.h"
#include "llvm/ADT/MapVector.h"

namespace clang {
class Decl;
} // namespace clang

namespace cudatidy {

class FlowBuilder;

/// By the member's or the variable's first declaration.
using UnitOrigins = llvm::MapVector<const clang::Decl *, Origin>;
UnitOrigins findOrigins(FlowBuilder &Builder);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_SUMMARY_ORIGINS_H
