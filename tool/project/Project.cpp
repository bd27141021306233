#include "tool/project/Project.h"
#include "tool/nvcc/BuildFlags.h"
#include "tool/nvcc/ClangHome.h"
#include "tool/nvcc/Translator.h"
#include "tool/project/Database.h"
#include "tool/project/Extension.h"
#include "tool/project/Guesses.h"
#include "tool/project/Selection.h"
#include "tool/support/InputLimits.h"
#include "tool/support/Provenance.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using clang::tooling::CompileCommand;
using llvm::StringRef;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace cudatidy {
namespace {

class Loader {
public:
  explicit Loader(const ProjectOptions &Options)
      : Options(Options), Translation(Options.CudaPath) {}

  llvm::Expected<Project> load();

private:
  llvm::Error readPaths();
  std::string startFolder() const;
  std::string chooseDatabase() const;
  llvm::Expected<std::vector<Unit>> unitsOfDatabase();
  llvm::Error translate(Unit &Source, BuildFlags Flags);
  llvm::Expected<Unit> improvise(StringRef Path, const Unit *Model);
  std::string rootOfBuild(llvm::ArrayRef<Unit> Units) const;
  std::string rootOfPaths() const;
  bool belongsToNeighbour() const;
  void classifyFolders(StringRef Source, BuildFlags &Flags);
  Guesses &guesses();

  const ProjectOptions &Options;
  Translator Translation;
  std::vector<std::string> Paths;
  Project Result;
  std::optional<Guesses> Guessed;
  std::optional<Provenance> Origins;
};

} // namespace

static Unit unitFor(StringRef Path, StringRef Folder = "") {
  Unit Source;
  Source.OpenedAs = resolveFolderOf(Path, Folder);
  Source.File = resolvePath(Source.OpenedAs);
  return Source;
}

static void refuseIfTooLarge(Unit &Source) {
  if (uint64_t Size = 0;
      !fs::file_size(Source.File, Size) && !SourceLimit.admits(Size))
    Source.Problem = "it " + SourceLimit.complaint();
}

static std::string folderOf(StringRef Path) {
  return resolvePath(fs::is_directory(Path) ? Path : path::parent_path(Path));
}

/// The command without the names of its input and its outputs.
static std::string shapeOf(const CompileCommand &Entry) {
  std::string Shape = Entry.Directory + '\0';
  Shape += path::extension(Entry.Filename);
  StringRef Previous;
  for (const std::string &Word : Entry.CommandLine) {
    Shape += '\0';
    if (Word != Entry.Filename && Previous != "-o" && Previous != "-MF" &&
        Previous != "-MT")
      Shape += Word;
    Previous = Word;
  }
  return Shape;
}

/// Of a file's commands that parse alike, one stays.
static void sortAndUnique(std::vector<Unit> &Units) {
  llvm::sort(Units, [](const Unit &A, const Unit &B) {
    return std::tie(A.File, A.Arguments, A.Command.CommandLine) <
           std::tie(B.File, B.Arguments, B.Command.CommandLine);
  });
  const auto ParseAlike = [](const Unit &A, const Unit &B) {
    return A.File == B.File && A.Arguments == B.Arguments;
  };
  Units.erase(llvm::unique(Units, ParseAlike), Units.end());
}

llvm::Error Loader::readPaths() {
  for (const std::string &Path : Options.Paths) {
    if (const std::error_code Code = fs::access(Path, fs::AccessMode::Exist);
        Code && !Options.MayBeUnsaved)
      return llvm::createStringError("cannot read '" + Path +
                                     "': " + Code.message());
    Paths.push_back(resolveFolderOf(Path));
  }
  return llvm::Error::success();
}

std::string Loader::startFolder() const {
  return folderOf(Paths.empty() ? "." : Paths.front());
}

std::string Loader::chooseDatabase() const {
  if (fs::is_directory(Options.Database))
    return resolveFolderOf(Options.Database + "/compile_commands.json");
  if (!Options.Database.empty())
    return resolveFolderOf(Options.Database);
  if (Options.Flags)
    return "";
  return findDatabase(startFolder());
}

/// A build may give a library of the project's to its users as a system folder,
/// and an installed one, such as PyTorch, as any other.
void Loader::classifyFolders(StringRef Source, BuildFlags &Flags) {

  const std::string Start = startFolder();
  const StringRef Checkout = checkoutHolding(Start);
  const StringRef Top =
      Checkout.empty() ? path::parent_path(Result.Database) : Checkout;
  if (!Origins)
    Origins.emplace(Top.empty() ? Start : Top.str(),
                    std::vector<std::string>());
  llvm::erase_if(Flags.SystemFolders, [&](const std::string &Folder) {
    const bool IsOwn = !Top.empty() && isWithin(Folder, Top) &&
                       !holdsRuntimeHeaders(Folder) &&
                       !Origins->placeOf(Folder + "/header.h");
    if (IsOwn)
      Flags.IncludeFolders.push_back(Folder);
    return IsOwn;
  });
  auto Next = Flags.SystemFolders.begin();
  llvm::erase_if(Flags.IncludeFolders, [&](const std::string &Folder) {
    const auto Place = Origins->placeOf(Folder + "/header.h");
    const auto IsInside = [&](StringRef Path) {
      return isWithin(resolvePath(Path), Place->Path);
    };
    const bool IsInstalled = Place && Place->Is == ForeignPlace::Installed &&
                             !IsInside(Source) &&
                             llvm::none_of(Options.Paths, IsInside);
    if (IsInstalled)
      Next = std::next(Flags.SystemFolders.insert(Next, Folder));
    return IsInstalled;
  });
}

Guesses &Loader::guesses() {
  if (Guessed)
    return *Guessed;
  std::vector<std::string> System = {"/usr/include", "/usr/local/include",
                                     clangResourceFolder() + "/include"};
  if (const auto Cuda =
          llvm::expectedToOptional(findToolkit(Options.CudaPath))) {
    llvm::append_values(System, Cuda->Include, Cuda->Include + "/cccl");
    llvm::append_range(System, Cuda->MoreIncludes);
  }
  // A single file may be named from deep inside its project.
  const StringRef Checkout = checkoutHolding(Result.Root);
  return Guessed.emplace(Checkout.empty() ? Result.Root : Checkout.str(),
                         std::move(System));
}

/// Adds the flags that follow `--`. An error concerns the whole run.
llvm::Error Loader::translate(Unit &Source, BuildFlags Flags) {
  if (Options.Flags) {
    auto ForHost = readNvccFlags(*Options.Flags, "", Flags);
    if (!ForHost)
      return ForHost.takeError();
    if (llvm::Error Failed = readHostFlags(*ForHost, "", Flags))
      return Failed;
  }
  if (!Flags.Lang)
    return llvm::createStringError("'" + Source.File +
                                   "' is not a CUDA, C++ or C file");
  Source.OptionsFiles = Flags.OptionsFiles;
  classifyFolders(Source.File, Flags);
  return Translation.translate(Flags).moveInto(Source.Arguments);
}

llvm::Expected<std::vector<Unit>> Loader::unitsOfDatabase() {
  llvm::Expected<std::vector<CompileCommand>> Entries =
      readDatabase(Result.Database);
  if (!Entries)
    return Entries.takeError();

  std::vector<Unit> Units;
  // The files of one target differ only in name, so one translation serves.
  llvm::StringMap<size_t> Translated;
  for (CompileCommand &Entry : *Entries) {
    Unit Source = unitFor(Entry.Filename, Entry.Directory);
    const std::string Shape = shapeOf(Entry);
    if (const auto Twin = Translated.find(Shape); Twin != Translated.end()) {
      Source.Arguments = Units[Twin->second].Arguments;
    } else if (llvm::Expected<BuildFlags> Flags = readBuildFlags(Entry);
               !Flags) {
      Source.Problem = llvm::toString(Flags.takeError());
      if (!languageOfSource(Entry.Filename))
        continue;
    } else if (!Flags->Lang) {
      if (!Flags->OtherLanguage.empty())
        Result.OtherLanguages.push_back(
            {Symbol(Source.File), Flags->OtherLanguage});
      continue;
    } else if (llvm::Error Failed = translate(Source, std::move(*Flags))) {
      return Failed;
    } else {
      Translated[Shape] = Units.size();
    }
    if (!fs::exists(Source.File))
      Source.Problem = "the compile database lists it, but it does not exist";
    refuseIfTooLarge(Source);
    Source.Command = std::move(Entry);
    Units.push_back(std::move(Source));
  }
  sortAndUnique(Units);

  if (Units.empty())
    return llvm::createStringError("compile database '" + Result.Database +
                                   "' lists no CUDA, C++ or C file");
  if (llvm::none_of(Units,
                    [](const Unit &Source) { return fs::exists(Source.File); }))
    return llvm::createStringError(
        "compile database '" + Result.Database +
        "' lists only files that do not exist, such as '" + Units.front().File +
        "'");
  return Units;
}

llvm::Expected<Unit> Loader::improvise(StringRef Path, const Unit *Model) {
  BuildFlags Flags;
  if (Model) {
    if (llvm::Error Failed = readBuildFlags(Model->Command).moveInto(Flags))
      return Failed;
  } else if (!Options.Flags) {
    for (const std::string &Folder : {Result.Root, Result.Root + "/include"})
      if (fs::is_directory(Folder))
        Flags.IncludeFolders.push_back(Folder);
  }
  if (Flags.Lang != Language::Cuda)
    Flags.IsNvcc = true;
  Flags.Lang = isHeader(Path) ? Language::Cuda : languageOfSource(Path);
  // With no flags to go by, allow all that some nvcc command would.
  if (!Model && !Options.Flags) {
    Flags.RelocatableDeviceCode = true;
    Flags.CudaMacros = {"__CUDACC_EXTENDED_LAMBDA__"};
  }
  Unit Source = unitFor(Path);
  refuseIfTooLarge(Source);
  if (!Options.Flags && (!Model || isExtensionBuild(Result.Database)))
    guesses().complete(Source.OpenedAs, Flags);
  if (llvm::Error Failed = translate(Source, std::move(Flags)))
    return Failed;
  return Source;
}

std::string Loader::rootOfBuild(llvm::ArrayRef<Unit> Units) const {
  if (std::optional<std::string> Top = configuredSourceFolder(Result.Database))
    return *Top;
  // It lies in build/temp.PLATFORM.
  if (const StringRef Top = path::parent_path(
          path::parent_path(path::parent_path(Result.Database)));
      isExtensionBuild(Result.Database) && isWithin(Units.front().File, Top))
    return Top.str();
  StringRef Root = path::parent_path(Units.front().File);
  for (const Unit &Source : Units)
    Root = commonFolder(Root, Source.File);
  // The database usually lies at the top, or in a build folder there.
  const StringRef Home = path::parent_path(Result.Database);
  if (isWithin(Root, Home))
    return Home.str();
  const StringRef Above = path::parent_path(Home);
  return (path::filename(Home).starts_with("build") && isWithin(Root, Above)
              ? Above
              : Root)
      .str();
}

std::string Loader::rootOfPaths() const {
  std::string Root = folderOf(Paths.front());
  for (const std::string &Path : Paths)
    Root = commonFolder(Root, folderOf(Path)).str();
  // People run a tool from the top of their project, unless that is where
  // their shell happened to start.
  const std::string Current = currentFolder().str();
  llvm::SmallString<128> Home;
  path::home_directory(Home);
  return isWithin(Root, Current) && !isWithin(Home, Current) ? Current : Root;
}

/// A search upward can pass the top of the user's project, and find the build
/// of one that only shares a parent folder with it.
bool Loader::belongsToNeighbour() const {
  const std::string Start = startFolder();
  return !isWithin(Start, Result.Root) && !isWithin(Result.Root, Start) &&
         !isWithin(Start, path::parent_path(Result.Database));
}

llvm::Expected<Project> Loader::load() {
  if (llvm::Error Failed = readPaths())
    return Failed;
  Result.Database = chooseDatabase();

  std::vector<Unit> Known;
  if (!Result.Database.empty()) {
    if (llvm::Error Failed = unitsOfDatabase().moveInto(Known))
      return Failed;
    Result.Root = rootOfBuild(Known);
    if (Options.Database.empty() && belongsToNeighbour()) {
      Result.Database.clear();
      Result.OtherLanguages.clear();
      Known.clear();
    }
  }
  const bool IsAllListed = Paths.empty() && !Result.Database.empty() &&
                           !isExtensionBuild(Result.Database);
  if (Paths.empty())
    Paths.push_back(Result.Database.empty() ? currentFolder().str()
                                            : Result.Root);
  if (Result.Database.empty())
    Result.Root = rootOfPaths();

  Selection Selected(std::move(Known));
  for (const OtherSource &Other : Result.OtherLanguages)
    Selected.avoid(Other.File.str());
  if (IsAllListed)
    Selected.addAllKnown();
  else
    for (const std::string &Path : Paths)
      Selected.add(Path);
  if (Options.WithinProject && !Result.Database.empty() &&
      !isExtensionBuild(Result.Database))
    Selected.leaveOutUnlisted();
  llvm::erase_if(Result.OtherLanguages, [&](const OtherSource &Other) {
    return !IsAllListed && llvm::none_of(Paths, [&](StringRef Path) {
      return isWithin(Other.File.str(), Path);
    });
  });
  llvm::sort(Result.OtherLanguages);
  Result.OtherLanguages.erase(llvm::unique(Result.OtherLanguages),
                              Result.OtherLanguages.end());
  if (llvm::Error Failed = Selected.finish(
          [&](StringRef Path, const Unit *Model) {
            return improvise(Path, Model);
          },
          Result))
    return Failed;
  if (Result.Units.empty())
    return llvm::createStringError(std::make_error_code(NothingToAnalyse),
                                   "nothing to analyse: no CUDA, C++ or C "
                                   "file in '" +
                                       Paths.front() + "'");
  return std::move(Result);
}

llvm::Expected<Project> loadProject(const ProjectOptions &Options) {
  const PathMemo Paths;
  return Loader(Options).load();
}

} // namespace cudatidy
