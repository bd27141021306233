#include "tool/lsp/Buffers.h"
#include "tool/apply/FileWriter.h"
#include "tool/support/Paths.h"

using namespace llvm;

namespace cudatidy {

std::string pathOf(const lsp::URIForFile &Uri) {
  return resolvePath(Uri.file());
}

void Buffers::set(const lsp::VersionedTextDocumentIdentifier &Document,
                  std::string Text) {
  const std::string File = pathOf(Document.uri);
  Open[File] = Document;
  ++Changes;
  Texts[File] = std::move(Text);
}

void Buffers::close(const std::string &File) {
  Open.erase(File);
  Texts.erase(File);
  ++Changes;
}

Overlay Buffers::unsaved() const {
  Overlay Changed;
  for (const auto &[File, Text] : Texts)
    if (readFile(File) != Text)
      Changed.emplace(File, Text);
  return Changed;
}

lsp::VersionedTextDocumentIdentifier
Buffers::identify(const std::string &File) const {
  if (const auto Found = Open.find(File); Found != Open.end())
    return Found->second;
  return {expectedToOptional(lsp::URIForFile::fromFile(File))
              .value_or(lsp::URIForFile()),
          0};
}

StringRef EditorView::bytesOf(Symbol File) {
  const std::string Path = File.str().str();
  if (Editor.isOpen(Path) && Copied.insert(File).second)
    Texts.replace(File, Editor.overlay().at(Path));
  return Texts.text(File);
}

lsp::Position EditorView::positionOf(Symbol File, unsigned Offset) {
  const bool HasMark = bytesOf(File).starts_with(ByteOrderMark);
  const auto [Line, Column] = Texts.position(File, Offset);
  // An editor that has left the mark in its buffer counts it as a character.
  const bool CountsMark = HasMark && Line == 1 && Copied.contains(File);
  return lsp::Position(Line - 1, CountsMark ? Column : Column - 1);
}

lsp::Location EditorView::locate(Symbol File, unsigned Offset,
                                 unsigned Length) {
  return {Editor.identify(File.str().str()).uri,
          {positionOf(File, Offset), positionOf(File, Offset + Length)}};
}

} // namespace cudatidy
