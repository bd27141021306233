#include "tool/support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using llvm::StringRef;

namespace path = llvm::sys::path;

namespace cudatidy {

StringRef currentFolder() {
  static const std::string Here = resolvePath(".");
  return Here;
}

bool isWithin(StringRef Path, StringRef Folder) {
  return Path.consume_front(Folder.rtrim('/')) &&
         (Path.empty() || Path.front() == '/');
}

bool isBelow(StringRef Path, StringRef Folder) {
  return !Folder.empty() && Path != Folder && isWithin(Path, Folder);
}

StringRef relativeTo(StringRef Folder, StringRef Path) {
  return isBelow(Path, Folder) ? Path.drop_front(Folder.rtrim('/').size() + 1)
                               : Path;
}

StringRef commonFolder(StringRef A, StringRef B) {
  while (!isWithin(B, A))
    A = path::parent_path(A);
  return A;
}

StringRef commonFolder(llvm::ArrayRef<std::string> Files) {
  StringRef Folder = Files.empty() ? "" : path::parent_path(Files.front());
  for (const StringRef File : Files)
    Folder = commonFolder(Folder, File);
  return Folder;
}

std::vector<std::string> entriesOf(const llvm::Twine &Folder) {
  std::vector<std::string> Entries;
  std::error_code Code;
  for (llvm::sys::fs::directory_iterator Entry(Folder, Code), End;
       !Code && Entry != End; Entry.increment(Code))
    Entries.push_back(Entry->path());
  llvm::sort(Entries);
  return Entries;
}

std::optional<Language> languageOfSource(StringRef Path) {
  return llvm::StringSwitch<std::optional<Language>>(path::extension(Path))
      .Case(".cu", Language::Cuda)
      .Cases({".cpp", ".cc", ".cxx", ".c++", ".C"}, Language::Cxx)
      .Case(".c", Language::C)
      .Default(std::nullopt);
}

bool isHeader(StringRef Path) {
  static constexpr StringRef Extensions[] = {
      ".cuh", ".h", ".hpp", ".hh", ".hxx", ".inl", ".ipp", ".tpp", ".inc"};
  return llvm::is_contained(Extensions, path::extension(Path));
}

} // namespace cudatidy
