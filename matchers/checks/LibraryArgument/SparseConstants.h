// The part of cuda-library-argument for a sparse matrix whose arrays are
// written out in the function that describes it.

#ifndef CUDA_TIDY_MATCHERS_CHECKS_LIBRARYARGUMENT_SPARSECONSTANTS_H
#define CUDA_TIDY_MATCHERS_CHECKS_LIBRARYARGUMENT_SPARSECONSTANTS_H

#include "matchers/checks/Finder.h"

namespace cudatidy {

void findMalformedMatrix(Finder &F, const clang::CallExpr &Call,
                         const CallInfo &Info);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_CHECKS_LIBRARYARGUMENT_SPARSECONSTANTS_H
