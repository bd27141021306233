// What the editor can offer for a finding: its fix, all fixes, or NOLINT.

#ifndef CUDA_TIDY_TOOL_LSP_CODEACTIONS_H
#define CUDA_TIDY_TOOL_LSP_CODEACTIONS_H

#include "tool/lsp/Buffers.h"

namespace cudatidy {

inline constexpr llvm::StringLiteral QuickFixKind = "quickfix";
inline constexpr llvm::StringLiteral FixAllKind = "source.fixAll.cuda-tidy";
/// Follows an edit that includes cuda_check.h where there is none yet. Its
/// arguments are the paths to write. Had the editor made the file, it would
/// stay an unsaved buffer, and the build would fail.
inline constexpr llvm::StringLiteral WriteHeaderCommand =
    "cuda-tidy.writeHeader";

/// The actions for those of Diagnostics that are in the requested document.
llvm::json::Array codeActions(const llvm::lsp::CodeActionParams &Request,
                              llvm::ArrayRef<Diagnostic> Diagnostics,
                              EditorView &Files);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_LSP_CODEACTIONS_H
