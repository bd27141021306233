// The line between code that is read and code that the catalogue describes.

#ifndef CUDA_TIDY_MATCHERS_SOURCE_OWNERSHIP_H
#define CUDA_TIDY_MATCHERS_SOURCE_OWNERSHIP_H

#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/DenseMap.h"

namespace clang {
class SourceManager;
} // namespace clang

namespace cudatidy {

/// Who owns the code at a location, with the answer kept for each file.
class Ownership {
public:
  explicit Ownership(const clang::SourceManager &Sources) : Sources(Sources) {}

  /// In the toolkit, the C and C++ libraries or the compiler's own headers. The
  /// analysis never reads a function body there, so a parser may skip it.
  /// Other system headers are read, since they may define checkers.
  bool isOpaque(clang::SourceLocation Loc) {
    return ownerOf(Loc) == Owner::Opaque;
  }
  /// Where findings are reported and fixes are made.
  bool isProject(clang::SourceLocation Loc) {
    return ownerOf(Loc) == Owner::Project;
  }

private:
  enum class Owner : uint8_t { Project, ThirdParty, Opaque };
  Owner ownerOf(clang::SourceLocation Loc);
  Owner classify(clang::FileID File) const;

  const clang::SourceManager &Sources;
  llvm::DenseMap<clang::FileID, Owner> Owners;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_SOURCE_OWNERSHIP_H
