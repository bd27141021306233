// Reading a file's includes, and finding them, without running a preprocessor.

#ifndef CUDA_TIDY_TOOL_PROJECT_INCLUDES_H
#define CUDA_TIDY_TOOL_PROJECT_INCLUDES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringMap.h"
#include <string>
#include <vector>

namespace cudatidy {

struct Include {
  std::string Name;
  bool IsAngled = false;
};

/// Every include that names its file, whatever conditions stand around it.
std::vector<Include> allIncludes(llvm::StringRef Source);

/// What a file starts with: its guard, its includes, and the switches and the
/// blocks among them that are easy to tell.
struct Opening {
  struct Line {
    Include Wanted;
    /// Or else what follows a `#define`.
    std::string Definition;
  };
  std::vector<Line> Lines;
  /// Whether the file has nothing else.
  bool IsAll = false;
  bool HasPragmaOnce = false;
  /// The macro of an `#ifndef X`, `#define X` that comes first.
  std::string Guard;
  /// The macros, such as _WIN32, that were taken to be undefined.
  std::vector<std::string> Absent;
  /// Those that were taken to keep the one definition that they have.
  std::vector<std::string> Present;
  /// Whether it may be otherwise with other flags.
  bool DependsOnFlags = false;
};
/// IsDefined tells of the command line.
Opening readOpening(llvm::StringRef Source,
                    llvm::function_ref<bool(llvm::StringRef)> IsDefined);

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

/// Reads each file once.
class IncludeGraph {
public:
  llvm::ArrayRef<Include> includesOf(llvm::StringRef File);
  /// Gives Visit each include that Source reaches, with the path that it names
  /// or none. Returns false as soon as Visit does.
  bool follow(llvm::StringRef Source, const IncludePath &Search,
              llvm::function_ref<bool(const Include &, llvm::StringRef)> Visit);

private:
  llvm::StringMap<std::vector<Include>> ByFile;
};

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_PROJECT_INCLUDES_H
