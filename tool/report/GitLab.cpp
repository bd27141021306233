#include "tool/report/Report.h"
#include "tool/support/Escape.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace cudatidy {

static json::Object issue(StringRef Check, StringRef Severity,
                          StringRef Description, StringRef Path, unsigned Line,
                          const std::string &Fingerprint) {
  return json::Object{
      {"check_name", Check.str()},
      {"severity", Severity.str()},
      {"description", validUTF8(Description)},
      {"fingerprint", Fingerprint},
      {"location", json::Object{{"path", validUTF8(Path)},
                                {"lines", json::Object{{"begin", Line}}}}}};
}

void writeGitLab(const Report &Outcome, raw_ostream &Out) {
  static constexpr StringRef InGitLab[] = {"minor", "major", "critical"};
  json::OStream Json(Out, 2);
  Json.array([&] {
    for (const IncompleteFile &Item : Outcome.Incomplete) {
      const StringRef Path = relativeTo(Outcome.Root, Item.File.str());
      Json.value(issue(IncompleteRule, "blocker", Item.message(), Path, 1,
                       digest(Path)));
    }
    for (const IdentifiedDiagnostic &Item : Outcome.Findings)
      Json.value(issue(Item.Key.Check, InGitLab[size_t(Item.Level)],
                       Item.Message, Item.Key.File, Item.Loc.Line,
                       Item.fingerprint()));
    for (const UnreadCode &Item : Outcome.Unread) {
      const StringRef Path = relativeTo(Outcome.Root, Item.File.str());
      Json.value(issue(UnreadRule, "info", Item.message(), Path, Item.Line,
                       digest((UnreadRule + Path + Item.Detail).str())));
    }
  });
  Out << '\n';
}

} // namespace cudatidy
