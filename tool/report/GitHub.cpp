#include "tool/report/Groups.h"
#include "tool/report/Report.h"
#include "tool/support/Console.h"
#include "tool/support/Escape.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cudatidy {

static std::string escapeMessage(StringRef Text) {
  return percentEncode(
      Text, [](char Byte) { return !StringRef("%\r\n").contains(Byte); });
}

static std::string pathOf(const Report &Outcome, StringRef File) {
  return printable(relativeTo(Outcome.Root, File));
}

/// The log has only the message of an annotation, so that starts with the
/// place.
static void annotate(raw_ostream &Out, StringRef Command, StringRef Path,
                     unsigned Line, StringRef Columns, StringRef Title,
                     StringRef Message) {
  Out << "::" << Command << " file=" << percentEncode(Path, [](char Byte) {
    return !StringRef("%:,").contains(Byte);
  });
  if (Line != 0)
    Out << ",line=" << Line << Columns;
  Out << ",title=" << Title << "::"
      << escapeMessage(
             (Path + (Line != 0 ? ":" + utostr(Line) : "") + ": " + Message)
                 .str())
      << '\n';
}

void writeGitHub(const Report &Outcome, raw_ostream &Out) {
  const auto PathOf = [&](StringRef File) { return pathOf(Outcome, File); };
  // GitHub shows only the first annotations of a step.
  for (const IncompleteFile &Item : Outcome.Incomplete)
    annotate(Out, "error", PathOf(Item.File.str()), 0, "", IncompleteRule,
             printable(Item.message()));
  for (const Group &Alike : groupByCause(Outcome.Findings)) {
    const IdentifiedDiagnostic &Item = Alike.first();
    const Location &Loc = Item.Loc;
    annotate(
        Out, Item.Level == Severity::Note ? "notice" : nameOf(Item.Level),
        PathOf(Loc.File.str()), Loc.Line,
        formatv(
            ",col={0},endColumn={1}",
            Outcome.Texts.position(Loc.File, Loc.Offset).Column,
            Outcome.Texts.position(Loc.File, Loc.Offset + Loc.Length).Column)
            .str(),
        Item.Key.Check,
        messageWithNotes(Alike.message(), Alike.notes(PathOf), Outcome.Root));
  }
  for (const UnreadCode &Item : Outcome.Unread)
    annotate(Out, "notice", PathOf(Item.File.str()), Item.Line, "", UnreadRule,
             printable(Item.message()));
}

/// Text that stays text in a table's cell. GitHub finds no link, mention or
/// formula in code, and the references keep Markdown's own marks out of it.
static std::string cell(StringRef Text) {
  constexpr size_t Longest = 300;
  std::string Escaped = "<code>";
  for (const char Byte : printable(Text.take_front(Longest)))
    Escaped += StringRef("!#$&*:<>@[\\]_`|~").contains(Byte)
                   ? "&#" + utostr(Byte) + ";"
                   : std::string(1, Byte);
  return Escaped + "</code>";
}

void writeJobSummary(const Report &Outcome, raw_ostream &Out) {
  // GitHub drops a summary of more than 1 MiB.
  constexpr size_t MaxRows = 100;
  const Tally Counts(Outcome.Findings);
  Out << formatv("\n### cuda-tidy\n\n{0} in {1}: {2}.\n",
                 counted(Outcome.Findings.size(), "finding"),
                 counted(Outcome.Sources.size(), "file"), Counts.levels());
  if (!Outcome.Incomplete.empty())
    Out << formatv("\n**Not fully analysed: {0}.**\n",
                   counted(Outcome.Incomplete.size(), "file"));
  if (!Counts.ByCheck.empty())
    Out << "\n| Check | Findings |\n|---|--:|\n";
  for (const auto &[Id, Count] : Counts.ByCheck)
    Out << formatv("| {0} | {1} |\n", checkInfo(Id).Name, Count);

  size_t Rows = 0;
  const auto AddRow = [&](StringRef Level, Symbol File, unsigned Line,
                          StringRef Message) {
    if (Rows == 0)
      Out << "\n| Level | Place | Message |\n|---|---|---|\n";
    if (++Rows <= MaxRows)
      Out << formatv("| {0} | {1} | {2} |\n", Level,
                     cell(pathOf(Outcome, File.str()) + ":" + utostr(Line)),
                     cell(Message));
  };
  for (const IncompleteFile &Item : Outcome.Incomplete)
    AddRow("error", Item.File, 1, Item.message());
  for (const Group &Alike : groupByCause(Outcome.Findings))
    AddRow(nameOf(Alike.first().Level), Alike.first().Loc.File,
           Alike.first().Loc.Line, Alike.message());
  for (const UnreadCode &Item : Outcome.Unread)
    AddRow("note", Item.File, Item.Line, Item.message());
  if (Rows > MaxRows)
    Out << formatv("\nThe log has {0} more.\n", Rows - MaxRows);
}

} // namespace cudatidy
