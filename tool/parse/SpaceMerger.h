// nvcc only warns where the declarations of a function disagree on __host__ and
// __device__, while Clang takes them for a forbidden overload. They agree once
// every function of the project is implicitly both.

#ifndef CUDA_TIDY_TOOL_PARSE_SPACEMERGER_H
#define CUDA_TIDY_TOOL_PARSE_SPACEMERGER_H

#include "matchers/ast/Ownership.h"
#include "clang/Lex/PPCallbacks.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaCUDA.h"

namespace cudatidy {

class SpaceMerger : public clang::PPCallbacks {
public:
  SpaceMerger(clang::Sema &Semantics, Ownership &Owners)
      : Semantics(Semantics), Owners(Owners) {}

private:
  /// Other headers are left out, since Clang's own overload by execution space.
  void LexedFileChanged(clang::FileID File, LexedFileChangeReason,
                        clang::SrcMgr::CharacteristicKind, clang::FileID,
                        clang::SourceLocation) override {
    Semantics.CUDA().PopForceHostDevice();
    if (Owners.isProject(
            Semantics.getSourceManager().getLocForStartOfFile(File)))
      Semantics.CUDA().PushForceHostDevice();
  }

  clang::Sema &Semantics;
  Ownership &Owners;
};

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_PARSE_SPACEMERGER_H
