// The CUDA code that the preprocessor has passed over.

#ifndef CUDA_TIDY_TOOL_PARSE_SKIPLOG_H
#define CUDA_TIDY_TOOL_PARSE_SKIPLOG_H

#include "tool/cache/Preambles.h"
#include "tool/parse/Conditions.h"
#include "tool/project/CudaCalls.h"
#include "clang/Lex/PPCallbacks.h"
#include "llvm/ADT/MapVector.h"

namespace cudatidy {

class Ownership;
class StatusTypes;

class SkipLog : public clang::PPCallbacks {
public:
  explicit SkipLog(clang::Preprocessor &PP) : PP(PP) {}

  /// Notes the stretch before a compile error, where findings are dropped.
  void addDamage(clang::SourceRange Stretch);

  /// As in IncludeLog, for the files that that has added.
  void save(PreambleRecord &Record) const;
  void restore(const PreambleRecord &Record, int Shift);

  /// Those in the project's files that each inclusion skipped, apart from what
  /// `#if 0` holds. Entered are all the files that were read.
  std::vector<SkippedCall> calls(llvm::ArrayRef<clang::FileID> Entered,
                                 clang::ASTContext &Context, Ownership &Owners,
                                 StatusTypes &Statuses);

private:
  /// The directives of one conditional, up to the branch that is open.
  using Chain = llvm::SmallVector<Directive, 2>;

  void SourceRangeSkipped(clang::SourceRange Range,
                          clang::SourceLocation) override;
  bool isLaunchMacro(llvm::StringRef Name) const;
  MacroState stateOf(llvm::StringRef Name, clang::SourceLocation Loc) const;
  /// False if the branch can never be on.
  bool explain(SkippedCall &Call, clang::FileID File,
               llvm::ArrayRef<Chain> Open) const;
  void explainAll(clang::FileID File, llvm::ArrayRef<SkippedCall> Calls,
                  std::vector<SkippedCall> &Explained) const;

  clang::Preprocessor &PP;
  llvm::MapVector<clang::FileID, std::vector<std::pair<unsigned, unsigned>>>
      Ranges;
  llvm::MapVector<clang::FileID, std::map<unsigned, unsigned>> Damage;
};

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_PARSE_SKIPLOG_H
