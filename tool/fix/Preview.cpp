// The part of FixRounds that remembers what the rounds came to.

#include "matchers/base/Archive.h"
#include "tool/apply/FileWriter.h"
#include "tool/cache/Cache.h"
#include "tool/fix/FixRounds.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudatidy {

namespace {
struct RememberedFixes {
  EditedFiles Files;
  std::vector<IdentifiedDiagnostic> Before;

  void fields(auto &Visit) { Visit(Files, Before); }
};
} // namespace

/// Empty if a unit's outcome may be another the next time.
std::string FixRounds::keyOf(const AnalysedProject &Original,
                             ArrayRef<IdentifiedDiagnostic> Found) const {
  ArchiveWriter Key;
  Key(UnsafeFixes, Found.vec(), Original.BelowLevel, Accepted.Counts,
      Finder.level());
  std::set<StringRef> Folders;
  for (const AnalysedUnit &Unit : Original.Units) {
    if (Unit.Analysis.Basis == 0)
      return "";
    Key(Unit.Analysis.Basis, Unit.IsReported);
    for (const FileRead &Read : Unit.Analysis.Files)
      for (StringRef Folder = sys::path::parent_path(Read.Path.str());
           !Folder.empty() && Folders.insert(Folder).second;)
        Folder = sys::path::parent_path(Folder);
  }
  for (const StringRef Folder : Folders)
    for (const StringRef Name :
         {StringRef(SettingsFileName), StringRef(".clang-format"),
          StringRef("_clang-format")})
      Key(readFile((Folder + "/" + Name).str()));
  // These are read anew, and may have changed since they were parsed.
  std::set<Symbol> Edited;
  for (const Diagnostic &Item : Found)
    for (const Edit &Change :
         Item.Remedy ? ArrayRef(Item.Remedy->Edits) : ArrayRef<Edit>())
      Edited.insert(Change.File);
  for (const Symbol File :
       llvm::concat<const Symbol>(Edited, Original.HeadersRead))
    Key(readFile(File.str()));
  return "fixes " + Original.Root + Key.finish("");
}

Expected<FixedProject> FixRounds::preview(const AnalysedProject &Original) {
  SourceTexts Texts;
  auto Found = Original.findings(Finder, Texts);
  if (!Found)
    return Found.takeError();
  const std::string Key = keyOf(Original, *Found);
  const Cache Store(Key.empty() ? "" : Original.CacheFolder, Original.Root);
  if (auto Known = unarchive<RememberedFixes>(Store.read(Key).value_or(""), ""))
    return FixedProject{.Files = std::move(Known->Files),
                        .Before = std::move(Known->Before)};
  const unsigned Failures = Unrepeatable;
  Expected<FixedProject> Result = run(Original, {});
  if (Result && Unrepeatable == Failures)
    Store.write(Key,
                archive(RememberedFixes{Result->Files, Result->Before}, ""));
  return Result;
}

} // namespace cudatidy
