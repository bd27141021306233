#include "tool/config/HeaderLocator.h"
#include "fixits/text/CheckHeader.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace cudatidy {

static constexpr StringLiteral UsualName = "cuda_check.h";
/// For a project that has a cuda_check.h of its own.
static constexpr StringLiteral SpareStem = "cuda_tidy_check";
/// Keeps the search for an existing copy quick in a huge tree.
static constexpr size_t MaxFoldersSearched = 2000;

static bool holdsAny(StringRef Folder, ArrayRef<StringRef> Names) {
  return any_of(
      Names, [&](StringRef Name) { return fs::exists(Folder + "/" + Name); });
}

static bool isProjectTop(StringRef Folder) {
  return holdsAny(Folder, {SettingsFileName, ".git", ".hg", ".svn"});
}

StringRef projectFolder(StringRef Folder) {
  StringRef Outermost;
  bool IsSettled = false;
  // What lies in a build tree is generated or fetched: a project of its own.
  for (; !Folder.empty() && !isBuildTree(Folder);
       Folder = path::parent_path(Folder)) {
    if (isProjectTop(Folder))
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

namespace {

/// What a search of a project's folders found, outermost first.
struct Contents {
  /// Files that have one of the header's names.
  std::vector<std::string> Namesakes;
  std::vector<std::string> Sources;
};

} // namespace

static Contents search(StringRef Project) {
  Contents Found;
  std::vector<std::string> Folders = {Project.str()};
  for (size_t Next = 0; Next < std::min(Folders.size(), MaxFoldersSearched);
       ++Next) {
    if (Next != 0 && isBuildTree(Folders[Next]))
      continue;
    std::map<std::string, fs::file_type> Entries;
    std::error_code Failure;
    for (fs::directory_iterator Entry(Folders[Next], Failure, false), End;
         Entry != End && !Failure; Entry.increment(Failure))
      Entries[Entry->path()] = Entry->type();
    for (const auto &[Path, Type] : Entries) {
      const StringRef Name = path::filename(Path);
      if (Name == UsualName || Name.starts_with(SpareStem))
        Found.Namesakes.push_back(Path);
      else if (Type == fs::file_type::directory_file && !Name.starts_with("."))
        Folders.push_back(Path);
      else if (languageOfSource(Name))
        Found.Sources.push_back(Path);
    }
  }
  return Found;
}

static std::string freePathIn(StringRef Folder, bool MayHaveUsualName) {
  std::string Path = MayHaveUsualName ? (Folder + "/" + UsualName).str()
                                      : (Folder + "/" + SpareStem + ".h").str();
  for (unsigned Number = 2; isTaken(Path) && !isOurCopy(Path); ++Number)
    Path = (Folder + "/" + SpareStem + Twine(Number) + ".h").str();
  return Path;
}

/// Neither excluded nor part of a project within Project.
bool HeaderLocator::belongsTo(StringRef Project, StringRef File) {
  for (StringRef Folder = path::parent_path(File); isBelow(Folder, Project);
       Folder = path::parent_path(Folder))
    if (isProjectTop(Folder))
      return false;
  return !Finder.isKnownExcluded(File) && !Finder.foreignPlaceOf(File);
}

std::string HeaderLocator::choosePath(StringRef Project) {
  const Contents Found = search(Project);
  for (const std::string &Path : Found.Namesakes)
    if (isOurCopy(Path) && belongsTo(Project, Path))
      return Path;

  StringRef Folder;
  for (const std::string &Source : Found.Sources)
    if (!isBelow(Source, Folder) && belongsTo(Project, Source))
      Folder = Folder.empty() ? path::parent_path(Source)
                              : commonFolder(Folder, Source);
  if (Folder.empty())
    Folder = Project;

  // A second cuda_check.h could be found by includes meant for the user's.
  return freePathIn(Folder, !IsNameTaken && all_of(Found.Namesakes, isOurCopy));
}

Expected<std::string> HeaderLocator::pathFor(StringRef File) {
  Expected<const Settings &> Configured = Finder.settingsFor(File);
  if (!Configured)
    return Configured.takeError();
  if (const std::string &Path = Configured->Header; !Path.empty()) {
    if (isTaken(Path) && !isOurCopy(Path))
      return createStringError(
          Configured->Path + ": Header names '" + Path +
          "', which is not cuda-tidy's header; give a path that is free, and "
          "name the project's own checkers under Checkers");
    return Path;
  }

  const StringRef Folder = path::parent_path(File);
  StringRef Project = projectFolder(Folder);
  if (Project.empty())
    Project = commonFolder(Sources);
  if (!path::has_relative_path(Project))
    Project = Folder;
  std::string &Chosen = PathByProject[Project];
  if (Chosen.empty())
    Chosen = choosePath(Project);
  return Chosen;
}

/// For a header that may be installed without the rest of the project: the
/// folder `include` above it, or else the outermost that has no sources, and
/// the library's own folder below that.
std::pair<StringRef, StringRef> HeaderLocator::publicFoldersOf(StringRef File) {
  if (!isHeader(File))
    return {};
  const StringRef Project = projectFolder(path::parent_path(File));
  std::pair<StringRef, StringRef> Found;
  StringRef Child;
  for (StringRef Folder = path::parent_path(File); isBelow(Folder, Project);
       Child = std::exchange(Folder, path::parent_path(Folder))) {
    const bool IsInclude = path::filename(Folder) == "include";
    if (IsInclude || none_of(Sources, [&](StringRef Source) {
          return isBelow(Source, Folder);
        }))
      Found = {Folder, Child.empty() ? Folder : Child};
    if (IsInclude)
      return Found;
  }
  // Beside sources, or below them, such a folder is theirs.
  const StringRef Above = path::parent_path(Found.first);
  return Above == Project &&
                 none_of(Sources,
                         [&](StringRef Source) {
                           return path::parent_path(Source) == Above;
                         })
             ? Found
             : std::pair<StringRef, StringRef>();
}

Expected<HeaderPlace> HeaderLocator::locate(StringRef File) {
  HeaderPlace &Place = PlaceByFile[File];
  if (!Place.Path.empty())
    return Place;
  if (Error Failure = pathFor(File).moveInto(Place.Path))
    return Failure;
  if (const auto [Public, Own] = publicFoldersOf(File); !Public.empty()) {
    Place.MustBeBelow = Public;
    if (!isBelow(Place.Path, Public))
      Place.Path = freePathIn(Own, path::filename(Place.Path) == UsualName);
  }

  return Place;
}

bool isUsersCheckHeader(StringRef Path) {
  return path::filename(Path) == UsualName && fs::exists(Path) &&
         !isOurCopy(Path);
}

} // namespace cudatidy
