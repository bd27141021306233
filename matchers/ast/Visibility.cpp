#include "matchers/ast/Visibility.h"
#include "matchers/ast/ParsedUnit.h"
#include "matchers/base/Walk.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace cudatidy {

FileID Visibility::resolve(FileID Includer, StringRef Operand) {
  const StringRef Name =
      Operand.substr(1).take_until([](char C) { return C == '"' || C == '>'; });
  llvm::SmallVector<StringRef, 16> Folders;
  if (const OptionalFileEntryRef Entry =
          U.Sources.getFileEntryRefForID(Includer);
      Entry && Operand.starts_with("\""))
    Folders.push_back(Entry->getDir().getName());
  for (const DirectoryLookup &Folder :
       U.PP.getHeaderSearchInfo().search_dir_range())
    Folders.push_back(Folder.getName());
  for (const StringRef Folder : Folders)
    if (const OptionalFileEntryRef Found =
            U.Sources.getFileManager().getOptionalFileRef(
                (Folder + "/" + Name).str())) {
      // The search is linear in the unit's files and macro expansions.
      const auto [Known, IsNew] = Ids.try_emplace(&Found->getFileEntry());
      if (IsNew)
        Known->second = U.idOf(*Found);
      return Known->second;
    }
  return {};
}

const llvm::DenseSet<const FileEntry *> &
Visibility::filesOf(FileID Includer, const Outline::Directive &Include) {
  const auto [Entry, IsNew] = Closures.try_emplace(&Include);
  const FileID First = IsNew ? resolve(Includer, Include.Operand) : FileID();
  if (First.isValid())
    walk<FileID>(First, [&, &Files = Entry->second](FileID File, auto &Way) {
      Files.insert(U.Sources.getFileEntryForID(File));
      if (U.Owners.isOpaque(U.Sources.getLocForStartOfFile(File)))
        return;
      for (const Outline::Directive &Nested : U.outlineOf(File).Directives)
        if (const FileID Next = Nested.Kind == "include"
                                    ? resolve(File, Nested.Operand)
                                    : FileID();
            Next.isValid())
          Way.follow(Next);
    });
  return Entry->second;
}

bool Visibility::isVisible(SourceLocation Declared, SourceLocation Place) {
  Declared = U.Sources.getExpansionLoc(Declared);
  if (!U.Sources.isBeforeInTranslationUnit(Declared, Place))
    return false;
  const auto [File, Offset] = U.Sources.getDecomposedLoc(Place);
  const FileID Home = U.Sources.getFileID(Declared);
  if (File == U.Sources.getMainFileID() || File == Home ||
      U.Owners.isOpaque(Declared))
    return true;
  return llvm::any_of(U.outlineOf(File).directivesIn(0, Offset),
                      [&](const Outline::Directive &Include) {
                        return Include.Kind == "include" &&
                               Offset < Include.Until &&
                               filesOf(File, Include)
                                   .contains(U.Sources.getFileEntryForID(Home));
                      });
}

} // namespace cudatidy
