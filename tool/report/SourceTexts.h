// The text of the source files that a report or a fix refers to.

#ifndef CUDA_TIDY_TOOL_REPORT_SOURCETEXTS_H
#define CUDA_TIDY_TOOL_REPORT_SOURCETEXTS_H

#include "matchers/base/Symbol.h"
#include <map>
#include <string>
#include <vector>

namespace cudatidy {

inline constexpr llvm::StringLiteral ByteOrderMark = "\xEF\xBB\xBF";

/// A place as editors and CI services count it.
struct TextPosition {
  /// From 1.
  unsigned Line = 0;
  /// From 1, in UTF-16 code units, after any byte-order mark.
  unsigned Column = 0;
};

/// Reads each file once, when it is first asked for.
class SourceTexts {
public:
  /// Empty if File cannot be read.
  llvm::StringRef text(Symbol File) { return load(File).Text; }
  TextPosition position(Symbol File, unsigned Offset);
  /// Takes Text for File from now on, whatever is on disk.
  void replace(Symbol File, std::string Text) {
    Files[File] = {std::move(Text)};
  }

private:
  struct Source {
    std::string Text;
    /// Filled on demand.
    std::vector<unsigned> LineStarts;
  };
  Source &load(Symbol File);

  std::map<Symbol, Source> Files;
};

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_REPORT_SOURCETEXTS_H
