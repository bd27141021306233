#include "tool/nvcc/HostCompiler.h"
#include "tool/support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"
#include "llvm/TargetParser/Host.h"

using llvm::StringRef;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace cudatidy {

static StringRef processorOf(StringRef Triple) {
  return Triple.split('-').first;
}

/// The newest first. An empty Triple stands for this machine's.
static std::vector<Gcc> installationsIn(StringRef Prefix, StringRef Triple) {
  static const std::string Own = llvm::sys::getProcessTriple();
  const StringRef Wanted = processorOf(Triple.empty() ? Own : Triple);
  std::vector<Gcc> Found;
  for (const StringRef Libraries : {"/lib/gcc", "/lib64/gcc", "/lib/gcc-cross"})
    for (const std::string &Target : entriesOf(Prefix + Libraries))
      if (const StringRef Name = path::filename(Target);
          processorOf(Name) == Wanted && Name.contains("linux"))
        for (const std::string &Folder : entriesOf(Target))
          if (Gcc Each = {Folder,
                          {},
                          Wanted == processorOf(Own) ? "" : Name.str()};
              !Each.Version.tryParse(path::filename(Folder)) &&
              fs::exists(Folder + "/crtbegin.o"))
            Found.push_back(std::move(Each));
  llvm::stable_sort(
      Found, [](const Gcc &A, const Gcc &B) { return A.Version > B.Version; });
  return Found;
}

static std::optional<Gcc> newestWithHeaders(StringRef Prefix, StringRef Triple,
                                            StringRef Major) {
  for (const Gcc &Each : installationsIn(Prefix, Triple)) {
    const std::string Headers =
        "/include/c++/" + path::filename(Each.Folder).str();
    const StringRef Target = path::filename(path::parent_path(Each.Folder));
    if ((Major.empty() || Major == std::to_string(Each.Version.getMajor())) &&
        (fs::exists(Prefix + "/" + Target + Headers) ||
         fs::exists(Each.Folder + "/include/c++") ||
         (Each.Target.empty() && fs::exists(Prefix + Headers))))
      return Each;
  }
  return std::nullopt;
}

std::optional<Gcc> findGcc(StringRef Compiler) {
  std::string Program = Compiler.str();
  if (Compiler.contains('/') && fs::is_directory(Compiler))
    Program += "/g++";
  else if (!Compiler.empty())
    if (const auto OnPath = llvm::sys::findProgramByName(Compiler))
      Program = *OnPath;
  const bool IsInstalled = path::is_absolute(Program) && fs::exists(Program);
  if (IsInstalled)
    Program = resolvePath(Program);

  std::optional<Gcc> Found;
  if (llvm::SmallVector<StringRef> Parts;
      llvm::Regex("^((.*)-)?(g\\+\\+|gcc|c\\+\\+|cc)(-([0-9]+).*)?$")
          .match(path::filename(Program), &Parts))
    Found = newestWithHeaders(
        IsInstalled ? path::parent_path(path::parent_path(Program)) : "/usr",
        Parts[2], Parts[5]);
  if (!Found)
    Found = newestWithHeaders("/usr", "", "");
  if (const std::vector<Gcc> All = installationsIn("/usr", "");
      Found && !All.empty())
    Found->IsDefault = Found->Folder == All.front().Folder;
  return Found;
}

} // namespace cudatidy
