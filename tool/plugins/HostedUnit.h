// Analysing a translation unit that another program has parsed.

#ifndef CUDA_TIDY_TOOL_PLUGINS_HOSTEDUNIT_H
#define CUDA_TIDY_TOOL_PLUGINS_HOSTEDUNIT_H

#include "fixits/Diagnostic.h"
#include "llvm/Support/Error.h"

namespace clang {
class ASTContext;
class Preprocessor;
} // namespace clang

namespace cudatidy {

/// The findings of those of the Allowed checks that .cuda-tidy has on.
llvm::Expected<std::vector<Diagnostic>>
diagnoseHostedUnit(clang::ASTContext &Context, clang::Preprocessor &PP,
                   CheckSet Allowed);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_PLUGINS_HOSTEDUNIT_H
