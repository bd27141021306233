#include "tool/config/HeaderLocator.h"
#include "fixits/CheckHeader.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace cudatidy {

static constexpr StringLiteral UsualName = "cuda_check.h";
/// For a project that has a cuda_check.h of its own.
static constexpr StringLiteral SpareName = "cuda_tidy_check.h";
/// Keeps the search for an existing copy quick in a huge tree.
static constexpr size_t MaxFoldersSearched = 2000;

static bool holdsAny(StringRef Folder, ArrayRef<StringRef> Names) {
  return any_of(
      Names, [&](StringRef Name) { return fs::exists(Folder + "/" + Name); });
}

static bool isBuildTree(StringRef Folder) {
  return holdsAny(Folder, {"CMakeCache.txt"}) &&
         !holdsAny(Folder, {"CMakeLists.txt"});
}

StringRef projectFolder(StringRef Folder) {
  StringRef Outermost;
  bool IsSettled = false;
  // What lies in a build tree is generated or fetched: a project of its own.
  for (; !Folder.empty() && !isBuildTree(Folder);
       Folder = path::parent_path(Folder)) {
    if (holdsAny(Folder, {SettingsFileName, ".git", ".hg", ".svn"}))
      return Folder;
    if (IsSettled)
      continue;
    IsSettled = holdsAny(
        Folder, {"compile_commands.json", "build/compile_commands.json"});
    if (IsSettled ||
        holdsAny(Folder, {"CMakeLists.txt", "Makefile", "meson.build"}))
      Outermost = Folder;
  }
  return Outermost;
}

static bool isOurCopy(StringRef Path) {
  const auto Buffer = MemoryBuffer::getFile(Path);
  return Buffer && isCheckHeader((*Buffer)->getBuffer());
}

static bool isTaken(StringRef Path) {
  return fs::exists(Path) || fs::is_symlink_file(Path);
}

/// Every file below Project that has one of the header's names, outermost
/// first.
static std::vector<std::string> findNamesakes(StringRef Project) {
  std::vector<std::string> Found;
  std::vector<std::string> Folders = {Project.str()};
  for (size_t Next = 0; Next < std::min(Folders.size(), MaxFoldersSearched);
       ++Next) {
    const std::string Folder = Folders[Next];
    if (Next != 0 && isBuildTree(Folder))
      continue;
    const auto OldFolders = std::ssize(Folders);
    const auto OldFound = std::ssize(Found);
    std::error_code Failure;
    for (fs::directory_iterator Entry(Folder, Failure, false), End;
         Entry != End && !Failure; Entry.increment(Failure)) {
      const StringRef Name = path::filename(Entry->path());
      if (Name == UsualName || Name == SpareName)
        Found.push_back(Entry->path());
      else if (Entry->type() == fs::file_type::directory_file &&
               !Name.starts_with("."))
        Folders.push_back(Entry->path());
    }
    std::sort(Folders.begin() + OldFolders, Folders.end());
    std::sort(Found.begin() + OldFound, Found.end());
  }
  return Found;
}

std::string HeaderLocator::choosePath(StringRef Project) {
  auto IsInProject = [&](StringRef File) {
    if (!isBelow(File, Project))
      return false;
    for (StringRef Folder = path::parent_path(File); Folder != Project;
         Folder = path::parent_path(Folder))
      if (isBuildTree(Folder) || holdsAny(Folder, {SettingsFileName, ".git"}))
        return false;
    return !expectedToOptional(Finder.isExcluded(File)).value_or(false);
  };

  const std::vector<std::string> Namesakes = findNamesakes(Project);
  for (const std::string &Path : Namesakes)
    if (isOurCopy(Path) && IsInProject(Path))
      return Path;

  std::vector<std::string> Own;
  copy_if(Sources, std::back_inserter(Own), IsInProject);
  const StringRef Folder = Own.empty() ? Project : commonFolder(Own);
  // A second cuda_check.h could be found by includes meant for the user's.
  std::string Path =
      (Folder + "/" + (all_of(Namesakes, isOurCopy) ? UsualName : SpareName))
          .str();
  for (unsigned Number = 2; isTaken(Path) && !isOurCopy(Path); ++Number)
    Path = (Folder + "/cuda_tidy_check" + Twine(Number) + ".h").str();
  return Path;
}

Error HeaderLocator::locate(StringRef File, DiagnoseOptions &Options) {
  Expected<const Settings &> Configured = Finder.settingsFor(File);
  if (!Configured)
    return Configured.takeError();
  if (const StringRef Path = Configured->Header; !Path.empty()) {
    Options.HeaderPath = Path;
    Options.HeaderExists = isTaken(Path);
    if (Options.HeaderExists && !isOurCopy(Path))
      return createStringError(
          Configured->Path + ": Header names '" + Path +
          "', which is not cuda-tidy's header; give a path that is free, and "
          "name the project's own checkers under Checkers");
    return Error::success();
  }

  const StringRef Folder = path::parent_path(File);
  std::string &Path = PathByFolder[Folder];
  if (Path.empty()) {
    StringRef Project = projectFolder(Folder);
    if (Project.empty())
      Project = commonFolder(Sources);
    if (!path::has_relative_path(Project))
      Project = Folder;
    std::string &Chosen = PathByProject[Project];
    if (Chosen.empty())
      Chosen = choosePath(Project);
    Path = Chosen;
  }
  Options.HeaderPath = Path;
  Options.HeaderExists = fs::exists(Path);
  return Error::success();
}

} // namespace cudatidy
