// What the self-contained program has in place of its system's files.

#include "tool/nvcc/Dialect.h"
#include <pwd.h>

namespace cudatidy {

llvm::ArrayRef<DialectHeader> embeddedClangHeaders() {
#include "tool/standalone/ClangHeaders.inc"
  return Headers;
}

} // namespace cudatidy

// LLVM asks for the user's entry if HOME is not set. A static C library would
// load the system's modules to answer, and those are made for another.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" int __wrap_getpwnam_r(const char *, passwd *, char *, size_t,
                                 passwd **Found) {
  *Found = nullptr;
  return 0;
}
extern "C" int __wrap_getpwuid_r(uid_t, passwd *, char *, size_t,
                                 passwd **Found) {
  *Found = nullptr;
  return 0;
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
