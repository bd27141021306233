#include "tool/cli/Commands.h"
#include "tool/cli/Publish.h"
#include "tool/cli/ShardFile.h"
#include "tool/support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include <deque>

using namespace llvm;

namespace cudatidy {

/// The nearest folder upward that holds the shards' sources, or else the one
/// where they were made.
static Expected<std::string> findCheckout(StringRef ShardPath) {
  // With this root, a path in the repository is relative.
  Expected<Shard> Part = readShard(ShardPath, ".");
  if (!Part)
    return Part.takeError();
  auto SourcesIn = [&](StringRef Folder) {
    return count_if(Part->AllSources, [&](Symbol File) {
      return sys::path::is_relative(File.str()) &&
             sys::fs::exists(Folder + "/" + File.str());
    });
  };
  SmallVector<StringRef> Folders;
  for (StringRef Folder = currentFolder(); !Folder.empty();
       Folder = sys::path::parent_path(Folder))
    Folders.push_back(Folder);
  Folders.push_back(Part->Root);
  return max_element(Folders,
                     [&](StringRef A, StringRef B) {
                       return SourcesIn(A) < SourcesIn(B);
                     })
      ->str();
}

static Expected<std::vector<Shard>> readShards(ArrayRef<std::string> Paths,
                                               StringRef Root) {
  std::vector<Shard> Parts;
  std::map<unsigned, StringRef> PathByIndex;
  for (const StringRef Path : Paths) {
    if (Error Failure = readShard(Path, Root).moveInto(Parts.emplace_back()))
      return Failure;
    const Shard &Part = Parts.back();
    if (Part.Run != Parts[0].Run || Part.Id.Count != Parts[0].Id.Count)
      return createStringError(
          formatv("'{0}' and '{1}' come from different runs: their files, "
                  "settings or number of shards differ",
                  Paths.front(), Path));
    if (const auto [First, IsNew] =
            PathByIndex.try_emplace(Part.Id.Index, Path);
        !IsNew)
      return createStringError(formatv("'{0}' and '{1}' are both shard {2}/{3}",
                                       First->second, Path, Part.Id.Index,
                                       Part.Id.Count));
  }
  const unsigned Count = Parts[0].Id.Count;
  for (unsigned Index = 1; Index <= Count; ++Index)
    if (!PathByIndex.contains(Index))
      return createStringError(formatv("shard {0}/{1} is missing; {2} of {1} "
                                       "were given",
                                       Index, Count, Parts.size()));
  return Parts;
}

static std::vector<std::string> toStrings(ArrayRef<Symbol> Paths) {
  std::vector<std::string> Strings;
  for (const Symbol Path : Paths)
    Strings.push_back(Path.str().str());
  return Strings;
}

/// The analysis that one run would have made. It points into Sources.
static Expected<AnalysedProject>
joinShards(ArrayRef<Shard> Parts, StringRef Root, std::deque<Unit> &Sources) {
  std::map<unsigned, const ShardUnit *> InOrder;
  for (const Shard &Part : Parts)
    for (const ShardUnit &Packed : Part.Units)
      InOrder[Packed.Index] = &Packed;

  AnalysedProject Known{Root.str(), toStrings(Parts.front().AllSources)};
  Known.Named = toStrings(Parts.front().Named);
  Known.Build = Parts.front().Build;
  for (const ShardUnit *Packed : make_second_range(InOrder)) {
    const UnitResult Result =
        Packed->Result ? loadUnit(*Packed->Result, Root) : nullptr;
    if (Packed->Result && !Result)
      return createStringError(
          "a shard was made by another build of cuda-tidy");
    Sources.push_back({.File = Packed->File.str().str(),
                       .Problem = Packed->Problem,
                       .OnlyFor = toStrings(Packed->OnlyFor),
                       .Branches = Packed->Branches});
    Known.Units.push_back(
        {{&Sources.back(), {.Checks = Packed->Checks}},
         Packed->IsReported,
         {Result, Packed->Cause, Packed->Files, Packed->Skipped}});
  }
  return Known;
}

/// A report quotes files and counts their columns, and an old shard must not
/// vouch for a source that has changed.
static Error requireSameFiles(const AnalysedProject &Known,
                              ArrayRef<IdentifiedDiagnostic> Findings,
                              SourceTexts &Texts) {
  std::map<Symbol, uint64_t> Hashes;
  auto Need = [&](Symbol File) {
    if (!Hashes.contains(File))
      Hashes[File] = hashContents(Texts.text(File));
  };
  for (const Diagnostic &Item : Findings)
    Need(Item.Loc.File);
  for (const Symbol File : Known.reportedSources())
    if (sys::fs::exists(File.str()))
      Need(File);
  for (const AnalysedUnit &Unit : Known.Units)
    for (const FileRead &Read : Unit.Analysis.Files)
      if (const auto Here = Hashes.find(Read.Path);
          Here != Hashes.end() && Here->second != Read.Hash)
        return createStringError(
            "'" + Read.Path.str() +
            "' is missing or is not what the shards analysed; run merge in a "
            "checkout of the same commit");
  return Error::success();
}

Expected<ExitStatus> runMerge(const Options &Given) {
  Expected<BaselineFiles> Baselines = BaselineFiles::read(Given);
  if (!Baselines)
    return Baselines.takeError();
  Expected<std::string> Root = findCheckout(Given.Input.Paths.front());
  if (!Root)
    return Root.takeError();
  Expected<std::vector<Shard>> Parts = readShards(Given.Input.Paths, *Root);
  if (!Parts)
    return Parts.takeError();
  std::deque<Unit> Sources;
  Expected<AnalysedProject> Known = joinShards(*Parts, *Root, Sources);
  if (!Known)
    return Known.takeError();
  Known->Threads = Given.Run.Jobs;
  Known->CacheFolder = Given.Run.CacheFolder;
  if (!Parts->front().IsWholeProject)
    Known->borrowSummaries();
  if (Given.Checks != Parts->front().Checks && !Given.Checks.empty())
    return createStringError("give --checks to the shards, not to merge");

  // With no word from merge, nothing that any shard wanted is left out.
  SettingsFinder Finder(
      "", Given.Level ? Given.Level
                      : min_element(*Parts, [](const Shard &A, const Shard &B) {
                          return A.Level < B.Level;
                        })->Level);
  Finder.enterProject(*Root, toStrings(Parts->front().Named));
  Known->OffersSingleFixes = Given.Output == Format::Sarif;
  SourceTexts Texts;
  auto Findings = Known->findings(Finder, Texts);
  if (!Findings)
    return Findings.takeError();
  if (Error Failure = requireSameFiles(*Known, *Findings, Texts))
    return Failure;
  return publish(Given, *Known, Texts, std::move(*Findings), *Baselines,
                 Finder);
}

} // namespace cudatidy
