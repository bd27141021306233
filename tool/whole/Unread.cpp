#include "tool/whole/Unread.h"
#include "tool/project/Tree.h"
#include "tool/support/Paths.h"

using namespace llvm;

namespace cudatidy {

std::vector<std::pair<const AnalysedUnit *, const SkippedCall *>>
findUnreadCalls(ArrayRef<AnalysedUnit> Units, SettingsFinder &Finder) {
  struct Skips {
    const AnalysedUnit *Owner = nullptr;
    const SkippedCall *Call = nullptr;
    unsigned Count = 0;
    const AnalysedUnit *LastCounted = nullptr;
  };
  std::map<Symbol, std::map<unsigned, Skips>> ByFile;
  const auto Promise = [](const SkippedCall &Call) {
    return std::pair(Call.IsDeviceSide, !Call.Flags.empty());
  };
  for (const AnalysedUnit &Unit : Units)
    for (const SkippedCall &Call : Unit.Analysis.Skipped) {
      Skips &Known = ByFile[Call.Loc.File][Call.Loc.Offset];
      // An incomplete file is reported as such.
      if (Call.IsDamaged && !Unit.isForBranches())
        continue;
      Known.Count += std::exchange(Known.LastCounted, &Unit) != &Unit;
      const std::vector<std::string> &Named = Unit.source().OnlyFor;
      if (Unit.IsReported && !Unit.isForBranches() &&
          (Named.empty() || is_contained(Named, Call.Loc.File.str())) &&
          (!Known.Call || Promise(Call) > Promise(*Known.Call)))
        std::tie(Known.Owner, Known.Call) = std::pair(&Unit, &Call);
    }

  DenseMap<const void *, unsigned> Readers;
  for (const AnalysedUnit &Unit :
       ByFile.empty() ? ArrayRef<AnalysedUnit>() : Units)
    for (const FileRead &Read : Unit.Analysis.Files)
      ++Readers[Read.Path.identity()];
  std::vector<std::pair<const AnalysedUnit *, const SkippedCall *>> Unread;
  for (const auto &[File, Calls] : ByFile)
    if (!Finder.isKnownExcluded(File.str()))
      for (const Skips &Each : make_second_range(Calls))
        if (Each.Call && Each.Count >= Readers.lookup(File.identity()))
          Unread.emplace_back(Each.Owner, Each.Call);
  return Unread;
}

/// A source that another includes has been read.
static std::vector<std::string> findUnlisted(const AnalysedProject &Known) {
  if (!Known.Build.HasDatabase || !Known.Named.empty())
    return {};
  std::vector<std::string> Files = codeBelow(Known.Build.Folder.str());
  erase_if(Files, [&](const std::string &File) {
    return languageOfSource(File) != Language::Cuda ||
           binary_search(Known.AllSources, File);
  });
  DenseSet<const void *> Read;
  for (const AnalysedUnit &Unit :
       Files.empty() ? ArrayRef<AnalysedUnit>() : ArrayRef(Known.Units))
    for (const FileRead &Each : Unit.Analysis.Files)
      Read.insert(Each.Path.identity());
  for (const OtherSource &Other : Known.Build.OtherLanguages)
    Read.insert(Other.File.identity());
  erase_if(Files, [&](const std::string &File) {
    return Read.contains(Symbol(resolvePath(File)).identity());
  });
  return Files;
}

std::vector<UnreadCode> findUnreadCode(const AnalysedProject &Known,
                                       SettingsFinder &Finder) {
  std::vector<UnreadCode> Found;
  for (const std::string &File : findUnlisted(Known))
    Found.push_back({UnreadCode::Unlisted, Symbol(File)});
  for (const OtherSource &Other : Known.Build.OtherLanguages)
    if (!binary_search(Known.AllSources, Other.File.str()))
      Found.push_back(
          {UnreadCode::OtherLanguage, Other.File, 1, Other.Language});

  std::map<std::pair<Symbol, Symbol>, size_t> Groups;
  for (const auto &[Owner, Call] : findUnreadCalls(Known.Units, Finder)) {
    const auto [Group, IsNew] =
        Groups.try_emplace({Call->Loc.File, Call->Condition}, Found.size());
    if (IsNew)
      Found.push_back({UnreadCode::Inactive, Call->Loc.File, Call->Loc.Line,
                       Call->Condition.str().str()});
    ++(Call->IsLaunch ? Found[Group->second].Launches
                      : Found[Group->second].Calls);
  }
  Finder.askGit(to_vector(map_range(
      Found, [](const UnreadCode &Each) { return Each.File.str(); })));
  erase_if(Found, [&](const UnreadCode &Each) {
    return Finder.isKnownExcluded(Each.File.str());
  });
  return Found;
}

} // namespace cudatidy
