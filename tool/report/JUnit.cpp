#include "tool/report/Report.h"
#include "tool/support/Escape.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <set>

using namespace llvm;

namespace cudatidy {

/// Text must be printable already, since XML cannot hold control characters.
static std::string escapeXml(StringRef Text) {
  std::string Escaped;
  raw_string_ostream Out(Escaped);
  printHTMLEscaped(Text, Out);
  return Escaped;
}

static std::string quote(StringRef Text) {
  return '"' + escapeXml(printable(Text)) + '"';
}

static std::string problem(StringRef Element, StringRef Type, StringRef Message,
                           StringRef Details) {
  return formatv("      <{0} type={1} message={2}>{3}</{0}>\n", Element,
                 quote(Type), quote(Message), escapeXml(Details));
}

/// Each finding is a failed test, each incomplete source an error, unread code
/// is skipped, and each other source is a test that passes.
void writeJUnit(const Report &Outcome, raw_ostream &Out) {
  std::set<Symbol> Clean(Outcome.Sources.begin(), Outcome.Sources.end());
  for (const IncompleteFile &Item : Outcome.Incomplete)
    Clean.erase(Item.File);
  for (const Diagnostic &Item : Outcome.Findings)
    Clean.erase(Item.Loc.File);

  auto WriteCase = [&](Symbol File, StringRef Name, StringRef Body) {
    Out << formatv("    <testcase classname={0} file={0} name={1}>\n{2}"
                   "    </testcase>\n",
                   quote(relativeTo(Outcome.Root, File.str())), quote(Name),
                   Body);
  };
  const std::string Totals =
      formatv(R"(name="cuda-tidy" tests="{0}" failures="{1}" errors="{2}")",
              Clean.size() + Outcome.Findings.size() +
                  Outcome.Incomplete.size() + Outcome.Unread.size(),
              Outcome.Findings.size(), Outcome.Incomplete.size());
  Out << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      << "<testsuites " << Totals << ">\n  <testsuite " << Totals << ">\n";
  for (const IncompleteFile &Item : Outcome.Incomplete)
    WriteCase(Item.File, IncompleteRule,
              problem("error", IncompleteRule, Item.message(),
                      printable(Item.message())));
  for (const IdentifiedDiagnostic &Item : Outcome.Findings) {
    const TextPosition At =
        Outcome.Texts.position(Item.Loc.File, Item.Loc.Offset);
    const std::string Place = formatv("{0}:{1}", At.Line, At.Column);
    WriteCase(
        Item.Loc.File, Item.Key.Check + " at " + Place,
        problem("failure", Item.Key.Check, Item.Message,
                printable(Item.Key.File) + ":" + Place + ": " +
                    nameOf(Item.Level).str() + ": " +
                    messageWithNotes(Item.Message, Item.Notes, Outcome.Root)));
  }
  for (const UnreadCode &Item : Outcome.Unread)
    WriteCase(Item.File, (UnreadRule + " at " + Twine(Item.Line)).str(),
              "      <skipped message=" + quote(Item.message()) + "/>\n");
  for (const Symbol File : Clean)
    WriteCase(File, "cuda-tidy", "");
  Out << "  </testsuite>\n</testsuites>\n";
}

} // namespace cudatidy
