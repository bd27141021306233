#include "tool/lsp/Workspace.h"
#include "tool/lsp/Render.h"

using namespace llvm;

namespace cudatidy {

void Workspace::invalidate(const std::string &File) {
  erase(Stale, File);
  if (Editor.isOpen(File))
    Stale.push_back(File);
}

void Workspace::invalidateReadersOf(const std::string &File) {
  for (const auto &[Reader, Result] : Analyses)
    if (any_of(Result.Files,
               [&](const FileRead &Read) { return Read.Path.str() == File; }))
      invalidate(Reader);
  invalidate(File);
}

void Workspace::invalidateAll() {
  for (const auto &[File, Text] : Editor.overlay()) {
    Engine.forget(File);
    if (!is_contained(Stale, File))
      Stale.insert(Stale.begin(), File);
  }
}

bool Workspace::settleOne() {
  for (const auto &[File, Result] : Analyses)
    if (Result.IsProvisional) {
      Engine.forgetVerdicts(File);
      invalidate(File);
      return true;
    }
  return false;
}

void Workspace::edit(const lsp::VersionedTextDocumentIdentifier &Document,
                     std::string Text) {
  Editor.set(Document, std::move(Text));
  invalidateReadersOf(pathOf(Document.uri));
}

void Workspace::save(const std::string &File) {
  Engine.forget(File);
  invalidate(File);
}

void Workspace::close(const std::string &File) {
  Editor.close(File);
  Engine.forget(File);
  const Analysis Old = std::exchange(Analyses[File], {});
  Analyses.erase(File);
  invalidateReadersOf(File);
  publishFilesOf(File, &Old);
}

void Workspace::refresh(const std::string &File) {
  erase(Stale, File);
  Analysis &New = Analyses[File];
  const Analysis Old =
      std::exchange(New, Engine.analyse(File, Editor.overlay()));

  publishFilesOf(File, {&Old, &New});
}

ArrayRef<Diagnostic> Workspace::currentDiagnostics(const std::string &File) {
  if (!Editor.isOpen(File))
    return {};
  // A fix can edit a header, which may have changed on disk.
  EditorView Files(Editor);
  auto HasChanged = [&](const FileRead &Read) {
    return hashContents(Files.bytesOf(Read.Path)) != Read.Hash;
  };
  if (is_contained(Stale, File) || any_of(Analyses[File].Files, HasChanged))
    refresh(File);
  const std::vector<Diagnostic> &Found = Analyses[File].Diagnostics;
  // An unsafe fix's header serves the safe ones too.
  for (const Safety Level : {Safety::Safe, Safety::Unsafe})
    for (const Diagnostic &Item : Found)
      if (Item.Remedy && Item.Remedy->Level == Level &&
          !Item.Remedy->NewHeader.empty())
        OfferedHeaders[Item.Remedy->NewHeader] = Item.Remedy->NewHeaderText;
  return Found;
}

/// An open file shows its own analysis. A closed header shows what the open
/// sources that include it have found there.
json::Array Workspace::diagnosticsIn(Symbol File, EditorView &Files) const {
  const bool IsOpen = Editor.isOpen(File.str().str());
  json::Array Shown;
  std::set<std::pair<unsigned, Check>> Seen;
  for (const auto &[Source, Result] : Analyses) {
    if (IsOpen && Source != File.str())
      continue;
    if (IsOpen && Result.Cause)
      Shown.push_back(renderIncomplete(*Result.Cause, File, Files));
    for (const Diagnostic &Item : Result.Diagnostics)
      if (Item.Loc.File == File &&
          Seen.emplace(Item.Loc.Offset, Item.Id).second)
        Shown.push_back(renderDiagnostic(Item, Files));
  }
  return Shown;
}

void Workspace::publishFilesOf(const std::string &File,
                               ArrayRef<const Analysis *> Changed) {
  std::set<Symbol> Headers;
  for (const Analysis *Result : Changed)
    for (const Diagnostic &Item : Result->Diagnostics)
      if (Item.Loc.File.str() != File &&
          !Editor.isOpen(Item.Loc.File.str().str()))
        Headers.insert(Item.Loc.File);

  EditorView Files(Editor);
  auto PublishOne = [&](const std::string &Path) {
    const auto [Uri, Version] = Editor.identify(Path);
    json::Object Parameters{
        {"uri", Uri}, {"diagnostics", diagnosticsIn(Symbol(Path), Files)}};
    if (Editor.isOpen(Path))
      Parameters["version"] = Version;
    Publish(std::move(Parameters));
  };
  for (const Symbol Header : Headers)
    PublishOne(Header.str().str());
  PublishOne(File);
}

} // namespace cudatidy
