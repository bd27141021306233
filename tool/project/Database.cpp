#include "tool/project/Database.h"
#include "tool/nvcc/BuildFlags.h"
#include "tool/project/Extension.h"
#include "tool/support/InputLimits.h"
#include "tool/support/StoredJson.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using clang::tooling::CompileCommand;
using llvm::StringRef;
namespace fs = llvm::sys::fs;
namespace json = llvm::json;
namespace path = llvm::sys::path;

namespace cudatidy {

/// Such as build, _build, cmake-build-debug or out.
static bool isBuildFolder(StringRef Name) {
  llvm::SmallVector<StringRef> Words;
  llvm::SplitString(Name, Words, "-_.");
  return Name == "out" || llvm::any_of(Words, [](StringRef Word) {
           return Word.equals_insensitive("build") || Word == "builddir";
         });
}

/// Adds the databases in Folder's subfolders, down to Depth levels, so that
/// out/build/PRESET is reached.
static void collectDatabases(StringRef Folder, unsigned Depth, bool InBuild,
                             std::vector<std::string> &Found) {
  std::error_code Code;
  for (fs::directory_iterator Entry(Folder, Code), End; !Code && Entry != End;
       Entry.increment(Code)) {
    if (!InBuild && !isBuildFolder(path::filename(Entry->path())))
      continue;
    if (std::string Path = Entry->path() + "/compile_commands.json";
        fs::exists(Path))
      Found.push_back(std::move(Path));
    else if (Depth > 1)
      collectDatabases(Entry->path(), Depth - 1, /*InBuild=*/true, Found);
  }
}

/// Whether the database at Path builds any file below Folder. One that is
/// broken may, and is then reported.
static bool buildsWithin(StringRef Path, StringRef Folder) {
  if (const std::optional<std::string> Source = configuredSourceFolder(Path))
    return isWithin(*Source, Folder);
  const auto Entries = llvm::expectedToOptional(readDatabase(Path));
  if (!Entries)
    return true;
  const std::string Home = resolvePath(path::parent_path(Path));
  return llvm::any_of(*Entries, [&](const CompileCommand &Entry) {
    const std::string File = resolvePath(Entry.Filename, Entry.Directory);
    return isWithin(File, Folder) && !isWithin(File, Home);
  });
}

std::string findDatabase(StringRef Folder) {
  for (; !Folder.empty(); Folder = path::parent_path(Folder)) {
    if (fs::exists(Folder + "/compile_commands.json"))
      return resolveFolderOf(Folder + "/compile_commands.json");
    std::vector<std::string> Found;
    collectDatabases(Folder, /*Depth=*/3, /*InBuild=*/false, Found);
    llvm::sort(Found, [](const std::string &A, const std::string &B) {
      return std::pair(A.size(), A) < std::pair(B.size(), B);
    });
    // A build folder may be another project's, or hold one of its own.
    for (const std::string &Path : Found)
      if (buildsWithin(Path, Folder))
        return resolveFolderOf(Path);
    if (std::string Path = findExtensionBuild(Folder);
        !Path.empty() && buildsWithin(Path, Folder))
      return Path;
    // What lies above a repository is not part of it.
    if (fs::is_directory(Folder + "/.git"))
      break;
  }
  return "";
}

StringRef commandForDatabase(StringRef Folder) {
  static constexpr std::pair<StringRef, StringRef> Systems[] = {
      {"CMakeLists.txt", "cmake -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON"},
      {"meson.build", "meson setup builddir"},
      {"build.ninja", "ninja -t compdb > compile_commands.json"},
      {"xmake.lua", "xmake project -k compile_commands"},
      {"setup.py", "bear -- python setup.py build_ext --force"},
      {"SConstruct", "bear -- scons"},
      {"Makefile", "bear -- make -B"},
      {"GNUmakefile", "bear -- make -B"},
      {"makefile", "bear -- make -B"},
      {"configure", "./configure && bear -- make"}};
  for (const auto &[File, Command] : Systems)
    if (fs::exists(Folder + "/" + File))
      return Command;
  return "";
}

std::optional<std::string> configuredSourceFolder(StringRef Path) {
  const auto Cache = llvm::MemoryBuffer::getFile(
      path::parent_path(resolvePath(Path)) + "/CMakeCache.txt");
  if (!Cache)
    return std::nullopt;
  const StringRef Folder = (*Cache)
                               ->getBuffer()
                               .split("\nCMAKE_HOME_DIRECTORY:INTERNAL=")
                               .second.split('\n')
                               .first.rtrim('\r');
  if (!fs::is_directory(Folder))
    return std::nullopt;
  return resolvePath(Folder);
}

static bool readEntry(const json::Value &Value, CompileCommand &Entry,
                      json::Path Where) {
  json::ObjectMapper Object(Value, Where);
  std::string Command;
  if (!Object || !Object.map("directory", Entry.Directory) ||
      !Object.map("file", Entry.Filename) ||
      !Object.mapOptional("arguments", Entry.CommandLine) ||
      !Object.mapOptional("command", Command) ||
      !Object.mapOptional("output", Entry.Output))
    return false;
  if (Entry.CommandLine.empty())
    Entry.CommandLine = splitCommand(Command);
  const bool HasCommand =
      Value.getAsObject()->get("command") || !Entry.CommandLine.empty();
  if (!HasCommand)
    Where.report("expected a \"command\" or \"arguments\"");
  return HasCommand;
}

/// A tool that watches a build also records what a compiler driver starts.
static bool isSubcommand(const CompileCommand &Entry) {
  const StringRef Name = path::filename(Entry.Filename);
  const auto Has = [&](StringRef Word) {
    return llvm::is_contained(Entry.CommandLine, Word);
  };
  return Name.starts_with("tmpxft_") || Name.contains(".cudafe1.") ||
         Has("-cc1") ||
         (Has("-D__NVCC__") &&
          llvm::none_of(Entry.CommandLine, [](StringRef Word) {
            return path::filename(Word) == "nvcc";
          }));
}

llvm::Expected<std::vector<CompileCommand>> readDatabase(StringRef Path) {
  const auto Fail = [&](const llvm::Twine &Cause) {
    return llvm::createStringError("compile database '" + Path + "' " + Cause);
  };
  if (uint64_t Size = 0;
      !fs::file_size(Path, Size) && !DatabaseLimit.admits(Size))
    return Fail(DatabaseLimit.complaint());
  const auto File = llvm::MemoryBuffer::getFile(Path);
  if (!File)
    return Fail("cannot be read: " + File.getError().message());
  const StringRef Text = (*File)->getBuffer();
  if (Text.trim().empty())
    return Fail("is empty");
  if (isExtensionBuild(Path))
    return readExtensionBuild(Text, path::parent_path(Path));
  llvm::Expected<json::Value> Parsed = parseStoredJson(Text);
  if (!Parsed)
    return Fail("is not valid JSON: " + llvm::toString(Parsed.takeError()));
  const json::Array *List = Parsed->getAsArray();
  if (!List)
    return Fail("is not a list of commands");
  if (List->empty())
    return Fail("is empty");

  std::vector<CompileCommand> Entries;
  json::Path::Root Root("entry ");
  for (const auto &[Index, Value] : llvm::enumerate(*List)) {
    CompileCommand Entry;
    if (!readEntry(Value, Entry, json::Path(Root).index(Index)))
      return Fail("is broken: " + llvm::toString(Root.getError()));
    Entry.Directory = resolvePath(Entry.Directory, path::parent_path(Path));
    // Ninja also lists its phony targets.
    if (!Entry.CommandLine.empty() && !isSubcommand(Entry))
      Entries.push_back(std::move(Entry));
  }
  return Entries;
}

} // namespace cudatidy
