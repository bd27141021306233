
#include "tool/explain/CheckPage.h"
#include "tool/report/Report.h"
#include "tool/support/Escape.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include <set>

using namespace llvm;
using json::Array;
using json::Object;

namespace cudatidy {

/// Braces would be read as placeholders, and `f[i](x)` as a link.
static Object message(StringRef Text) {
  const bool LooksLikeLink = Text.contains("](");
  std::string Escaped;
  for (const char Byte : validUTF8(Text)) {
    if (Byte == '{' || Byte == '}')
      Escaped += Byte;
    else if (LooksLikeLink && (Byte == '[' || Byte == ']'))
      Escaped += '\\';
    Escaped += Byte;
  }
  return Object{{"text", std::move(Escaped)}};
}

static json::Value rule(const CheckInfo &Info) {
  const StringRef Page = checkPage(Info.Id);
  std::string Name = Info.Name.str();
  llvm::replace(Name, '-', '_');
  return Object{
      {"id", Info.Name},
      {"name", convertToCamelFromSnakeCase(Name, /*capitalizeFirst=*/true)},
      {"shortDescription", message(Info.Summary)},
      {"fullDescription", message(Info.Summary)},
      {"help", Object{{"text", Page}, {"markdown", Page}}},
      {"defaultConfiguration", Object{{"level", nameOf(Info.Level)}}},
      {"properties", Object{{"tags", Array{"correctness", "cuda"}},
                            {"precision", "high"},
                            {"problem.severity", Info.Level == Severity::Note
                                                     ? "recommendation"
                                                     : nameOf(Info.Level)}}}};
}

static Object tool() {
  return Object{
      {"driver", Object{{"name", "cuda-tidy"},
                        {"version", CUDA_TIDY_VERSION},
                        {"semanticVersion", CUDA_TIDY_VERSION},
                        {"rules", Array(map_range(allChecks(), rule))}}}};
}

namespace {

class SarifWriter {
public:
  explicit SarifWriter(const Report &Outcome) : Outcome(Outcome) {}

  Object result(const IdentifiedDiagnostic &Item);
  Object invocation() const;
  /// The headers that the fixes so far need. A fix cannot create a file.
  Array newHeaders() const;

private:
  Object artifact(Symbol File) const;
  Object region(Symbol File, unsigned Offset, unsigned Length) const;
  Object location(const Location &Loc) const;
  Array relatedLocations(const Diagnostic &Item) const;
  Array pathOf(const Diagnostic &Item) const;
  Object fix(const Fix &Remedy);

