// A pattern for paths, in the style of .gitignore.

#ifndef CUDA_TIDY_TOOL_CONFIG_PATHPATTERN_H
#define CUDA_TIDY_TOOL_CONFIG_PATHPATTERN_H

#include "llvm/Support/Error.h"
#include "llvm/Support/GlobPattern.h"
#include <optional>
#include <vector>

namespace cudatidy {

/// A pattern with a slash before its end is anchored; any other matches at
/// every depth. '*' stays within one name, and '**' stands for any folders.
class PathPattern {
public:
  static llvm::Expected<PathPattern> create(llvm::StringRef Text);

  /// Whether the relative Path, or a folder that holds it, matches.
  bool matches(llvm::StringRef Path) const;

private:
  /// One for each name of the path. An absent one is '**'.
  std::vector<std::optional<llvm::GlobPattern>> Parts;
};

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_CONFIG_PATHPATTERN_H
