#include "tool/nvcc/BuildFlags.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace clang::options;
using llvm::StringRef;

namespace cudatidy {

/// Whether the option changes the language or its predefined macros, and means
/// the same to Clang as to GCC.
static bool bearsOnParsing(const llvm::opt::Option &Option) {
  static constexpr ID Kept[] = {OPT_fblocks,
                                OPT_fchar8__t,
                                OPT_fconstexpr_depth_EQ,
                                OPT_fconstexpr_steps_EQ,
                                OPT_fbracket_depth_EQ,
                                OPT_fcoroutines,
                                OPT_fdeclspec,
                                OPT_fexceptions,
                                OPT_fms_extensions,
                                OPT_fno_access_control,
                                OPT_fno_char8__t,
                                OPT_fno_operator_names,
                                OPT_fshort_enums,
                                OPT_fshort_wchar,
                                OPT_fsigned_char,
                                OPT_ftemplate_depth_EQ,
                                OPT_funsigned_char,
                                OPT_fno_exceptions,
                                OPT_fno_rtti,
                                OPT_frtti,
                                OPT_gcc_toolchain,
                                OPT_gcc_install_dir_EQ,
                                OPT_m_x86_Features_Group,
                                OPT_march_EQ,
                                OPT_nostdincxx,
                                OPT_pthread,
                                OPT_stdlib_EQ,
                                OPT_target};
  return llvm::any_of(Kept, [&](ID Id) { return Option.matches(Id); });
}

/// Intel's compilers also take a processor after -x, as in -xHost or -xavx2.
static void readLanguage(StringRef Name, BuildFlags &Flags) {
  static constexpr StringRef Others[] = {
      "hip",       "cl",       "f77",  "f95",        "objective-",
      "assembler", "c-header", "c++-", "cpp-output", "ir"};
  const auto Known = llvm::StringSwitch<std::optional<Language>>(Name)
                         .Cases({"cu", "cuda"}, Language::Cuda)
                         .Case("c++", Language::Cxx)
                         .Case("c", Language::C)
                         .Default(std::nullopt);
  if (Known || llvm::any_of(Others, [&](StringRef Other) {
        return Name.starts_with(Other);
      }))
    Flags.Lang = Known;
  if (Name == "hip")
    Flags.OtherLanguage = "HIP";
}

/// A forced include is looked for where the command runs, then on the path.
static std::string forcedInclude(StringRef Name, StringRef Folder) {
  std::string Path = resolveFolderOf(Name, Folder);
  return llvm::sys::fs::exists(Path) ? Path : Name.str();
}

static void readOption(const llvm::opt::Arg &Argument,
                       const llvm::opt::ArgList &All, StringRef Folder,
                       BuildFlags &Flags) {
  const StringRef Value = Argument.getNumValues() ? Argument.getValue() : "";
  // CMake spells a system folder `-isystem=DIR` for nvcc.
  const auto Path = [&] { return resolvePath(Value.ltrim('='), Folder); };
  switch (Argument.getOption().getID()) {
  case OPT_D:
    return Flags.Options.push_back("-D" + Value.str());
  case OPT_U:
    return Flags.Options.push_back("-U" + Value.str());
  case OPT_include:
    return Flags.Options.push_back("-include" + forcedInclude(Value, Folder));
  case OPT_imacros:
    return Flags.Options.push_back("-imacros" + forcedInclude(Value, Folder));
  case OPT__sysroot_EQ:
    return Flags.Options.push_back("--sysroot=" + Path());
  case OPT_iquote:
    return Flags.QuoteFolders.push_back(Path());
  case OPT_I:
    return Flags.IncludeFolders.push_back(Path());
  case OPT_isystem:
    return Flags.SystemFolders.push_back(Path());
  case OPT_idirafter:
    return Flags.AfterFolders.push_back(Path());
  case OPT_x:
    return readLanguage(Value, Flags);
  case OPT_std_EQ:
    Flags.Standard = Value;
    return;
  case OPT_cuda_path_EQ:
    Flags.ToolkitHint = Path();
    return;
  case OPT_fgpu_rdc:
    Flags.RelocatableDeviceCode = true;
    return;
  case OPT_fopenmp:
  case OPT_fopenmp_EQ:
    Flags.OpenMP = true;
    return;
  case OPT_W_Joined:
    // Fixes heed these. Clang's own warnings stay off.
    if (Value.contains("shadow") ||
        Value.ends_with("declaration-after-statement"))
      Flags.Options.insert(Flags.Options.end(),
                           {"-W" + Value.str(), "-Wno-everything"});
    return;
  default:
    if (bearsOnParsing(Argument.getOption())) {
      llvm::opt::ArgStringList Words;
      Argument.render(All, Words);
      llvm::append_range(Flags.Options, Words);
    }
  }
}

/// Opens the wrappers that pass an option to the preprocessor.
static void unwrap(llvm::SmallVectorImpl<const char *> &Words,
                   llvm::StringSaver &Saver) {
  llvm::SmallVector<const char *> Plain;
  for (const char *Spelling : Words) {
    StringRef Word = Spelling;
    if (Word.consume_front("-Wp,")) {
      for (const StringRef Part : llvm::split(Word, ','))
        Plain.push_back(Saver.save(Part).begin());
    } else if (Word != "-Xclang" && Word != "-Xpreprocessor" &&
               Word != "-Xarch_host") {
      Plain.push_back(Spelling);
    }
  }
  Words = std::move(Plain);
}

llvm::Error readHostFlags(llvm::ArrayRef<std::string> Arguments,
                          StringRef Folder, BuildFlags &Flags) {
  llvm::BumpPtrAllocator Memory;
  llvm::StringSaver Saver(Memory);
  llvm::SmallVector<const char *> Words;
  for (const std::string &Word : Arguments)
    // CMake names a map of C++ modules that only the build writes.
    if (!StringRef(Word).ends_with(".modmap"))
      Words.push_back(Word.c_str());
  for (StringRef Word : Words)
    if (Word.consume_front("@"))
      Flags.OptionsFiles.push_back(resolvePath(Word, Folder));
  if (llvm::Error Failed =
          llvm::cl::ExpansionContext(Memory, llvm::cl::TokenizeGNUCommandLine)
              .setCurrentDir(Folder)
              .expandResponseFiles(Words))
    return Failed;
  unwrap(Words, Saver);

  unsigned MissingIndex = 0;
  unsigned MissingCount = 0;
  const llvm::opt::InputArgList All = clang::getDriverOptTable().ParseArgs(
      Words, MissingIndex, MissingCount, llvm::opt::Visibility(ClangOption));
  for (const llvm::opt::Arg *Argument : All) {
    if (Argument->getOption().matches(OPT_INPUT) &&
        Argument->getValue()[0] == '@')
      return llvm::createStringError(
          "cannot read options file '" +
          resolvePath(Argument->getValue() + 1, Folder) + "'");
    readOption(*Argument, All, Folder, Flags);
  }
  // The level itself changes no macro.
  if (const llvm::opt::Arg *Level = All.getLastArg(OPT_O_Group);
      Level && !Level->getOption().matches(OPT_O0))
    Flags.Options.emplace_back("-O2");
  return llvm::Error::success();
}

} // namespace cudatidy
