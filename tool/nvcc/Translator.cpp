#include "tool/nvcc/Translator.h"
#include "tool/nvcc/BuildFlags.h"
#include "clang/Basic/LangStandard.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

using llvm::StringRef;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace cudatidy {

using Words = std::vector<std::string>;

/// The omp.h of the newest GCC, or nothing.
static std::string findOpenMPHeader() {
  std::string Newest;
  for (const std::string &Target : entriesOf("/usr/lib/gcc"))
    for (const std::string &Version : entriesOf(Target))
      if (const std::string Header = Version + "/include/omp.h";
          fs::exists(Header) && StringRef(Header).compare_numeric(Newest) > 0)
        Newest = Header;
  return Newest;
}

static StringRef nameOf(Language Lang) {
  return Lang == Language::Cuda ? "cuda" : Lang == Language::Cxx ? "c++" : "c";
}

/// GCC only warns of a standard that is meant for the other language.
static bool suits(StringRef Standard, Language Lang) {
  const clang::LangStandard *Known =
      clang::LangStandard::getLangStandardForName(Standard);
  if (!Known)
    return Standard.contains("++") && Lang != Language::C;
  return Known->isCPlusPlus() == (Lang != Language::C);
}

/// Compilers search these anyway, and break if they come too early.
static bool isStandardFolder(StringRef Folder) {
  return Folder == "/usr/include" || Folder == "/usr/local/include";
}

static bool isToolkitFolder(StringRef Folder) {
  return holdsRuntimeHeaders(
      path::filename(Folder) == "cccl" ? path::parent_path(Folder) : Folder);
}

llvm::Expected<Toolkit> Translator::toolkitFor(const BuildFlags &Flags) {
  std::string Hint = Flags.ToolkitHint;
  for (const std::string &Folder : llvm::concat<const std::string>(
           Flags.IncludeFolders, Flags.SystemFolders))
    if (Hint.empty() && holdsRuntimeHeaders(Folder))
      Hint = Folder;
  if (const auto Known = Toolkits.find(Hint); Known != Toolkits.end())
    return Known->second;
  llvm::Expected<Toolkit> Found = findToolkit(CudaPath, Hint);
  if (Found)
    Toolkits[Hint] = *Found;
  return Found;
}

void Translator::addSearchPath(const BuildFlags &Flags, const Toolkit *Cuda,
                               Words &Arguments) const {
  // A toolkit's headers are system headers however the build names them, and
  // those of the chosen toolkit come first.
  Words System;
  Words Toolkits;
  if (Cuda) {
    Toolkits = {Cuda->Include, Cuda->Include + "/cccl"};
    llvm::append_range(Toolkits, Cuda->MoreIncludes);
  }
  for (const std::string &Folder : Flags.SystemFolders)
    (isToolkitFolder(Folder) ? Toolkits : System).push_back(Folder);
  llvm::copy_if(Flags.IncludeFolders, std::back_inserter(Toolkits),
                isToolkitFolder);
  llvm::append_range(System, Toolkits);

  llvm::StringSet<> Seen;
  const auto Add = [&](StringRef Flag, const std::string &Folder) {
    if (!isStandardFolder(Folder) && Seen.insert(Folder).second)
      Arguments.push_back(Flag.str() + Folder);
  };
  for (const std::string &Folder : Flags.QuoteFolders)
    Arguments.push_back("-iquote" + Folder);
  for (const std::string &Folder : Flags.IncludeFolders)
    if (!llvm::is_contained(System, Folder))
      Add("-I", Folder);
  for (const std::string &Folder : System)
    Add("-isystem", Folder);
  for (const std::string &Folder : Flags.AfterFolders)
    Add("-idirafter", Folder);
  Add("-idirafter", DialectFolder + "/system");

  static const std::string OpenMPHeader = findOpenMPHeader();
  if (!OpenMPHeader.empty())
    Arguments.push_back("-DCUDA_TIDY_GCC_OMP_H=\"" + OpenMPHeader + "\"");
}

static std::string ownMacro(StringRef Name, unsigned Value) {
  return llvm::formatv("-D{0}{1}={2}", OwnMacroPrefix, Name, Value);
}

/// Returns whether the file is parsed for another kind of processor.
bool Translator::addHostCompiler(const BuildFlags &Flags, Words &Arguments) {
  const auto [Entry, IsNew] = Compilers.try_emplace(Flags.HostCompiler);
  if (IsNew)
    Entry->second = findGcc(Flags.HostCompiler);
  const std::optional<Gcc> &Host = Entry->second;
  const auto IsGiven = [&](StringRef Start) {
    return llvm::any_of(Flags.Options, [&](StringRef Option) {
      return Option.starts_with(Start);
    });
  };
  if (!Host || IsGiven("--target") || IsGiven("--gcc-"))
    return IsGiven("--target");
  if (!Host->IsDefault)
    Arguments.push_back("--gcc-install-dir=" + Host->Folder);
  if (!Host->Target.empty())
    Arguments.push_back("--target=" + Host->Target);
  if (!path::filename(Flags.HostCompiler).contains("clang"))
    llvm::append_values(
        Arguments, ownMacro("__GNUC__", Host->Version.getMajor()),
        ownMacro("__GNUC_MINOR__", Host->Version.getMinor().value_or(1)));
  return !Host->Target.empty();
}

/// A cross build is parsed for this machine if its compiler is not installed.
static bool isForOtherProcessor(StringRef Option) {
  const bool IsOnArm = llvm::Triple(llvm::sys::getProcessTriple()).isAArch64();
  return Option.consume_front("-march=") && Option != "native" &&
         Option.starts_with("arm") != IsOnArm;
}

static void addNvccMacros(const BuildFlags &Flags, const Toolkit &Cuda,
                          Words &Arguments) {
  const unsigned Major = Cuda.Version / 1000;
  const unsigned Minor = Cuda.Version % 1000 / 10;
  for (const StringRef Prefix : {"__CUDACC_VER", "__CUDA_API_VER"}) {
    Arguments.push_back(llvm::formatv("-D{0}_MAJOR__={1}", Prefix, Major));
    Arguments.push_back(llvm::formatv("-D{0}_MINOR__={1}", Prefix, Minor));
  }
  Arguments.emplace_back("-D__CUDACC_VER_BUILD__=0");

  std::set<unsigned> Architectures = Flags.Architectures;
  if (Architectures.empty())
    Architectures = {Major >= 13 ? 750U : 520U};
  Arguments.push_back(llvm::formatv("-D__CUDA_ARCH_LIST__={0:$[,]}",
                                    llvm::iterator_range(Architectures)));
  for (const std::string &Macro : Flags.CudaMacros)
    Arguments.push_back("-D" + Macro);
  if (Flags.RelocatableDeviceCode)
    Arguments.emplace_back("-D__CUDACC_RDC__");
}

void Translator::addCudaDialect(const BuildFlags &Flags, const Toolkit &Cuda,
                                Words &Arguments) const {
  // Clang's own search for a toolkit wants programs and libraries that parsing
  // does not. So it is pointed at nothing, and told what it would have learnt.
  llvm::append_values(Arguments, "--cuda-host-only", "-nocudalib", "-nocudainc",
                      "--cuda-path=" + DialectFolder, "-Xclang",
                      "-target-sdk-version=12.9", "-Xclang",
                      "-fcuda-allow-variadic-functions", "-fgpu-defer-diag",
                      "-includecuda_tidy_nvcc.h");
  if (Flags.RelocatableDeviceCode)
    Arguments.emplace_back("-fgpu-rdc");
  if (Flags.IsNvcc)
    addNvccMacros(Flags, Cuda, Arguments);

  const auto HasOwnCudaHeader = [](const std::string &Folder) {
    return fs::exists(Folder + "/cuda.h") && !isToolkitFolder(Folder);
  };
  if (llvm::any_of(Flags.IncludeFolders, HasOwnCudaHeader))
    llvm::append_values(Arguments, "-iquote" + DialectFolder + "/shadow",
                        "-DCUDA_TIDY_TOOLKIT_CUDA_H=\"" + Cuda.Include +
                            "/cuda.h\"");
}

llvm::Expected<Words>
Translator::translate(const clang::tooling::CompileCommand &Command) {
  llvm::Expected<BuildFlags> Flags = readBuildFlags(Command);
  if (!Flags)
    return Flags.takeError();
  return translate(*Flags);
}

llvm::Expected<Words> Translator::translate(const BuildFlags &Flags) {
  if (!Flags.Lang)
    return llvm::createStringError("the file is not CUDA, C++ or C");
  const Language Lang = *Flags.Lang;
  llvm::Expected<Toolkit> Cuda = toolkitFor(Flags);
  if (!Cuda && (Lang == Language::Cuda || !CudaPath.empty()))
    return Cuda.takeError();

  Words Arguments = {"-x" + nameOf(Lang).str(), "-Wno-everything",
                     "-ferror-limit=0"};
  if (suits(Flags.Standard, Lang))
    Arguments.push_back("-std=" + Flags.Standard);
  // GCC allows it on a template, and Clang does not.
  Arguments.emplace_back("-Dtarget_clones(...)=unused");
  if (Flags.OpenMP)
    Arguments.emplace_back("-fopenmp=libomp");
  const bool IsCross = addHostCompiler(Flags, Arguments);
  if (Flags.IsNvcc)
    Arguments.push_back(ownMacro("__NVCC__", 1));
  if (Lang == Language::Cuda)
    addCudaDialect(Flags, *Cuda, Arguments);
  else if (Flags.IsNvcc && Cuda)
    llvm::append_values(
        Arguments, ownMacro("__CUDACC_VER_MAJOR__", Cuda->Version / 1000),
        ownMacro("__CUDACC_VER_MINOR__", Cuda->Version % 1000 / 10));
  addSearchPath(Flags, Cuda ? &*Cuda : nullptr, Arguments);
  llvm::consumeError(Cuda.takeError());
  llvm::copy_if(Flags.Options, std::back_inserter(Arguments),
                [&](StringRef Option) {
                  return IsCross || !isForOtherProcessor(Option);
                });
  return Arguments;
}

} // namespace cudatidy
