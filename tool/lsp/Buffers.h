// The files that are open in the editor, and a view of the project through
// them.

#ifndef CUDA_TIDY_TOOL_LSP_BUFFERS_H
#define CUDA_TIDY_TOOL_LSP_BUFFERS_H

#include "tool/cache/Outcome.h"
#include "tool/report/SourceTexts.h"
#include "llvm/Support/LSP/Protocol.h"
#include <set>

namespace cudatidy {

/// The absolute path of Uri's file, with symbolic links resolved as far as the
/// file exists.
std::string pathOf(const llvm::lsp::URIForFile &Uri);

/// Files are named by pathOf().
class Buffers {
public:
  void set(const llvm::lsp::VersionedTextDocumentIdentifier &Document,
           std::string Text);
  void close(const std::string &File);

  bool isOpen(const std::string &File) const { return Open.contains(File); }
  const Overlay &overlay() const { return Texts; }
  /// Those that differ from their files.
  Overlay unsaved() const;
  /// Grows with each.
  unsigned changes() const { return Changes; }
  /// The editor's own name and version if File is open, and else version 0.
  llvm::lsp::VersionedTextDocumentIdentifier
  identify(const std::string &File) const;

private:
  std::map<std::string, llvm::lsp::VersionedTextDocumentIdentifier> Open;
  Overlay Texts;
  unsigned Changes = 0;
};

/// Files as the editor shows them now, each read once.
class EditorView {
public:
  explicit EditorView(const Buffers &Editor) : Editor(Editor) {}

  llvm::lsp::Location locate(Symbol File, unsigned Offset, unsigned Length);
  llvm::StringRef bytesOf(Symbol File);

private:
  llvm::lsp::Position positionOf(Symbol File, unsigned Offset);

  const Buffers &Editor;
  SourceTexts Texts;
  std::set<Symbol> Copied;
};

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_LSP_BUFFERS_H
