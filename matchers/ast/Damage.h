// Where compile errors may have left holes in the syntax tree.

#ifndef CUDA_TIDY_MATCHERS_AST_DAMAGE_H
#define CUDA_TIDY_MATCHERS_AST_DAMAGE_H

#include "clang/Basic/SourceManager.h"

namespace cudatidy {

class Damage {
public:
  Damage(const clang::SourceManager &Sources,
         llvm::ArrayRef<clang::SourceLocation> Errors)
      : Sources(Sources) {
    for (const clang::SourceLocation Loc : Errors)
      Places.push_back(Sources.getExpansionLoc(Loc));
    llvm::sort(Places);
  }

  bool anyWithin(clang::SourceRange Range) const {
    if (Places.empty())
      return false;
    // Within one file, locations are in the order of the text.
    Range = Sources.getExpansionRange(Range).getAsRange();
    const auto First = llvm::lower_bound(Places, Range.getBegin());
    return First != Places.end() && *First <= Range.getEnd();
  }

private:
  const clang::SourceManager &Sources;
  std::vector<clang::SourceLocation> Places;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_AST_DAMAGE_H
