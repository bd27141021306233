// Findings in the protocol's form. LLVM's own type lacks the check's name.

#ifndef CUDA_TIDY_TOOL_LSP_RENDER_H
#define CUDA_TIDY_TOOL_LSP_RENDER_H

#include "tool/lsp/Buffers.h"

namespace cudatidy {

llvm::json::Object renderDiagnostic(const Diagnostic &Item, EditorView &Files);

/// Shown in File, so that it does not look clean.
llvm::json::Object renderIncomplete(const IncompleteCause &Cause, Symbol File,
                                    EditorView &Files);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_LSP_RENDER_H
