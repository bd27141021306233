// Tells a project's own files from those that it only uses.

#ifndef CUDA_TIDY_TOOL_SUPPORT_PROVENANCE_H
#define CUDA_TIDY_TOOL_SUPPORT_PROVENANCE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include <map>
#include <mutex>
#include <string>
#include <vector>

namespace cudatidy {

/// The outermost folder, or the file, that is not the project's to edit.
struct ForeignPlace {
  enum Kind : uint8_t {
    Vendored,
    Submodule,
    Installed,
    Generated,
    Outside,
    Ignored
  };

  llvm::StringRef Path;
  Kind Is = Vendored;

  /// Such as "installed".
  llvm::StringRef describe() const;
};

/// Paths are absolute, with symbolic links resolved. Safe to share between
/// threads.
class Provenance {
public:
  /// Root is the project's top. Named are the paths that the user gave.
  Provenance(std::string Root, std::vector<std::string> Named);

  /// Learns which of Files git ignores. It is not asked about any other.
  void askGit(llvm::ArrayRef<llvm::StringRef> Files);

  /// Nothing for a file of the project's. The path is a part of File.
  std::optional<ForeignPlace> placeOf(llvm::StringRef File);
  /// Whether findings in a file of that place are wanted all the same.
  bool isReported(llvm::StringRef File, const ForeignPlace &Place) const;

private:
  std::optional<ForeignPlace::Kind> kindOf(llvm::StringRef Folder);

  std::string Root;
  std::vector<std::string> Named;
  bool IsCheckout;
  std::mutex Lock;
  llvm::StringMap<std::optional<ForeignPlace::Kind>> Folders;
  llvm::StringMap<bool> IsIgnored;
};

/// The nearest repository at or above Folder, or the empty string.
llvm::StringRef checkoutHolding(llvm::StringRef Folder);

bool isBuildTree(llvm::StringRef Folder);

/// Whether it holds installed packages, as a Python environment does.
bool isInstallation(llvm::StringRef Folder);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_SUPPORT_PROVENANCE_H
