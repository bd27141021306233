// A file's text, addressed in bytes by us and in UTF-16 units by the editor.

#ifndef CUDA_TIDY_TOOL_LSP_SOURCETEXT_H
#define CUDA_TIDY_TOOL_LSP_SOURCETEXT_H

#include "llvm/Support/LSP/Protocol.h"

namespace cudatidy {

class SourceText {
public:
  /// An editor that opens a file hides its byte-order mark, so only in a buffer
  /// is one a character.
  SourceText(std::string Text, bool IsBuffer);

  llvm::StringRef bytes() const { return Bytes; }
  llvm::lsp::Range rangeOf(size_t Offset, size_t Length) const {
    return {positionOf(Offset), positionOf(Offset + Length)};
  }

private:
  llvm::lsp::Position positionOf(size_t Offset) const;

  std::string Bytes;
  std::vector<size_t> LineStarts;
};

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_LSP_SOURCETEXT_H
