#include "tool/project/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using llvm::StringRef;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace cudatidy {

static llvm::SmallString<256> absolute(const llvm::Twine &Path,
                                       StringRef Folder) {
  llvm::SmallString<256> Result;
  Path.toVector(Result);
  if (!Folder.empty())
    path::make_absolute(Folder, Result);
  std::ignore = fs::make_absolute(Result);
  path::remove_dots(Result);
  return Result;
}

std::string resolvePath(const llvm::Twine &Path, StringRef Folder) {
  const llvm::SmallString<256> Absolute = absolute(Path, Folder);
  llvm::SmallString<256> Real;
  return fs::real_path(Absolute, Real) ? resolveFolderOf(Absolute)
                                       : std::string(Real);
}

std::string resolveFolderOf(const llvm::Twine &Path, StringRef Folder) {
  const llvm::SmallString<256> Absolute = absolute(Path, Folder);
  if (!path::has_parent_path(Absolute))
    return std::string(Absolute);
  llvm::SmallString<256> Result(resolvePath(path::parent_path(Absolute)));
  path::append(Result, path::filename(Absolute));
  path::remove_dots(Result, /*remove_dot_dot=*/true);
  return std::string(Result);
}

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
