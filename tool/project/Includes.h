// Reading a file's includes, and finding them, without running a preprocessor.

#ifndef CUDA_TIDY_TOOL_PROJECT_INCLUDES_H
#define CUDA_TIDY_TOOL_PROJECT_INCLUDES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace cudatidy {

struct Include {
  std::string Name;
  bool IsAngled = false;
};

/// Every include that names its file, whatever conditions stand around it.
std::vector<Include> allIncludes(llvm::StringRef Source);

/// What a file starts with, up to anything but a guard, an include or a block
/// for another platform.
struct Opening {
  std::vector<Include> Includes;
  bool HasPragmaOnce = false;
  /// The macro of an `#ifndef X`, `#define X` that comes first.
  std::string Guard;
  /// The macros, such as _WIN32, that were taken to be undefined.
  std::vector<std::string> Absent;
};
Opening readOpening(llvm::StringRef Source);

/// The search for a project's own headers.
class IncludePath {
public:
  /// Arguments are from Translator::translate(), and must outlive this.
  explicit IncludePath(llvm::ArrayRef<std::string> Arguments);

  struct Match {
    /// Empty for a system header, or one that is missing.
    std::string Path;
    /// Whether `#include <Name>` would mean the same.
    bool IsAsIfAngled = true;
  };
  Match find(const Include &Wanted, llvm::StringRef Includer,
             llvm::function_ref<bool(llvm::StringRef)> IsFile) const;

private:
  std::vector<llvm::StringRef> Quoted;
  std::vector<llvm::StringRef> Angled;
};

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_PROJECT_INCLUDES_H
