#include "tool/lsp/Buffers.h"
#include "llvm/Support/MemoryBuffer.h"
#include <filesystem>

using namespace llvm;

namespace cudatidy {

std::string pathOf(const lsp::URIForFile &Uri) {
  const std::string Path = Uri.file().str();
  std::error_code Failure;
  const std::string Resolved = std::filesystem::weakly_canonical(Path, Failure);
  return Failure ? Path : Resolved;
}

void Buffers::set(const lsp::VersionedTextDocumentIdentifier &Document,
                  std::string Text) {
  const std::string File = pathOf(Document.uri);
  Open[File] = Document;
  Texts[File] = std::move(Text);
}

void Buffers::close(const std::string &File) {
  Open.erase(File);
  Texts.erase(File);
}

lsp::VersionedTextDocumentIdentifier
Buffers::identify(const std::string &File) const {
  if (const auto Found = Open.find(File); Found != Open.end())
    return Found->second;
  return {expectedToOptional(lsp::URIForFile::fromFile(File))
              .value_or(lsp::URIForFile()),
          0};
}

const SourceText &Snapshot::read(Symbol File) {
  if (const auto Found = Files.find(File); Found != Files.end())
    return Found->second;
  const std::string Path = File.str().str();
  std::string Bytes;
  if (Editor.isOpen(Path))
    Bytes = Editor.overlay().at(Path);
  else if (const auto Stored = MemoryBuffer::getFile(Path))
    Bytes = (*Stored)->getBuffer();
  return Files.try_emplace(File, std::move(Bytes), Editor.isOpen(Path))
      .first->second;
}

lsp::Location Snapshot::locate(Symbol File, unsigned Offset, unsigned Length) {
  return {Editor.identify(File.str().str()).uri,
          read(File).rangeOf(Offset, Length)};
}

} // namespace cudatidy
