// What a function still has to undo at a place, without the help of a
// destructor.

#ifndef CUDA_TIDY_FIXITS_CHOOSING_DEBTS_H
#define CUDA_TIDY_FIXITS_CHOOSING_DEBTS_H

#include "matchers/ast/ParsedUnit.h"

namespace cudatidy {

class Debts {
public:
  Debts(ParsedUnit &U, const Body &Source);
  const Body &body() const { return Source; }

  /// Whether S stands between a lock and its unlock, in a capture or a group,
  /// before the device is restored, or before a label that errors jump to.
  bool anyAfter(const clang::Stmt *S) const;

  /// Whether the function releases a resource further down.
  bool releasesAfter(const clang::Stmt *S) const {
    return LastRelease.isValid() &&
           U.Sources.isBeforeInTranslationUnit(S->getEndLoc(), LastRelease);
  }

private:
  ParsedUnit &U;
  const Body &Source;
  /// From where each may begin to where it is paid.
  std::vector<clang::SourceRange> Open;
  clang::SourceLocation LastRelease;
};

} // namespace cudatidy

#endif // CUDA_TIDY_FIXITS_CHOOSING_DEBTS_H
