// The files as an analysis sees them, and the facts about them that a result
// rests on.

#ifndef CUDA_TIDY_TOOL_CACHE_FILEVIEW_H
#define CUDA_TIDY_TOOL_CACHE_FILEVIEW_H

#include "tool/cache/Outcome.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/MemoryBuffer.h"
#include <shared_mutex>

namespace cudatidy {

enum class FileKind : uint8_t { Missing, File, Folder };

/// A question that a parse asked of the file system, with the answer. Searches
/// that found nothing count too: that is how a new header that shadows an old
/// one is noticed.
struct Observation {
  enum class Question : uint8_t { Kind, Contents, Listing, Target };

  Question Asked = Question::Kind;
  Symbol Path;
  /// A FileKind, or a hash of the contents or of the listing.
  uint64_t Answer = 0;
  /// Where Path's symbolic links lead.
  Symbol Target;

  bool operator==(const Observation &) const = default;
  void fields(auto &Visit) { Visit(Asked, Path, Answer, Target); }
};

/// The disk, with unsaved contents and the dialect's headers laid over it.
class FileView {
public:
  explicit FileView(const Overlay &Unsaved) : Unsaved(Unsaved) {}

  FileKind kindOf(llvm::StringRef Path) const;
  bool isUnsaved(llvm::StringRef Path) const;
  /// Only of regular files, since a pipe or a device may never end.
  llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>>
  read(llvm::StringRef Path) const;

  /// A question keeps its first answer for the view's life. Threads may share
  /// these two.
  Observation observe(Observation::Question Asked, Symbol Path);
  /// Whether all would have the same answers now.
  bool confirms(llvm::ArrayRef<Observation> Observations);

private:
  std::optional<llvm::StringRef> inMemory(llvm::StringRef Path) const;
  bool isFolderInMemory(llvm::StringRef Path) const;
  Observation ask(Observation::Question Asked, Symbol Path) const;

  const Overlay &Unsaved;
  std::shared_mutex Lock;
  llvm::DenseMap<std::pair<const void *, unsigned>, Observation> Answers;
};

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_CACHE_FILEVIEW_H
