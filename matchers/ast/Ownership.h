// The line between code that is read and code that the catalogue describes.

#ifndef CUDA_TIDY_MATCHERS_AST_OWNERSHIP_H
#define CUDA_TIDY_MATCHERS_AST_OWNERSHIP_H

#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"

namespace clang {
class SourceManager;
} // namespace clang

namespace cudatidy {

/// What every version of cuda_check.h holds.
inline constexpr llvm::StringRef CheckHeaderMark = "#define CUDATIDY_CHECK_H";

/// Who owns the code at a location, with the answer kept for each file.
class Ownership {
public:
  explicit Ownership(const clang::SourceManager &Sources) : Sources(Sources) {}

  /// In the toolkit, the C and C++ libraries or the compiler's own headers. The
  /// analysis never reads a function body there, so a parser may skip it.
  bool isOpaque(clang::SourceLocation Loc) {
    return ownerOf(Loc) == Owner::Opaque;
  }
  /// Where findings are reported and fixes are made.
  bool isProject(clang::SourceLocation Loc) {
    return ownerOf(Loc) == Owner::Project;
  }

  /// See ForeignBodies.
  bool isThirdParty(clang::SourceLocation Loc) {
    return ownerOf(Loc) == Owner::ThirdParty;
  }

  /// In a copy of cuda_check.h, which is read like a third party's header.
  bool isCheckHeader(clang::SourceLocation Loc) {
    return ownerOf(Loc) == Owner::CheckHeader;
  }

private:
  enum class Owner : uint8_t { Project, CheckHeader, ThirdParty, Opaque };
  Owner ownerOf(clang::SourceLocation Loc);
  Owner classify(clang::FileID File);
  bool isInToolkit(llvm::StringRef Path);
  bool holdsRuntime(llvm::StringRef Folder);

  const clang::SourceManager &Sources;
  llvm::DenseMap<clang::FileID, Owner> Owners;
  llvm::StringMap<bool> Toolkits;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_AST_OWNERSHIP_H
