// Runs a build's compile command without touching the build's outputs.

#ifndef CUDA_TIDY_TOOL_FIX_SCRATCHCOMPILE_H
#define CUDA_TIDY_TOOL_FIX_SCRATCHCOMPILE_H

#include "clang/Tooling/CompilationDatabase.h"
#include "llvm/Support/Error.h"

namespace cudatidy {

/// The message of an error is what the compiler printed.
llvm::Error compileInScratch(const clang::tooling::CompileCommand &Command);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_FIX_SCRATCHCOMPILE_H
