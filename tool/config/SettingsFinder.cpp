#include "tool/config/SettingsFinder.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace path = llvm::sys::path;

namespace cudatidy {

static Expected<std::optional<Settings>> readSettings(StringRef Folder) {
  if (Folder.empty())
    return Settings();
  SmallString<256> Path(Folder);
  path::append(Path, SettingsFileName);
  const auto Buffer = MemoryBuffer::getFile(Path);
  if (Buffer.getError() == std::errc::no_such_file_or_directory ||
      Buffer.getError() == std::errc::not_a_directory)
    return std::nullopt;
  if (!Buffer)
    return createFileError(Path, Buffer.getError());
  return parseSettings((*Buffer)->getBuffer(), Path);
}

Expected<const Settings *> SettingsFinder::settingsIn(StringRef Folder) {
  const std::scoped_lock Guard(Lock);
  auto Known = Folders.find(Folder);
  if (Known == Folders.end()) {
    std::optional<Settings> Found;
    if (Error Failure = readSettings(Folder).moveInto(Found))
      return Failure;
    if (Found)
      if (Error Failure = applyCheckGlobs(Found->Analysis.Checks, Checks)
                              .moveInto(Found->Analysis.Checks))
        return Failure;
    Known = Folders.try_emplace(Folder, std::move(Found)).first;
  }
  const std::optional<Settings> &Found = Known->second;
  return Found ? &*Found : nullptr;
}

Expected<const Settings &> SettingsFinder::settingsFor(StringRef File) {
  for (StringRef Folder = path::parent_path(File);;
       Folder = path::parent_path(Folder)) {
    Expected<const Settings *> Found = settingsIn(Folder);
    if (!Found)
      return Found.takeError();
    if (*Found)
      return **Found;
  }
}

Severity SettingsFinder::lowestLevelFor(StringRef File) {
  if (Level)
    return *Level;
  Expected<const Settings &> Found = settingsFor(File);
  if (Found)
    return Found->Level;
  consumeError(Found.takeError());
  return Severity::Note;
}

Expected<bool>
SettingsFinder::isListed(StringRef File, StringRef Place,
                         std::vector<PathPattern> Settings::*List) {
  // From the top down, so that a file in an excluded folder is never read.
  for (size_t Slash = File.find('/'); Slash < Place.size();
       Slash = File.find('/', Slash + 1)) {
    Expected<const Settings *> Found =
        settingsIn(File.take_front(std::max<size_t>(Slash, 1)));
    if (!Found)
      return Found.takeError();
    const StringRef Relative = File.drop_front(Slash + 1);
    if (*Found && any_of((*Found)->*List, [&](const PathPattern &Pattern) {
          return Pattern.matches(Relative);
        }))
      return true;
  }
  return false;
}

std::optional<ForeignPlace> SettingsFinder::foreignPlaceOf(StringRef File) {
  const std::optional<ForeignPlace> Place =
      Origins ? Origins->placeOf(File) : std::nullopt;
  return Place && !expectedToOptional(
                       isListed(File, Place->Path, &Settings::Include))
                       .value_or(false)
             ? Place
             : std::nullopt;
}

Expected<bool> SettingsFinder::excludes(StringRef File, bool Records) {
  const std::optional<ForeignPlace> Place = foreignPlaceOf(File);
  const bool IsPassedOver = Place && !Origins->isReported(File, *Place);
  Expected<bool> IsListed =
      isListed(File, IsPassedOver ? Place->Path : File, &Settings::Exclude);
  if (!IsListed || *IsListed || !IsPassedOver)
    return IsListed;
  const std::scoped_lock Guard(Lock);
  if (Records)
    PassedOver.try_emplace(Place->Path.str(), Place->describe());
  return true;
}

} // namespace cudatidy
