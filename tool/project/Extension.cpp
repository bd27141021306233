#include "tool/project/Extension.h"
#include "tool/nvcc/Python.h"
#include "tool/project/Tree.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"

#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using clang::tooling::CompileCommand;
using llvm::StringRef;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace cudatidy {

std::string findExtensionBuild(StringRef Folder) {
  for (const std::string &Temporary : entriesOf(Folder + "/build"))
    if (const std::string Path = Temporary + "/build.ninja";
        path::filename(Temporary).starts_with("temp.") && fs::exists(Path))
      return Path;
  return "";
}

bool isExtensionBuild(StringRef Path) {
  return path::filename(Path) == "build.ninja";
}

/// Undoes Ninja's `$ `, `$:` and `$$`.
static std::string unescaped(StringRef Text) {
  std::string Plain;
  for (size_t At = 0; At < Text.size(); ++At)
    Plain += Text[At += Text[At] == '$' && At + 1 != Text.size()];
  return Plain;
}

std::vector<CompileCommand> readExtensionBuild(StringRef Text,
                                               StringRef Folder) {
  llvm::StringMap<std::string> Variables;
  std::vector<CompileCommand> Entries;
  const llvm::Regex Edge("^build .*: (cuda_)?compile (.*)$");
  for (StringRef Line : llvm::split(Text, '\n')) {
    Line = Line.rtrim();
    llvm::SmallVector<StringRef> Parts;
    if (!Edge.match(Line, &Parts)) {
      Variables[Line.split(" = ").first] = unescaped(Line.split(" = ").second);
      continue;
    }
    const std::string Kind = Parts[1].str();
    const std::string Source = unescaped(Parts[2]);
    std::vector<std::string> Words = splitCommand(
        Variables[Kind.empty() ? "cxx" : "nvcc"] + " " +
        Variables[Kind + "cflags"] + " " + Variables[Kind + "post_cflags"]);
    llvm::append_values(Words, "-c", Source);
    Entries.emplace_back(Folder, Source, std::move(Words), "");
  }
  return Entries;
}

bool isExtensionHeader(StringRef Name) {
  return Name == "Python.h" ||
         (Name.contains('/') &&
          llvm::is_contained({"torch", "ATen", "c10", "THC", "pybind11"},
                             Name.split('/').first));
}

/// The macros such as WITH_CUDA that a setup.py names.
static std::vector<std::string> cudaMacrosIn(StringRef Script) {
  const llvm::Regex Switch(
      R"((\(['"]|-D)((WITH|USE|HAVE|ENABLE)_(CUDA|GPU|PYTHON)|[A-Z]+_(WITH|USE)_CUDA)['"=])");
  std::set<std::string> Macros;
  for (llvm::SmallVector<StringRef> Parts; Switch.match(Script, &Parts);
       Script = Script.substr(Parts[0].end() - Script.begin()))
    Macros.insert("-D" + Parts[2].str());
  return {Macros.begin(), Macros.end()};
}

BuildFlags extensionFlags(StringRef Root) {
  BuildFlags Flags;
  if (const std::string Python = findPythonHeaders(); !Python.empty())
    Flags.SystemFolders.push_back(Python);
  const std::string Torch = findPythonPackage("torch");
  if (Torch.empty())
    return Flags;
  // conda keeps the headers with those of its other packages.
  std::vector<std::string> Homes = pythonPrefixes();
  Homes.insert(Homes.begin(), Torch);
  const auto Home = llvm::find_if(Homes, [](const std::string &Folder) {
    return fs::exists(Folder + "/include/ATen");
  });
  const std::string Include =
      resolvePath((Home == Homes.end() ? Torch : *Home) + "/include");
  llvm::append_values(Flags.SystemFolders, Torch + "/include", Include,
                      Include + "/torch/csrc/api/include");

  Flags.Standard = StringRef(sourceText(Torch + "/utils/cpp_extension.py"))
                           .contains("['-std=c++20']")
                       ? "c++20"
                       : "c++17";
  Flags.Options = cudaMacrosIn(sourceText(Root.str() + "/setup.py"));
  llvm::append_values(Flags.Options, "-DTORCH_API_INCLUDE_EXTENSION_H",
                      "-DTORCH_EXTENSION_NAME=extension");
  if (!fs::exists(Include + "/c10/cuda/impl/cuda_cmake_macros.h"))
    Flags.Options.emplace_back("-DC10_CUDA_NO_CMAKE_CONFIGURE_FILE");
  Flags.CudaMacros = {
      "__CUDA_NO_HALF_OPERATORS__", "__CUDA_NO_HALF_CONVERSIONS__",
      "__CUDA_NO_HALF2_OPERATORS__", "__CUDA_NO_BFLOAT16_CONVERSIONS__",
      "__CUDACC_RELAXED_CONSTEXPR__"};
  return Flags;
}

} // namespace cudatidy
