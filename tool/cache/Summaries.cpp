#include "tool/cache/Summaries.h"
#include "matchers/base/Archive.h"
#include "tool/cache/Cache.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using llvm::StringRef;
namespace path = llvm::sys::path;

namespace cudatidy {
namespace {

struct UnitList {
  std::vector<ListedUnit> Units;
  /// The build files and the settings, from which the keys were made.
  std::vector<Observation> Evidence;

  void fields(auto &Visit) { Visit(Units, Evidence); }
};

} // namespace

std::string defaultCacheFolder() {
  if (const auto Chosen = llvm::sys::Process::GetEnv("CUDA_TIDY_CACHE_DIR"))
    return *Chosen;
  llvm::SmallString<128> Folder;
  if (path::cache_directory(Folder))
    path::append(Folder, "cuda-tidy");
  return std::string(Folder);
}

static std::string listKey(StringRef Root) { return "units of " + Root.str(); }

void saveUnitList(const Cache &Store, const std::set<std::string> &BuildFiles,
                  std::vector<ListedUnit> Units) {
  const Overlay None;
  FileView View(None);
  UnitList List{std::move(Units)};
  const auto RestOn = [&](StringRef Path) {
    List.Evidence.push_back(
        View.observe(Observation::Question::Contents, Symbol(Path)));
  };
  llvm::for_each(BuildFiles, RestOn);
  llvm::StringSet<> Folders;
  for (const ListedUnit &Listed : List.Units)
    for (StringRef Folder = path::parent_path(Listed.File.str());
         !Folder.empty() && Folders.insert(Folder).second;
         Folder = path::parent_path(Folder))
      RestOn((Folder + "/.cuda-tidy").str());
  const std::string Key = listKey(Store.root());
  if (const std::string Bytes = archive(List, Store.root());
      Store.read(Key) != Bytes)
    Store.write(Key, Bytes);
}

static OtherUnits loadFresh(const Cache &Store, const UnitList &List,
                            llvm::ArrayRef<std::string> Files, FileView &View) {
  const llvm::StringSet<> Own(llvm::from_range, Files);
  OtherUnits Others{.WholeProject = true};
  for (const ListedUnit &Listed : List.Units) {
    if (Own.contains(Listed.File.str()))
      continue;
    const std::optional<Outcome> Found =
        Store.find(Listed.CommandKey, Listed.File.str(), View);
    if (Found && Found->Result)
      Others.Results.push_back(Found->Result);
    else
      Others.WholeProject = false;
  }
  return Others;
}

OtherUnits loadOtherUnits(StringRef CacheFolder,
                          llvm::ArrayRef<std::string> Files,
                          const Overlay &Unsaved) {
  if (Files.empty())
    return {};
  FileView View(Unsaved);
  for (StringRef Root = path::parent_path(Files.front()); !Root.empty();
       Root = path::parent_path(Root)) {
    const Cache Store(CacheFolder, Root);
    const std::optional<std::string> Bytes = Store.read(listKey(Root));
    const std::optional<UnitList> List =
        Bytes ? unarchive<UnitList>(*Bytes, Root) : std::nullopt;
    if (List && View.confirms(List->Evidence))
      return loadFresh(Store, *List, Files, View);
  }
  return {};
}

} // namespace cudatidy
