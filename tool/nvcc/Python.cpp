#include "tool/nvcc/Python.h"
#include "tool/support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

using llvm::StringRef;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace cudatidy {

static std::string variable(StringRef Name) {
  return llvm::sys::Process::GetEnv(Name).value_or("");
}

std::vector<std::string> pythonPrefixes() {
  std::vector<std::string> Prefixes = {variable("VIRTUAL_ENV"),
                                       variable("CONDA_PREFIX")};
  // An environment's python is a link to that of the installation which it came
  // from.
  if (const auto Program = llvm::sys::findProgramByName("python3"))
    for (const std::string &Path : {*Program, resolvePath(*Program)})
      Prefixes.emplace_back(path::parent_path(path::parent_path(Path)));
  llvm::append_values(Prefixes, variable("HOME") + "/.local", "/usr/local",
                      "/usr");
  llvm::erase(Prefixes, "");
  return Prefixes;
}

/// The first of Wanted below a folder such as PREFIX/lib/python3.12.
static std::string findBelowVersion(StringRef Part,
                                    llvm::ArrayRef<std::string> Wanted) {
  for (const std::string &Prefix : pythonPrefixes())
    for (const std::string &Folder : entriesOf(Prefix + Part))
      if (path::filename(Folder).starts_with("python3"))
        for (const std::string &Rest : Wanted)
          if (fs::exists(Folder + Rest))
            return resolvePath(Folder + Rest);
  return "";
}

std::string findPythonPackage(StringRef Name) {
  const std::string Search = variable("PYTHONPATH");
  for (const StringRef Folder : llvm::split(Search, ':'))
    if (!Folder.empty() && fs::is_directory(Folder + "/" + Name))
      return resolvePath(Folder + "/" + Name);
  return findBelowVersion(
      "/lib", {"/site-packages/" + Name.str(), "/dist-packages/" + Name.str()});
}

std::string findPythonHeaders() {
  return path::parent_path(findBelowVersion("/include", {"/Python.h"})).str();
}

} // namespace cudatidy
