#include "tool/nvcc/ClangHome.h"
#include "tool/nvcc/Dialect.h"
#include "tool/support/Paths.h"
#include "clang/Basic/Version.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <dlfcn.h>

namespace cudatidy {

static std::string resourcesBelow(const std::string &Prefix) {
  return Prefix + "/lib/clang/" CLANG_VERSION_MAJOR_STRING;
}

static std::string findPrefix() {
  if (!embeddedClangHeaders().empty())
    return BuiltinDialectFolder.str();
  Dl_info Library;
  if (dladdr(reinterpret_cast<void *>(&clang::getClangFullVersion), &Library)) {
    const llvm::StringRef Folder =
        llvm::sys::path::parent_path(Library.dli_fname);
    // Debian keeps the library in /usr/lib/TRIPLE, apart from the rest.
    for (const char *Relative : {"..", "../llvm-" CLANG_VERSION_MAJOR_STRING}) {
      std::string Prefix = resolvePath(Relative, Folder);
      if (llvm::sys::fs::exists(resourcesBelow(Prefix) + "/include/stddef.h"))
        return Prefix;
    }
  }
  return CUDA_TIDY_CLANG_PREFIX;
}

const std::string &clangPrefix() {
  static const std::string Prefix = findPrefix();
  return Prefix;
}

std::string clangResourceFolder() { return resourcesBelow(clangPrefix()); }

} // namespace cudatidy
