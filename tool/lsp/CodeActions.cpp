#include "tool/lsp/CodeActions.h"
#include "tool/apply/EditSet.h"
#include "tool/lsp/Render.h"

using namespace llvm;

namespace cudatidy {

/// Kinds are dotted paths, and a request for one covers those below it.
static bool isWanted(StringRef Kind, ArrayRef<std::string> Only) {
  return Only.empty() || any_of(Only, [&](const std::string &Wanted) {
           return Kind == Wanted || Kind.starts_with(Wanted + ".");
         });
}

static json::Object action(StringRef Kind, StringRef Title,
                           const EditSet &Edits, EditorView &Files) {
  lsp::WorkspaceEdit Changes;
  for (const auto &[File, FileEdits] : Edits.files())
    for (const Edit &Change : FileEdits) {
      const auto [Uri, Range] =
          Files.locate(File, Change.Offset, Change.Length);
      Changes.changes[Uri.uri().str()].push_back({Range, Change.Text});
    }
  json::Object Action{
      {"kind", Kind}, {"title", Title.str()}, {"edit", Changes}};

  json::Array Headers;
  for (const Symbol Header : make_first_range(Edits.newHeaders()))
    Headers.push_back(Header.str());
  if (!Headers.empty())
    Action["command"] = json::Object{{"title", "Write cuda_check.h"},
                                     {"command", WriteHeaderCommand},
                                     {"arguments", std::move(Headers)}};
  return Action;
}

static json::Object quickFix(const Diagnostic &Item, const Fix &Remedy,
                             EditorView &Files) {
  EditSet Edits;
  Edits.add(Remedy);
  const StringRef Caution = Remedy.Level == Safety::Safe ? "" : " (unsafe)";
  json::Object Action =
      action(QuickFixKind, (Remedy.Title + Caution).str(), Edits, Files);
  Action["diagnostics"] = json::Array{renderDiagnostic(Item, Files)};
  return Action;
}

static Fix suppression(const Diagnostic &Item, StringRef Text) {
  const std::string Mark = ("NOLINT(" + checkInfo(Item.Id).Name + ")").str();
  const StringRef Rest =
      Text.substr(Item.Loc.Offset)
          .take_until([](char C) { return C == '\n' || C == '\r'; })
          .rtrim();
  // The end of the line may be inside a macro's definition or a raw string.
  const bool EndIsFree = !Rest.ends_with('\\') && !Rest.contains("R\"");
  Edit Comment = {Item.Loc.File, Item.Loc.Offset, 0, "/* " + Mark + " */ "};
  if (EndIsFree) {
    Comment.Offset += Rest.size();
    Comment.Text = " // " + Mark;
  }
  return {.Title = "Add " + Mark, .Edits = {Comment}};
}

static void addQuickFixes(const Diagnostic &Item, EditorView &Files,
                          json::Array &Actions) {
  if (Item.Remedy) {
    json::Object Action = quickFix(Item, Item.Remedy->alone(), Files);
    Action["isPreferred"] = Item.Remedy->Level == Safety::Safe;
    Actions.push_back(std::move(Action));
  }
  Actions.push_back(
      quickFix(Item, suppression(Item, Files.bytesOf(Item.Loc.File)), Files));
}

json::Array codeActions(const lsp::CodeActionParams &Request,
                        ArrayRef<Diagnostic> Diagnostics, EditorView &Files) {
  const Symbol File(pathOf(Request.textDocument.uri));
  json::Array Actions;
  EditSet SafeEdits;
  for (const Diagnostic &Item : Diagnostics) {
    if (Item.Loc.File != File)
      continue;
    if (Item.Remedy && Item.Remedy->Level == Safety::Safe)
      SafeEdits.add(*Item.Remedy);
    // Anywhere on the finding's line is near enough.
    const int Line = Files.locate(File, Item.Loc.Offset, 0).range.start.line;
    if (Request.range.start.line <= Line && Line <= Request.range.end.line &&
        isWanted(QuickFixKind, Request.context.only))
      addQuickFixes(Item, Files, Actions);
  }
  if (!SafeEdits.empty() && isWanted(FixAllKind, Request.context.only))
    Actions.push_back(action(FixAllKind, "Apply all of cuda-tidy's safe fixes",
                             SafeEdits, Files));
  return Actions;
}

} // namespace cudatidy
