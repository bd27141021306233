#include "tool/lsp/Render.h"
#include "tool/support/Paths.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cudatidy {

static lsp::Location locate(const Location &Loc, EditorView &Files) {
  return Files.locate(Loc.File, Loc.Offset, Loc.Length);
}

static json::Object diagnostic(Severity Level, lsp::Range Range, StringRef Code,
                               StringRef Message) {
  using enum lsp::DiagnosticSeverity;
  constexpr lsp::DiagnosticSeverity InEditor[] = {Information, Warning, Error};
  return json::Object{{"range", Range},
                      {"severity", static_cast<int>(InEditor[size_t(Level)])},
                      {"source", "cuda-tidy"},
                      {"code", Code},
                      {"message", json::fixUTF8(Message)}};
}

/// Of the check's page in the manual that is installed with the program, if it
/// is.
static std::optional<std::string> uriOfPage(Check Id) {
  static const std::string Folder =
      resolvePath("../../share/doc/cuda-tidy/docs/checks",
                  sys::fs::getMainExecutable("", nullptr));
  const std::string Page = (Folder + "/" + checkInfo(Id).Name + ".md").str();
  const auto Uri = sys::fs::exists(Page)
                       ? expectedToOptional(lsp::URIForFile::fromFile(Page))
                       : std::nullopt;
  return Uri ? std::optional(Uri->uri().str()) : std::nullopt;
}

json::Object renderDiagnostic(const Diagnostic &Item, EditorView &Files) {
  json::Object Result = diagnostic(Item.Level, locate(Item.Loc, Files).range,
                                   checkInfo(Item.Id).Name, Item.Message);
  if (std::optional<std::string> Page = uriOfPage(Item.Id))
    Result["codeDescription"] = json::Object{{"href", std::move(*Page)}};
  json::Array Related;
  for (const Note &Remark : Item.Notes) {
    const auto [Uri, Range] =
        locate(Remark.Loc.isValid() ? Remark.Loc : Item.Loc, Files);
    // The JSON that LLVM makes of a URI would point into Uri, and outlive it.
    Related.push_back(json::Object{
        {"location", json::Object{{"uri", Uri.uri().str()}, {"range", Range}}},
        {"message", json::fixUTF8(Remark.Message)}});
  }
  Result["relatedInformation"] = std::move(Related);
  return Result;
}

json::Object renderIncomplete(const IncompleteCause &Cause, Symbol File,
                              EditorView &Files) {
  const bool IsHere = Cause.Loc.File == File;
  return diagnostic(
      Severity::Warning, IsHere ? locate(Cause.Loc, Files).range : lsp::Range(),
      "incomplete",
      "not fully analysed: " + (IsHere ? Cause.Message : Cause.describe()));
}

} // namespace cudatidy
