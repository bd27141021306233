#include "tool/project/Selection.h"
#include "tool/support/Paths.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using llvm::StringRef;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace cudatidy {

/// Hidden folders and build folders hold nothing that the user wrote.
static bool isSkipped(StringRef Folder) {
  const StringRef Name = path::filename(Folder);
  return Name.starts_with(".") || Name == "CMakeFiles" ||
         (fs::exists(Folder + "/CMakeCache.txt") &&
          !fs::exists(Folder + "/CMakeLists.txt"));
}

static std::vector<std::string> filesBelow(StringRef Folder) {
  std::vector<std::string> Files;
  std::error_code Code;
  for (fs::recursive_directory_iterator
           Entry(Folder, Code, /*follow_symlinks=*/false),
       End;
       Entry != End; Entry.increment(Code)) {
    if (!fs::is_directory(Entry->path())) {
      if (!path::filename(Entry->path()).starts_with("."))
        Files.push_back(Entry->path());
    } else if (isSkipped(Entry->path())) {
      Entry.no_push();
    }
  }
  return Files;
}

bool Selection::chooseWithin(StringRef Path) {
  bool Any = false;
  for (auto Next = llvm::partition_point(
           Known, [&](const Unit &Source) { return Source.File < Path; });
       Next != Known.end() && StringRef(Next->File).starts_with(Path); ++Next)
    if (isWithin(Next->File, Path))
      Any = Chosen[Next - Known.begin()] = true;
  return Any;
}

void Selection::addFolder(StringRef Folder) {
  const std::vector<std::string> Files = filesBelow(Folder);
  const size_t Before = Unlisted.size();
  for (const std::string &File : Files)
    if (languageOfSource(File) && !chooseWithin(resolvePath(File)))
      Unlisted.push_back(File);
  // Headers are otherwise analysed with the sources that include them.
  if (Unlisted.size() == Before)
    llvm::copy_if(Files, std::back_inserter(Headers), isHeader);
}

void Selection::add(StringRef Path) {
  const std::string Resolved = resolvePath(Path);
  if (chooseWithin(Resolved))
    return;
  if (fs::is_directory(Resolved))
    addFolder(Resolved);
  else
    (isHeader(Path) ? Headers : Unlisted).push_back(Path.str());
}

const Unit *Selection::closestTo(StringRef Path) const {
  const auto Likeness = [&](const Unit &Source) {
    return std::tuple(languageOfSource(Source.File) ==
                          languageOfSource(Path).value_or(Language::Cuda),
                      commonFolder(Source.File, Path).size(),
                      path::stem(Source.File) == path::stem(Path));
  };
  const Unit *Closest = nullptr;
  for (const Unit &Source : Known)
    if (Source.Problem.empty() &&
        (!Closest || Likeness(Source) > Likeness(*Closest)))
      Closest = &Source;
  return Closest;
}

bool Selection::includes(const Unit &Source, StringRef Header) {
  const IncludePath Search(Source.Arguments);
  llvm::StringSet<> Seen;
  for (std::vector<std::string> Pending = {Source.OpenedAs};
       !Pending.empty();) {
    const std::string File = std::move(Pending.back());
    Pending.pop_back();
    const auto [Entry, IsNew] = IncludesByFile.try_emplace(File);
    if (IsNew)
      if (const auto Text = llvm::MemoryBuffer::getFile(File))
        Entry->second = allIncludes((*Text)->getBuffer());
    for (const Include &Wanted : Entry->second) {
      const std::string Found =
          Search
              .find(Wanted, File,
                    [](StringRef Path) { return fs::is_regular_file(Path); })
              .Path;
      if (Found.empty() || !Seen.insert(Found).second)
        continue;
      if (resolvePath(Found) == Header)
        return true;
      Pending.push_back(Found);
    }
  }
  return false;
}

/// A header may lean on what its includers bring, and only they instantiate its
/// templates, so it is best analysed as part of one.
bool Selection::reachThroughIncluder(const std::string &Header) {
  // A unit that is analysed anyway costs nothing more. Otherwise CUDA sees the
  // most of a header, and a near unit is the likeliest includer.
  const auto Promise = [&](size_t Index) {
    const Unit &Source = Known[Index];
    return std::tuple(Chosen[Index] && Source.OnlyFor.empty(),
                      languageOfSource(Source.File) == Language::Cuda,
                      path::stem(Source.File) == path::stem(Header),
                      commonFolder(Source.File, Header).size());
  };
  auto Order = llvm::to_vector(llvm::seq(Known.size()));
  llvm::sort(Order, [&](size_t A, size_t B) {
    return std::pair(Promise(A), B) > std::pair(Promise(B), A);
  });
  for (const size_t Index : Order) {
    Unit &Source = Known[Index];
    if (!Source.Problem.empty() || !includes(Source, Header))
      continue;
    if (!Chosen[Index] || !Source.OnlyFor.empty())
      Source.OnlyFor.push_back(Header);
    Source.MustReach.push_back(Header);
    Chosen[Index] = true;
    return true;
  }
  return false;
}

static void sortAndUnique(std::vector<std::string> &Paths) {
  llvm::sort(Paths);
  Paths.erase(llvm::unique(Paths), Paths.end());
}

llvm::Error Selection::finish(Improviser Improvise, Project &Result) {
  sortAndUnique(Headers);
  for (const std::string &Header : Headers)
    if (!reachThroughIncluder(resolvePath(Header)))
      Unlisted.push_back(Header);

  sortAndUnique(Unlisted);
  for (const std::string &Path : Unlisted) {
    llvm::Expected<Unit> Source = Improvise(Path, closestTo(Path));
    if (!Source)
      return Source.takeError();
    Result.Units.push_back(std::move(*Source));
  }
  for (const auto &[Source, IsChosen] : llvm::zip(Known, Chosen))
    (IsChosen ? Result.Units : Result.LeftOut).push_back(std::move(Source));
  llvm::sort(Result.Units, [](const Unit &A, const Unit &B) {
    return std::tie(A.File, A.Arguments) < std::tie(B.File, B.Arguments);
  });
  return llvm::Error::success();
}

} // namespace cudatidy
