#include "tool/report/Report.h"
#include "tool/support/Escape.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cudatidy {

static std::string escapeMessage(StringRef Text) {
  return percentEncode(
      Text, [](char Byte) { return !StringRef("%\r\n").contains(Byte); });
}

static std::string escapePath(const Report &Outcome, Symbol File) {
  return percentEncode(
      printable(relativeTo(Outcome.Root, File.str())),
      [](char Byte) { return !StringRef("%:,").contains(Byte); });
}

void writeGitHub(const Report &Outcome, raw_ostream &Out) {
  // GitHub shows only the first annotations of a step.
  for (const IncompleteFile &Item : Outcome.Incomplete)
    Out << formatv("::error file={0},title={1}::{2}\n",
                   escapePath(Outcome, Item.File), IncompleteRule,
                   escapeMessage(printable(Item.message())));
  for (const IdentifiedDiagnostic &Item : Outcome.Findings) {
    const Location &Loc = Item.Loc;
    Out << formatv(
        "::warning file={0},line={1},col={2},endColumn={3},title={4}::{5}\n",
        escapePath(Outcome, Loc.File), Loc.Line,
        Outcome.Texts.position(Loc.File, Loc.Offset).Column,
        Outcome.Texts.position(Loc.File, Loc.Offset + Loc.Length).Column,
        Item.Key.Check, escapeMessage(messageWithNotes(Item, Outcome.Root)));
  }
  for (const UnreadCode &Item : Outcome.Unread)
    Out << formatv("::notice file={0},line={1},title={2}::{3}\n",
                   escapePath(Outcome, Item.File), Item.Line, UnreadRule,
                   escapeMessage(printable(Item.message())));
}

} // namespace cudatidy
