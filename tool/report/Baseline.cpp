#include "tool/report/Baseline.h"
#include "tool/support/StoredJson.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cudatidy {

static constexpr StringLiteral VersionKey = "cuda-tidy-baseline";
static constexpr int64_t Version = 1;

namespace {

struct Entry {
  Identity Key;
  int Count = 1;
};

bool fromJSON(const json::Value &Value, Entry &Out, json::Path Path) {
  json::ObjectMapper Fields(Value, Path);
  if (!Fields || !Fields.map("file", Out.Key.File) ||
      !Fields.map("function", Out.Key.Function) ||
      !Fields.map("check", Out.Key.Check) ||
      !Fields.map("code", Out.Key.Code) ||
      !Fields.mapOptional("count", Out.Count))
    return false;
  if (Out.Count < 1)
    Path.field("count").report("expected a positive number");
  return Out.Count >= 1;
}

} // namespace

Expected<Baseline> Baseline::parse(StringRef Text) {
  Expected<json::Value> Document = parseStoredJson(Text);
  if (!Document)
    return createStringError("not a baseline: " +
                             toString(Document.takeError()));
  const json::Object *Top = Document->getAsObject();
  const std::optional<int64_t> Found =
      Top ? Top->getInteger(VersionKey) : std::nullopt;
  if (!Found)
    return createStringError("not a baseline: it has no \"" + VersionKey +
                             "\" version");
  if (*Found != Version)
    return createStringError("the baseline has format " + Twine(*Found) +
                             ", and this cuda-tidy reads format " +
                             Twine(Version));

  std::vector<Entry> Entries;
  json::Path::Root Path("baseline");
  if (!json::ObjectMapper(*Document, Path).map("findings", Entries))
    return Path.getError();
  Baseline Result;
  for (const Entry &Item : Entries)
    Result.Counts[Item.Key] += Item.Count;
  return Result;
}

std::string Baseline::serialize() const {
  std::string Text;
  raw_string_ostream Out(Text);
  Out << "{\n  \"" << VersionKey << "\": " << Version << ",\n  \"findings\": [";
  ListSeparator Comma(",");
  for (const auto &[Key, Count] : Counts)
    Out << Comma
        << formatv("\n    {{\"file\": {0}, \"function\": {1}, \"check\": {2}, "
                   "\"code\": {3}, \"count\": {4}}",
                   json::Value(Key.File), json::Value(Key.Function),
                   json::Value(Key.Check), json::Value(Key.Code), Count);
  Out << "\n  ]\n}\n";
  return Text;
}

bool Baseline::accepts(const IdentifiedDiagnostic &Item) const {
  const auto Found = Counts.find(Item.Key);
  return Found != Counts.end() && Item.Occurrence <= Found->second;
}

Baseline Baseline::unmatchedBy(ArrayRef<IdentifiedDiagnostic> Findings) const {
  Baseline Left = *this;
  for (const IdentifiedDiagnostic &Item : Findings)
    if (const auto Found = Left.Counts.find(Item.Key);
        Found != Left.Counts.end() && --Found->second == 0)
      Left.Counts.erase(Found);
  return Left;
}

} // namespace cudatidy
