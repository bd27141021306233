#include "tool/lsp/Analyser.h"
#include "tool/partial/DiagnoseFile.h"
#include "tool/project/Database.h"
#include "tool/report/SourceTexts.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudatidy {

/// The other open files wait meanwhile.
static constexpr std::chrono::seconds Timeout{60};

static sys::TimePoint<> modificationTime(StringRef File) {
  sys::fs::file_status Status;
  return sys::fs::status(File, Status) ? sys::TimePoint<>()
                                       : Status.getLastModificationTime();
}

Expected<const Project &> Analyser::projectOf(const std::string &File) {
  if (const auto Found = Projects.find(File); Found != Projects.end()) {
    const auto &[Loaded, DatabaseTime] = Found->second;
    // Where there was no database, the build may have written one by now.
    if (Loaded.Database.empty()
            ? findDatabase(sys::path::parent_path(File)).empty()
            : modificationTime(Loaded.Database) == DatabaseTime)
      return Loaded;
  }
  ProjectOptions Wanted = {.Database = Options.Database,
                           .Paths = {File},
                           .CudaPath = Options.CudaPath};
  Wanted.MayBeUnsaved = true;
  if (!Options.Flags.empty())
    Wanted.Flags = Options.Flags;
  KnownProject Known;
  if (Error Problem = loadProject(Wanted).moveInto(Known.Loaded))
    return Problem;
  Known.DatabaseTime = modificationTime(Known.Loaded.Database);
  return (Projects[File] = std::move(Known)).Loaded;
}

Session &Analyser::sessionFor(const Project &Owner) {
  const SessionOptions Wanted = {.Root = Owner.Root,
                                 .CacheFolder = Options.CacheFolder,
                                 .Timeout = Timeout,
                                 .Interactive = true,
                                 .Meanwhile = Meanwhile};
  return Sessions.try_emplace(Owner.Root, Wanted).first->second;
}

/// What stays the same of a finding while the text around it is edited.
static std::string keyOf(const Diagnostic &Item) {
  return (Item.Loc.File.str() + "\n" + Item.Function + "\n" + Item.Subject +
          "\n" + checkInfo(Item.Id).Name + "\n" +
          Twine(Item.Kind.as<unsigned>()))
      .str();
}

Error Analyser::diagnose(const std::string &File, const Overlay &Unsaved,
                         ArrayRef<UnitResult> Units, FileContext Context,
                         SettingsFinder &Finder, Analysis &Result) {
  std::vector<Diagnostic> &Found = Result.Diagnostics;
  if (Error Problem = diagnoseFile(Units, Context, Finder).moveInto(Found))
    return Problem;
  if (const auto Known = Cleared.find(File); Known != Cleared.end()) {
    erase_if(Found, [&](const Diagnostic &Item) {
      return Known->second.contains(keyOf(Item));
    });
    Result.IsProvisional = true;
    return Error::success();
  }

  Context.Others = loadOtherUnits(Options.CacheFolder, Context.File, Unsaved);
  if (Context.Others.Results.empty())
    return Error::success();
  std::set<std::string> Keys;
  for (const Diagnostic &Item : Found)
    Keys.insert(keyOf(Item));
  if (Error Problem = diagnoseFile(Units, Context, Finder).moveInto(Found))
    return Problem;
  for (const Diagnostic &Item : Found)
    Keys.erase(keyOf(Item));
  Cleared[File] = std::move(Keys);
  return Error::success();
}

Expected<Analysis> Analyser::tryToAnalyse(const std::string &File,
                                          const Overlay &Unsaved) {
  SettingsFinder Finder(Options.Checks, Options.Level);
  Expected<bool> IsExcluded = Finder.isExcluded(File);
  if (!IsExcluded)
    return IsExcluded.takeError();
  if (*IsExcluded)
    return Analysis();
  Expected<const Project &> Owner = projectOf(File);
  if (!Owner)
    return Owner.takeError();
  // Of a header's includers one is enough, and keeps typing quick.
  const std::string &Source = Owner->Units.front().File;
  Expected<const Settings &> Configured = Finder.settingsFor(Source);
  if (!Configured)
    return Configured.takeError();

  std::vector<Task> Tasks;
  for (const Unit &Candidate : Owner->Units)
    if (Candidate.File == Source)
      Tasks.push_back({&Candidate, Configured->Analysis});
  Analysis Result;
  std::vector<UnitResult> Units;
  for (const Outcome &Done : sessionFor(*Owner).analyse(Tasks, Unsaved)) {
    if (Done.Result)
      Units.push_back(Done.Result);
    if (!Result.Cause)
      Result.Cause = Done.Cause;
    append_range(Result.Files, Done.Files);
  }

  // Fixes rest on the header's text, whether the file includes it or not.
  SourceTexts Texts;
  const auto ReadHeader = [&](Symbol Path) {
    const auto Open = Unsaved.find(Path.str().str());
    const StringRef Text =
        Open == Unsaved.end() ? Texts.text(Path) : StringRef(Open->second);
    Result.Files.push_back({Path, hashContents(Text)});
    return Text;
  };
  const FileContext Context = {.File = Source,
                               .Owner = &*Owner,
                               .IsIncomplete = Result.Cause.has_value(),
                               .ReadHeader = ReadHeader};
  if (Error Problem = diagnose(File, Unsaved, Units, Context, Finder, Result))
    return Problem;
  if (Source != File)
    erase_if(Result.Diagnostics, [&](const Diagnostic &Item) {
      return Item.Loc.File.str() != File;
    });
  return Result;
}

Analysis Analyser::analyse(const std::string &File, const Overlay &Unsaved) {
  Expected<Analysis> Result = tryToAnalyse(File, Unsaved);
  if (!Result)
    return {.Cause = IncompleteCause{toString(Result.takeError())}};
  return std::move(*Result);
}

} // namespace cudatidy
