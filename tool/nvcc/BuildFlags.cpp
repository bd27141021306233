#include "tool/nvcc/BuildFlags.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/StringSaver.h"

using llvm::StringRef;
namespace path = llvm::sys::path;

namespace cudatidy {

/// LLVM's tokenizer drops every backslash in quotes, where a shell keeps most,
/// and nvcc needs the one in "-DPAIR=1\,2".
static std::string doubleKeptBackslashes(StringRef Text) {
  std::string Result;
  char Quote = '\0';
  for (size_t At = 0; At != Text.size(); ++At) {
    const char Next = Text[At];
    Result += Next;
    if (Next == '\\' && At + 1 != Text.size()) {
      const bool Escapes =
          !Quote ||
          (Quote == '"' && StringRef("\"\\$`").contains(Text[At + 1]));
      Result += Escapes ? Text[++At] : '\\';
    } else if (Next == Quote) {
      Quote = '\0';
    } else if (!Quote && (Next == '"' || Next == '\'')) {
      Quote = Next;
    }
  }
  return Result;
}

std::vector<std::string> splitCommand(StringRef Text) {
  llvm::BumpPtrAllocator Memory;
  llvm::StringSaver Saver(Memory);
  llvm::SmallVector<const char *> Words;
  llvm::cl::TokenizeGNUCommandLine(doubleKeptBackslashes(Text), Saver, Words);
  return {Words.begin(), Words.end()};
}

/// Drops what stands before the compiler, such as `ccache` or `env A=1`.
static llvm::ArrayRef<std::string>
skipLaunchers(llvm::ArrayRef<std::string> Line) {
  static constexpr StringRef Launchers[] = {
      "buildcache", "ccache", "distcc", "env", "icecc", "sccache", "time"};
  const auto IsLauncher = [](StringRef Word) {
    return llvm::is_contained(Launchers, path::filename(Word)) ||
           (Word.contains('=') && !Word.starts_with("-"));
  };
  // Kokkos's launcher takes the compiler for CUDA and then the project's,
  // twice.
  if (!Line.empty() && path::filename(Line.front()) == "kokkos_launch_compiler")
    return Line.drop_front(llvm::is_contained(Line, "-DKOKKOS_DEPENDENCE")
                               ? 1
                               : std::min<size_t>(3, Line.size()));
  // A launcher of any name is known by the nvcc that follows it.
  for (size_t Index = 0; Index != Line.size() && Line[Index][0] != '-'; ++Index)
    if (path::filename(Line[Index]) == "nvcc")
      return Line.drop_front(Index);
  return Line.drop_while(IsLauncher);
}

static std::vector<std::string> flagsFromVariable(StringRef Name) {
  return splitCommand(llvm::sys::Process::GetEnv(Name).value_or(""));
}

static StringRef otherLanguageOf(StringRef File) {
  return llvm::StringSwitch<StringRef>(path::extension(File).lower())
      .Case(".hip", "HIP")
      .Case(".cuf", "CUDA Fortran")
      .Cases({".f", ".f90", ".f95", ".f03", ".f08"}, "Fortran")
      .Cases({".m", ".mm"}, "Objective-C")
      .Default("");
}

llvm::Expected<BuildFlags>
readBuildFlags(const clang::tooling::CompileCommand &Command) {
  const llvm::ArrayRef<std::string> Line = skipLaunchers(Command.CommandLine);
  const StringRef Compiler = Line.empty() ? StringRef() : Line.front();
  const StringRef Name = path::filename(Compiler);

  BuildFlags Flags;
  Flags.Lang = isHeader(Command.Filename) ? Language::Cuda
                                          : languageOfSource(Command.Filename);
  if (Flags.Lang == Language::C && Name.contains("++"))
    Flags.Lang = Language::Cxx;
  // Kokkos's wrapper has nvcc compile C++ files as CUDA.
  if (Flags.Lang == Language::Cxx && Name == "nvcc_wrapper")
    Flags.Lang = Language::Cuda;
  const bool IsNvhpc = Name == "nvc++" || Name == "pgc++";
  if (Flags.Lang == Language::Cxx && IsNvhpc &&
      llvm::any_of(Line, [](StringRef Word) {
        return Word == "-cuda" || Word.starts_with("-Mcuda");
      }))
    Flags.Lang = Language::Cuda;
  if (Flags.Lang == Language::Cuda &&
      (Name.contains("hipcc") || Name.contains("amdclang"))) {
    Flags.Lang.reset();
    Flags.OtherLanguage = "HIP";
  } else if (!Flags.Lang) {
    Flags.OtherLanguage = otherLanguageOf(Command.Filename);
  }
  // Only nvcc and Clang compile CUDA, so any other name is a script around one.
  Flags.IsNvcc = Name.contains("nvcc") ||
                 (Flags.Lang == Language::Cuda && !Name.contains("clang"));

  if (!Flags.IsNvcc)
    Flags.HostCompiler = Name == Compiler
                             ? Name.str()
                             : resolveFolderOf(Compiler, Command.Directory);
  std::vector<std::string> Arguments = Line.drop_front(!Line.empty()).vec();
  if (Flags.IsNvcc) {
    if (Name != Compiler)
      Flags.ToolkitHint = resolvePath(Compiler, Command.Directory);
    auto ForHost =
        readNvccFlags(llvm::to_vector(llvm::concat<const std::string>(
                          flagsFromVariable("NVCC_PREPEND_FLAGS"), Arguments,
                          flagsFromVariable("NVCC_APPEND_FLAGS"))),
                      Command.Directory, Flags);
    if (!ForHost)
      return ForHost.takeError();
    Arguments = std::move(*ForHost);
  }
  if (llvm::Error Failed = readHostFlags(Arguments, Command.Directory, Flags))
    return Failed;
  return Flags;
}

} // namespace cudatidy
