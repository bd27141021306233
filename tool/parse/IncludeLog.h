// What the preprocessor has been through.

#ifndef CUDA_TIDY_TOOL_PARSE_INCLUDELOG_H
#define CUDA_TIDY_TOOL_PARSE_INCLUDELOG_H

#include "tool/cache/Preambles.h"
#include "tool/parse/Prefix.h"
#include "clang/Lex/PPCallbacks.h"
#include "llvm/ADT/StringSet.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace cudatidy {

class IncludeLog : public clang::PPCallbacks {
public:
  explicit IncludeLog(clang::Preprocessor &PP) : PP(PP) {}

  /// Each inclusion of a file that is no system header.
  llvm::ArrayRef<clang::FileID> files() const { return Files; }
  /// The first inclusion of any file.
  clang::FileID find(clang::FileEntryRef File) const;

  /// Fills in the files, without their skips, and the steps.
  void save(PreambleRecord &Record) const;
  /// Shift is what loading has added to the preamble's offsets.
  void restore(const PreambleRecord &Record, int Shift);

  /// Call before each step of a prefix.
  void beginStep() { Steps.emplace_back(); }
  /// Whether the steps so far went as they would have gone inside Outer: none
  /// included it or tested its guard, and its conditions would have let them
  /// in.
  bool isFaithfulTo(const Enclosure &Outer) const;

private:
  void LexedFileChanged(clang::FileID File, LexedFileChangeReason Reason,
                        clang::SrcMgr::CharacteristicKind, clang::FileID,
                        clang::SourceLocation) override;
  void Defined(const clang::Token &Name, const clang::MacroDefinition &,
               clang::SourceRange) override {
    noteTest(Name);
  }
  void Ifdef(clang::SourceLocation, const clang::Token &Name,
             const clang::MacroDefinition &) override {
    noteTest(Name);
  }
  void Ifndef(clang::SourceLocation, const clang::Token &Name,
              const clang::MacroDefinition &) override {
    noteTest(Name);
  }
  void noteTest(const clang::Token &Name);
  bool hasOneDefinition(llvm::StringRef Name) const;
  llvm::StringRef pathOf(clang::FileID File) const;

  clang::Preprocessor &PP;
  std::vector<clang::FileID> Files;
  /// By resolved path.
  llvm::StringMap<clang::SourceLocation> Starts;
  /// For each step, the files that it entered and the undefined macros that it
  /// tested.
  std::vector<llvm::StringSet<>> Steps;
};

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_PARSE_INCLUDELOG_H
