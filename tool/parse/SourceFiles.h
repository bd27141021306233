// The file system that Clang is given. It notes every question that is put to
// it, and respells what Clang cannot read.

#ifndef CUDA_TIDY_TOOL_PARSE_SOURCEFILES_H
#define CUDA_TIDY_TOOL_PARSE_SOURCEFILES_H

#include "tool/cache/FileView.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace cudatidy {

class SourceFiles : public llvm::vfs::ProxyFileSystem {
public:
  SourceFiles() : ProxyFileSystem(llvm::vfs::getRealFileSystem()) {}

  /// Holds for the files that are opened from now on.
  void setUnsaved(Overlay Files) { Unsaved = std::move(Files); }

  /// See ParseMode::WithoutThis.
  void blankThis(std::vector<Location> Places) { Blanked = std::move(Places); }

  /// Where addPreamble() puts it.
  static constexpr llvm::StringLiteral PreamblePath = "/cuda-tidy-preamble";
  /// Takes Basis for its own evidence. Bytes must last.
  void addPreamble(llvm::StringRef Bytes, llvm::ArrayRef<Observation> Basis);

  /// Path's resolved name and hash. It must have been read. Where its links
  /// lead becomes part of the evidence.
  FileRead describe(llvm::StringRef Path);
  llvm::ArrayRef<Observation> evidence() const { return Evidence; }
  bool hasReadUnsaved() const { return HasReadUnsaved; }

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &Name) override;
  bool exists(const llvm::Twine &Path) override { return bool(status(Path)); }
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &Name) override;
  llvm::vfs::directory_iterator dir_begin(const llvm::Twine &Folder,
                                          std::error_code &Code) override;
  std::error_code getRealPath(const llvm::Twine &Path,
                              llvm::SmallVectorImpl<char> &Output) override;

private:
  void note(const Observation &Seen);
  FileKind noteKind(llvm::StringRef Path);

  Overlay Unsaved;
  std::vector<Location> Blanked;
  FileView View{Unsaved};
  std::vector<Observation> Evidence;
  llvm::DenseSet<std::tuple<const void *, unsigned, uint64_t>> Noted;
  /// By resolved path, as each was first read.
  llvm::StringMap<uint64_t> Hashes;
  bool HasReadUnsaved = false;

  llvm::StringRef Preamble;
  /// By the identity of the path under which the preamble read it.
  llvm::DenseMap<const void *, uint64_t> HashesInPreamble;
};

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_PARSE_SOURCEFILES_H
