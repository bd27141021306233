// The open files with their latest analyses, and what is to be shown of them.

#ifndef CUDA_TIDY_TOOL_LSP_WORKSPACE_H
#define CUDA_TIDY_TOOL_LSP_WORKSPACE_H

#include "tool/lsp/Analyser.h"
#include "tool/lsp/Buffers.h"
#include <set>

namespace cudatidy {

class Workspace {
public:
  /// Takes the parameters of textDocument/publishDiagnostics.
  using Publisher = std::function<void(llvm::json::Value)>;

  /// Meanwhile may call any member but work().
  Workspace(ServerOptions Options, Distraction Meanwhile, Publisher Publish)
      : Engine(std::move(Options), std::move(Meanwhile)),
        Publish(std::move(Publish)) {}

  void edit(const llvm::lsp::VersionedTextDocumentIdentifier &Document,
            std::string Text);
  void save(const std::string &File);
  void close(const std::string &File);
  /// For when something on disk has changed that may bear on any file.
  void invalidateAll();

  bool hasWork() const { return !Stale.empty(); }
  /// Analyses the stale file that was edited last, and publishes the result.
  void work();

  /// Marks one provisional analysis to be done again in full, for when the user
  /// has paused.
  void settleOne();

  /// Makes File the next to be analysed, if it is out of date in any way.
  void hurry(const std::string &File);
  /// What was found in File. Nothing while it waits for an analysis.
  std::optional<llvm::ArrayRef<Diagnostic>>
  currentDiagnostics(const std::string &File);
  /// The cuda_check.h that the latest code actions asked for at Path, or
  /// nothing.
  llvm::StringRef offeredHeader(llvm::StringRef Path) const {
    const auto Found = OfferedHeaders.find(Symbol(Path));
    return Found == OfferedHeaders.end() ? "" : Found->second.str();
  }
  const Buffers &buffers() const { return Editor; }

private:
  void invalidate(const std::string &File);
  /// Without putting it before the file that is being edited.
  void invalidateLast(const std::string &File);
  void invalidateReadersOf(const std::string &File);
  bool readsOtherText(const Analysis &Done) const;

  void publishFilesOf(const std::string &File,
                      llvm::ArrayRef<const Analysis *> Changed);
  llvm::json::Array diagnosticsIn(Symbol File, EditorView &Files) const;

  Analyser Engine;
  Publisher Publish;
  Buffers Editor;
  std::map<std::string, Analysis> Analyses;
  /// Open files that wait for an analysis, the most urgent last.
  std::vector<std::string> Stale;
  /// The one that is being analysed, if any.
  std::string InHand;
  /// Those that the engine is to forget, once it is idle.
  std::set<std::string> Outdated;
  std::map<Symbol, Symbol> OfferedHeaders;
};

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_LSP_WORKSPACE_H