  const Report &Outcome;
  std::map<Symbol, Symbol> NewHeaders;
};

} // namespace

Object SarifWriter::artifact(Symbol File) const {
  const StringRef Path = relativeTo(Outcome.Root, File.str());
  const std::string Uri = percentEncode(Path, [](char Byte) {
    return isAlnum(Byte) || StringRef("/-._~").contains(Byte);
  });
  if (Path.starts_with("/"))
    return Object{{"uri", "file://" + Uri}};
  return Object{{"uri", Uri}, {"uriBaseId", "%SRCROOT%"}};
}

Object SarifWriter::region(Symbol File, unsigned Offset,
                           unsigned Length) const {
  const TextPosition Start = Outcome.Texts.position(File, Offset);
  const TextPosition End = Outcome.Texts.position(File, Offset + Length);
  return Object{{"startLine", Start.Line},
                {"startColumn", Start.Column},
                {"endLine", End.Line},
                {"endColumn", End.Column}};
}

Object SarifWriter::location(const Location &Loc) const {
  if (!Loc.isValid())
    return {};
  return Object{{"physicalLocation",
                 Object{{"artifactLocation", artifact(Loc.File)},
                        {"region", region(Loc.File, Loc.Offset, Loc.Length)}}}};
}

Array SarifWriter::relatedLocations(const Diagnostic &Item) const {
  Array Related;
  for (const Note &Remark : Item.Notes) {
    Object Place = location(Remark.Loc.isValid() ? Remark.Loc : Item.Loc);
    Place["id"] = Related.size();
    Place["message"] = message(Remark.Message);
    Related.push_back(std::move(Place));
  }
  return Related;
}

/// The finding itself is one of the steps.
Array SarifWriter::pathOf(const Diagnostic &Item) const {
  Array Steps;
  const auto Add = [&](const Location &Loc, StringRef Text) {
    Object Place = location(Loc);
    Place["message"] = message(Text);
    Steps.push_back(Object{{"location", std::move(Place)}});
  };
  const auto AddAll = [&](Note::Role Wanted) {
    for (const Note &Step : Item.Notes)
      if (Step.Is == Wanted && Step.Loc.isValid())
        Add(Step.Loc, Step.Message);
  };
  AddAll(Note::StepBefore);
  Add(Item.Loc, Item.Message);
  AddAll(Note::StepAfter);
  return Steps;
}

Object SarifWriter::fix(const Fix &Remedy) {
  std::map<Symbol, Array> ByFile;
  for (const Edit &Change : Remedy.Edits)
    ByFile[Change.File].push_back(Object{
        {"deletedRegion", region(Change.File, Change.Offset, Change.Length)},
        {"insertedContent", Object{{"text", validUTF8(Change.Text)}}}});
  Array Changes;
  for (auto &[File, Replacements] : ByFile)
    Changes.push_back(Object{{"artifactLocation", artifact(File)},
                             {"replacements", std::move(Replacements)}});
  std::string Title = Remedy.Title;
  if (!Remedy.NewHeader.empty()) {
    // The longer text has all that the shorter has.
    if (Symbol &Text = NewHeaders[Remedy.NewHeader];
        Text.str().size() < Remedy.NewHeaderText.str().size())
      Text = Remedy.NewHeaderText;
    Title += " (needs " +
             relativeTo(Outcome.Root, Remedy.NewHeader.str()).str() +
             ", which 'cuda-tidy init' writes)";
  }
  return Object{{"description", message(Title)},
                {"artifactChanges", std::move(Changes)}};
}

Object SarifWriter::result(const IdentifiedDiagnostic &Item) {
  Object Place = location(Item.Loc);
  if (!Item.Key.Function.empty())
    Place["logicalLocations"] = Array{Object{
        {"fullyQualifiedName", Item.Key.Function}, {"kind", "function"}}};
  Object Result{
      {"ruleId", Item.Key.Check},
      {"ruleIndex", static_cast<unsigned>(Item.Id)},
      {"level", nameOf(Item.Level)},
      {"message", message(Item.Message)},
      {"locations", Array{std::move(Place)}},
      {"partialFingerprints", Object{{"cudaTidy/v1", Item.fingerprint()}}}};
  if (!Item.Notes.empty())
    Result["relatedLocations"] = relatedLocations(Item);
  if (Array Steps = pathOf(Item); Steps.size() > 1)
    Result["codeFlows"] = Array{Object{
        {"threadFlows", Array{Object{{"locations", std::move(Steps)}}}}}};
  if (const Fix *Remedy = Outcome.offeredFix(Item))
    Result["fixes"] = Array{fix(Remedy->alone())};
  return Result;
}

Object SarifWriter::invocation() const {
  Array Notifications;
  for (const IncompleteFile &Item : Outcome.Incomplete) {
    Object Place{{"physicalLocation",
                  Object{{"artifactLocation", artifact(Item.File)}}}};
    Notifications.push_back(Object{
        {"level", "error"},
        {"message", message(relativeTo(Outcome.Root, Item.File.str()).str() +
                            ": " + Item.message())},
        {"locations", Array{std::move(Place)}}});
  }
  for (const UnreadCode &Item : Outcome.Unread) {
    Object Place{{"physicalLocation",
                  Object{{"artifactLocation", artifact(Item.File)},
                         {"region", Object{{"startLine", Item.Line}}}}}};
    Notifications.push_back(Object{
        {"level", "note"},
        {"message", message(relativeTo(Outcome.Root, Item.File.str()).str() +
                            ": " + Item.message())},
        {"locations", Array{std::move(Place)}}});
  }
  // Code scanning rejects the whole file if this is false.
  return Object{{"executionSuccessful", true},
                {"toolExecutionNotifications", std::move(Notifications)}};
}

Array SarifWriter::newHeaders() const {
  return Array(map_range(NewHeaders, [&](const auto &Header) -> json::Value {
    return Object{{"location", artifact(Header.first)},
                  {"roles", Array{"added"}},
                  {"contents", Object{{"text", Header.second.str()}}}};
  }));
}

void writeSarif(const Report &Outcome, raw_ostream &Out) {
  SarifWriter Writer(Outcome);
  json::OStream Json(Out, 2);
  auto WriteRun = [&] {
    Json.attribute("tool", tool());
    Json.attribute("columnKind", "utf16CodeUnits");
    Json.attribute("invocations", Array{Writer.invocation()});
    Json.attributeArray("results", [&] {
      for (const IdentifiedDiagnostic &Item : Outcome.Findings)
        Json.value(Writer.result(Item));
    });
    if (Array Headers = Writer.newHeaders(); !Headers.empty())
      Json.attribute("artifacts", std::move(Headers));
  };
  Json.object([&] {
    Json.attribute("$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/"
                              "errata01/os/schemas/sarif-schema-2.1.0.json");
    Json.attribute("version", "2.1.0");
    Json.attributeArray("runs", [&] { Json.object(WriteRun); });
  });
  Out << '\n';
}

} // namespace cudatidy
