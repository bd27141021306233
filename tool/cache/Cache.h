// Results on disk, found by what they were made from. A cache only saves time:
// an entry that cannot be written or read is as good as absent.

#ifndef CUDA_TIDY_TOOL_CACHE_CACHE_H
#define CUDA_TIDY_TOOL_CACHE_CACHE_H

#include "tool/cache/FileView.h"

namespace cudatidy {

class Cache {
public:
  /// With no Folder it holds nothing. Paths below Root are stored relative to
  /// it, so that entries serve another checkout.
  Cache(llvm::StringRef Folder, llvm::StringRef Root)
      : Folder(Folder), Root(Root) {}

  bool isEnabled() const { return !Folder.empty(); }
  llvm::StringRef root() const { return Root; }

  /// Stands for everything that decides a unit's outcome, except the contents
  /// of files.
  std::string commandKey(llvm::StringRef File,
                         llvm::ArrayRef<std::string> Arguments,
                         const Config &Settings) const;

  /// A quick look. If it is false, find() finds nothing.
  bool mayHold(llvm::StringRef CommandKey, llvm::StringRef File,
               FileView &View) const;
  /// The outcome of that command on File, if all that it rests on still holds.
  std::optional<Outcome> find(llvm::StringRef CommandKey, llvm::StringRef File,
                              FileView &View) const;
  void store(llvm::StringRef CommandKey, uint64_t SourceHash,
             const SavedOutcome &Saved,
             llvm::ArrayRef<Observation> Evidence) const;

  /// Entries are whole or absent, whoever else writes them or is killed at it,
  /// and each belongs to one build of cuda-tidy.
  std::optional<std::string> read(llvm::StringRef Key) const;
  void write(llvm::StringRef Key, llvm::StringRef Bytes) const;
  /// As read(), for a large entry. The bytes last as long as the buffer.
  std::pair<std::unique_ptr<llvm::MemoryBuffer>, llvm::StringRef>
  map(llvm::StringRef Key) const;
  /// A quick look, which does not see damage.
  bool has(llvm::StringRef Key) const;
  void remove(llvm::StringRef Key) const;

  /// In bytes: $CUDA_TIDY_CACHE_MB or else 1024 MiB. Nothing if that is no
  /// positive number.
  static std::optional<uint64_t> sizeCap();

  /// Removes the least recently used entries that exceed that.
  void prune() const;

private:
  std::string pathOf(llvm::StringRef Key) const;

  std::string Folder;
  std::string Root;
};

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_CACHE_CACHE_H
