// The includes that a unit starts with, as steps that can be parsed ahead of
// it. Units whose steps agree can then share that work.
//
// The steps look through the project's headers: if a.cu starts with "a.cuh",
// which starts with "common.cuh", they are common.cuh and then a.cuh. When the
// unit's own text follows, the headers' guards make its includes do nothing.

#ifndef CUDA_TIDY_TOOL_PARSE_PREFIX_H
#define CUDA_TIDY_TOOL_PARSE_PREFIX_H

#include "tool/cache/FileView.h"
#include "tool/project/Includes.h"
#include "tool/project/Project.h"
#include "llvm/ADT/StringMap.h"

namespace cudatidy {

/// A file whose first includes were taken as steps, and so are parsed before it
/// instead of inside it. That is the same only if they cannot tell.
struct Enclosure {
  /// Resolved.
  std::string File;
  /// See Opening for these.
  std::string Guard;
  std::vector<std::string> Absent;
  std::vector<std::string> Present;
  /// The steps that came from it.
  unsigned First = 0;
  unsigned End = 0;

  void fields(auto &Visit) { Visit(File, Guard, Absent, Present, First, End); }
};

struct Prefix {
  struct Step {
    /// Equal in steps that mean the same, given the same flags.
    std::string Header;
    /// The line to parse.
    std::string Directive;
  };

  std::vector<Step> Steps;
  std::vector<Enclosure> Enclosures;
  /// The steps up to the last that may be of a large library.
  size_t HeavySteps = 0;
  /// A guess at the cost of the whole unit, in bytes of source.
  uint64_t Weight = 0;
};

class PrefixFinder {
public:
  explicit PrefixFinder(const FileView &View) : View(View) {}

  Prefix prefixOf(const Unit &Source);

private:
  class Walk;
  struct Scanned {
    Opening Start;
    std::unique_ptr<llvm::MemoryBuffer> Text;
  };
  const Scanned &scan(llvm::StringRef Path,
                      llvm::ArrayRef<std::string> Arguments);

  const FileView &View;
  llvm::StringMap<Scanned> Files;
};

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_PARSE_PREFIX_H
