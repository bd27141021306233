#include "tool/apply/ExportFixes.h"
#include "clang/Tooling/DiagnosticsYaml.h"

using namespace llvm;
namespace tooling = clang::tooling;

namespace cudatidy {

static tooling::DiagnosticMessage messageAt(const Location &Loc,
                                            StringRef Text) {
  tooling::DiagnosticMessage Message(Text);
  Message.FilePath = Loc.File.str();
  Message.FileOffset = Loc.Offset;
  return Message;
}

static tooling::Diagnostic convert(const Diagnostic &Item) {
  SmallVector<tooling::DiagnosticMessage, 1> Notes;
  for (const Note &Remark : Item.Notes)
    Notes.push_back(messageAt(Remark.Loc, Remark.Message));
  return {checkInfo(Item.Id).Name, messageAt(Item.Loc, Item.Message), Notes,
          tooling::Diagnostic::Warning, /*BuildDirectory=*/"/"};
}

std::string exportFixes(ArrayRef<IdentifiedDiagnostic> Findings,
                        const EditedFiles &Files) {
  tooling::TranslationUnitDiagnostics Exported;
  // The finding that first asked for an edit at each place.
  std::map<std::pair<Symbol, unsigned>, size_t> Owners;
  for (const auto [Index, Item] : enumerate(Findings)) {
    Exported.Diagnostics.push_back(convert(Item));
    if (Item.Remedy)
      for (const Edit &Change : Item.Remedy->Edits)
        Owners.try_emplace({Change.File, Change.Offset}, Index);
  }
  if (!Findings.empty())
    Exported.MainSourceFile = Findings.front().Loc.File.str();

  // Each change is listed once: clang-apply-replacements would repeat it.
  for (const auto &[Path, File] : Files)
    for (const Edit &Change : File.changes(Path)) {
      // A change from a later round goes with the edit before it.
      auto Owner = Owners.upper_bound({Path, Change.Offset});
      if (Owner != Owners.begin())
        --Owner;
      cantFail(Exported.Diagnostics[Owner->second].Message.Fix[Path.str()].add(
          {Path.str(), Change.Offset, Change.Length, Change.Text}));
    }

  std::string Text;
  raw_string_ostream Stream(Text);
  yaml::Output Out(Stream);
  Out << Exported;
  return Text;
}

} // namespace cudatidy
