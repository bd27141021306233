#include "tool/support/Provenance.h"
#include "tool/support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace llvm;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace cudatidy {

StringRef ForeignPlace::describe() const {
  static constexpr StringRef Words[] = {"vendored",
                                        "a submodule",
                                        "installed",
                                        "generated",
                                        "outside the repository",
                                        "ignored by git"};
  return Words[Is];
}

StringRef checkoutHolding(StringRef Folder) {
  while (!Folder.empty() && !fs::exists(Folder + "/.git"))
    Folder = path::parent_path(Folder);
  return Folder;
}

bool isBuildTree(StringRef Folder) {
  return (fs::exists(Folder + "/CMakeCache.txt") &&
          !fs::exists(Folder + "/CMakeLists.txt")) ||
         fs::exists(Folder + "/meson-private");
}

bool isInstallation(StringRef Folder) {
  static constexpr StringRef Stores[] = {"dist-packages", "node_modules",
                                         "site-packages", "vcpkg_installed"};
  return is_contained(Stores, path::filename(Folder)) ||
         Folder == "/usr/include" || Folder == "/usr/local/include" ||
         fs::exists(Folder + "/conda-meta") ||
         fs::exists(Folder + "/pyvenv.cfg");
}

Provenance::Provenance(std::string Root, std::vector<std::string> Named)
    : Root(std::move(Root)), Named(std::move(Named)),
      IsCheckout(fs::exists(this->Root + "/.git")) {}

/// File's folders below Top, the outermost first, and then File.
static SmallVector<StringRef> stepsDown(StringRef Top, StringRef File) {
  SmallVector<StringRef> Steps;
  for (; isBelow(File, Top); File = path::parent_path(File))
    Steps.insert(Steps.begin(), File);
  return Steps;
}

/// Paths ends each path with a null character, as the result does. Without git,
/// or where it refuses the repository, nothing is ignored.
static std::string ignoredAmong(StringRef Root, StringRef Paths) {
  const ErrorOr<std::string> Git = sys::findProgramByName("git");
  SmallString<128> In;
  SmallString<128> Out;
  if (!Git || fs::createTemporaryFile("cuda-tidy", "", In))
    return "";
  const FileRemover RemoveIn(In);
  if (fs::createTemporaryFile("cuda-tidy", "", Out))
    return "";
  const FileRemover RemoveOut(Out);
  if (sys::writeFileWithEncoding(In, Paths))
    return "";
  // A repository's settings can name a monitor, which git would run.
  sys::ExecuteAndWait(*Git,
                      {"git", "-C", Root, "-c", "core.fsmonitor=false",
                       "check-ignore", "-z", "--stdin"},
                      std::nullopt, {In.str(), Out.str(), ""});
  const auto Answer = MemoryBuffer::getFile(Out);
  return Answer ? (*Answer)->getBuffer().str() : "";
}

void Provenance::askGit(ArrayRef<StringRef> Files) {
  std::string Unknown;
  // git gives up at a path in a submodule.
  for (const StringRef File : Files)
    if (IsCheckout && !placeOf(File)) {
      const std::scoped_lock Guard(Lock);
      for (const StringRef Step : stepsDown(Root, File))
        if (IsIgnored.try_emplace(Step, false).second)
          Unknown += Step.str() + '\0';
    }
  if (Unknown.empty())
    return;
  const std::string Ignored = ignoredAmong(Root, Unknown);
  const std::scoped_lock Guard(Lock);
  for (const StringRef Path : split(Ignored, '\0'))
    IsIgnored[Path] = true;
}

std::optional<ForeignPlace::Kind> Provenance::kindOf(StringRef Folder) {
  static constexpr StringRef Vendors[] = {
      "3rd-party",   "3rd_party",   "3rdparty",   "_deps",      "deps",
      "extern",      "external",    "externals",  "submodules", "subprojects",
      "third-party", "third_party", "thirdparty", "vendor",     "vendored"};
  const auto [Entry, IsNew] = Folders.try_emplace(Folder);
  if (!IsNew)
    return Entry->second;
  const std::string Name = path::filename(Folder).lower();
  if (is_contained(Vendors, Name))
    Entry->second = ForeignPlace::Vendored;
  else if (isInstallation(Folder))
    Entry->second = ForeignPlace::Installed;
  else if (fs::exists(Folder + "/.git"))
    Entry->second =
        isBelow(Folder, Root) ? ForeignPlace::Submodule : ForeignPlace::Outside;
  else if (isBuildTree(Folder))
    Entry->second = ForeignPlace::Generated;
  return Entry->second;
}

std::optional<ForeignPlace> Provenance::placeOf(StringRef File) {
  const std::scoped_lock Guard(Lock);
  const SmallVector<StringRef> Steps =
      stepsDown(commonFolder(Root, File), File);
  if (Steps.empty())
    return std::nullopt;
  std::optional<ForeignPlace> Found;
  // A build tree also holds what the build has fetched.
  for (const StringRef Folder : drop_end(Steps))
    if (const auto Kind = kindOf(Folder);
        Kind && (!Found || Found->Is == ForeignPlace::Generated))
      Found = {Folder, *Kind};
  if (Found)
    return Found;
  if (IsCheckout && !isBelow(File, Root))
    return ForeignPlace{Steps.front(), ForeignPlace::Outside};
  for (const StringRef Step : Steps)
    if (IsIgnored.lookup(Step))
      return ForeignPlace{Step, ForeignPlace::Ignored};
  return std::nullopt;
}

bool Provenance::isReported(StringRef File, const ForeignPlace &Place) const {
  // A source is analysed only if it is listed or named.
  return (Place.Is == ForeignPlace::Generated && languageOfSource(File)) ||
         any_of(Named,
                [&](StringRef Path) { return isWithin(Path, Place.Path); });
}

} // namespace cudatidy
