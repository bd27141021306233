#include "tool/lsp/Workspace.h"
#include "tool/lsp/Render.h"

using namespace llvm;

namespace cudatidy {

void Workspace::invalidate(const std::string &File) {
  erase(Stale, File);
  if (Editor.isOpen(File))
    Stale.push_back(File);
}

void Workspace::invalidateLast(const std::string &File) {
  if (Editor.isOpen(File) && !is_contained(Stale, File))
    Stale.insert(Stale.begin(), File);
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
    Outdated.insert(File);
    invalidateLast(File);
  }
}

void Workspace::settleOne() {
  for (const auto &[File, Result] : Analyses)
    if (Result.IsProvisional) {
      Engine.forgetVerdicts(File);
      return invalidate(File);
    }
}

void Workspace::edit(const lsp::VersionedTextDocumentIdentifier &Document,
                     std::string Text) {
  Editor.set(Document, std::move(Text));
  invalidateReadersOf(pathOf(Document.uri));
}

void Workspace::save(const std::string &File) {
  // What it does may clear or cause a finding in any other file.
  invalidateAll();
  invalidate(File);
}

void Workspace::close(const std::string &File) {
  Editor.close(File);
  Outdated.insert(File);
  const Analysis Old = std::exchange(Analyses[File], {});
  Analyses.erase(File);
  invalidateReadersOf(File);
  publishFilesOf(File, &Old);
}

void Workspace::work() {
  for (const std::string &File : std::exchange(Outdated, {}))
    Engine.forget(File);
  InHand = Stale.back();
  Stale.pop_back();
  const Overlay Unsaved = Editor.unsaved();
  const unsigned Before = Editor.changes();
  Analysis New = Engine.analyse(InHand, Unsaved);
  const std::string File = std::exchange(InHand, "");
  // Its places may be those of an older text.
  if (Editor.changes() != Before &&
      (!Editor.isOpen(File) || is_contained(Stale, File) ||
       readsOtherText(New)))
    return invalidateLast(File);
  const Analysis Old = std::exchange(Analyses[File], std::move(New));
  publishFilesOf(File, {&Old, &Analyses[File]});
}

bool Workspace::readsOtherText(const Analysis &Done) const {
  EditorView Files(Editor);
  return any_of(Done.Files, [&](const FileRead &Read) {
    return hashContents(Files.bytesOf(Read.Path)) != Read.Hash;
  });
}

void Workspace::hurry(const std::string &File) {
  // A fix can edit a header, which may have changed on disk.
  if (Editor.isOpen(File) && File != InHand &&
      (is_contained(Stale, File) || readsOtherText(Analyses[File])))
    invalidate(File);
}

std::optional<ArrayRef<Diagnostic>>
Workspace::currentDiagnostics(const std::string &File) {
  if (!Editor.isOpen(File))
    return ArrayRef<Diagnostic>();
  if (File == InHand || is_contained(Stale, File))
    return std::nullopt;
  const std::vector<Diagnostic> &Found = Analyses[File].Diagnostics;
  // An unsafe fix's header serves the safe ones too.
  for (const Safety Level : {Safety::Safe, Safety::Unsafe})
    for (const Diagnostic &Item : Found)
      if (Item.Remedy && Item.Remedy->Level == Level &&
          !Item.Remedy->NewHeader.empty())
        OfferedHeaders[Item.Remedy->NewHeader] = Item.Remedy->NewHeaderText;
  return ArrayRef(Found);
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
