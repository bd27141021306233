#include "tool/project/Selection.h"
#include "tool/project/CudaCalls.h"
#include "tool/project/Tree.h"
#include "tool/support/Paths.h"
#include "llvm/Support/FileSystem.h"

#include "llvm/Support/Path.h"

using llvm::StringRef;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace cudatidy {

bool Selection::chooseWithin(StringRef Path) {
  bool Any = false;
  for (auto Next = llvm::partition_point(
           Known, [&](const Unit &Source) { return Source.File < Path; });
       Next != Known.end() && StringRef(Next->File).starts_with(Path); ++Next)
    if (isWithin(Next->File, Path))
      Any = Chosen[Next - Known.begin()] = true;
  return Any;
}

/// A unity build lists only the files that include its sources.
bool Selection::isIncluded(StringRef Source) {
  if (!IncludedSources) {
    IncludedSources.emplace();
    for (const Unit &Each : Known)
      for (const Include &Wanted : Includes.includesOf(Each.OpenedAs))
        if (languageOfSource(Wanted.Name))
          IncludedSources->insert(resolvePath(
              IncludePath(Each.Arguments)
                  .find(Wanted, Each.OpenedAs,
                        [](StringRef Path) { return fs::exists(Path); })
                  .Path));
  }
  return IncludedSources->contains(Source);
}

/// A build leaves out the sources for other platforms and back ends.
static bool mayUseCuda(StringRef Source) {
  return languageOfSource(Source) == Language::Cuda ||
         !findCudaCalls(sourceText(Source)).empty();
}

/// With no build to go by, a source that another includes is a part of that.
llvm::StringSet<> Selection::findParts(llvm::ArrayRef<std::string> Files) {
  llvm::StringSet<> Parts;
  for (const std::string &File : Files) {
    if (!languageOfSource(File))
      continue;
    for (const Include &Wanted : Includes.includesOf(File))
      if (const std::string Part =
              resolvePath(Wanted.Name, path::parent_path(File));
          languageOfSource(Part) && fs::exists(Part) &&
          !Parts.contains(resolvePath(File)) && Parts.insert(Part).second)
        PartsOf[File].push_back(Part);
  }
  return Parts;
}

void Selection::addFolder(StringRef Folder) {
  bool HasSources = chooseWithin(Folder);
  const bool IsBuilt = HasSources;
  const std::vector<std::string> Files = codeBelow(Folder);
  const llvm::StringSet<> Parts =
      Known.empty() ? findParts(Files) : llvm::StringSet<>();
  for (const std::string &File : Files) {
    if (!languageOfSource(File))
      continue;
    HasSources = true;
    const std::string Resolved = resolvePath(File);
    if (chooseWithin(Resolved) || Avoided.contains(Resolved) ||
        Parts.contains(Resolved))
      continue;
    if (isIncluded(Resolved))
      Headers.push_back(File);
    else if (!IsBuilt || mayUseCuda(File))
      Unlisted.push_back(File);
  }
  // Headers are otherwise analysed with the sources that include them.
  if (!HasSources)
    llvm::append_range(Headers, Files);
}

void Selection::add(StringRef Path) {
  const std::string Resolved = resolvePath(Path);
  if (fs::is_directory(Resolved))
    addFolder(Resolved);
  else if (!chooseWithin(Resolved))
    (isHeader(Path) || isIncluded(Resolved) ? Headers : Unlisted)
        .push_back(Path.str());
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
  return !Includes.follow(Source.OpenedAs, IncludePath(Source.Arguments),
                          [&](const Include &, StringRef Found) {
                            return Found.empty() ||
                                   resolvePath(Found) != Header;
                          });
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
  if (!TakesUnlisted)
    Unlisted.clear();
  for (const std::string &Path : Unlisted) {
    llvm::Expected<Unit> Source = Improvise(Path, closestTo(Path));
    if (!Source)
      return Source.takeError();
    Source->MustReach = PartsOf.lookup(Path);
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
