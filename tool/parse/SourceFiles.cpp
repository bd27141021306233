#include "tool/parse/SourceFiles.h"
#include "tool/nvcc/Dialect.h"
#include "tool/support/Paths.h"
#include "llvm/Support/Path.h"

using llvm::ErrorOr;
using llvm::MemoryBuffer;
using llvm::StringRef;
using llvm::Twine;
using llvm::vfs::Status;
namespace fs = llvm::sys::fs;

namespace cudatidy {

using Question = Observation::Question;

/// A file is known by its resolved path and not by its inode, which an unsaved
/// file lacks and which changes whenever an editor saves.
static Status statusOf(StringRef Path, StringRef Resolved, fs::file_type Type,
                       size_t Size) {
  return Status(Path, fs::UniqueID(0, hashContents(Resolved)), {}, 0, 0, Size,
                Type, fs::all_read);
}

namespace {

class OpenFile : public llvm::vfs::File {
public:
  OpenFile(StringRef Path, std::string Resolved,
           std::unique_ptr<MemoryBuffer> Text)
      : Info(statusOf(Path, Resolved, fs::file_type::regular_file,
                      Text->getBufferSize())),
        Resolved(std::move(Resolved)), Text(std::move(Text)) {}

  ErrorOr<Status> status() override { return Info; }
  ErrorOr<std::string> getName() override { return Resolved; }
  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &, int64_t, bool,
                                                   bool) override {
    return std::move(Text);
  }
  std::error_code close() override { return {}; }

private:
  Status Info;
  std::string Resolved;
  std::unique_ptr<MemoryBuffer> Text;
};

} // namespace

void SourceFiles::note(const Observation &Seen) {
  if (Noted
          .insert({Seen.Path.identity(), static_cast<unsigned>(Seen.Asked),
                   Seen.Answer})
          .second)
    Evidence.push_back(Seen);
}

FileKind SourceFiles::noteKind(StringRef Path) {
  const FileKind Kind = View.kindOf(Path);
  // The slash makes the project's root a path below itself, which moves along.
  note({Question::Kind,
        Symbol(Kind == FileKind::Folder ? Path.str() + "/" : Path.str()),
        static_cast<uint64_t>(Kind)});
  return Kind;
}

void SourceFiles::addPreamble(StringRef Bytes,
                              llvm::ArrayRef<Observation> Basis) {
  Preamble = Bytes;
  for (const Observation &Seen : Basis) {
    note(Seen);
    if (Seen.Asked == Question::Contents)
      HashesInPreamble[Seen.Path.identity()] = Seen.Answer;
  }
}

FileRead SourceFiles::describe(StringRef Path) {
  const Observation Seen = View.observe(Question::Target, Symbol(Path));
  note(Seen);
  const auto Read = Hashes.find(Seen.Target.str());
  return {Seen.Target, Read != Hashes.end()
                           ? Read->second
                           : HashesInPreamble.lookup(Symbol(Path).identity())};
}

ErrorOr<Status> SourceFiles::status(const Twine &Name) {
  const std::string Path = Name.str();
  if (Path == PreamblePath)
    return statusOf(Path, Path, fs::file_type::regular_file, Preamble.size());
  switch (noteKind(Path)) {
  case FileKind::Missing:
    return std::errc::no_such_file_or_directory;
  case FileKind::Folder:
    return statusOf(Path, resolvePath(Path), fs::file_type::directory_file, 0);
  case FileKind::File:
    break;
  }
  // Clang holds a file to the size that it was told here.
  uint64_t Size = 0;
  if (View.isUnsaved(Path) || fs::file_size(Path, Size))
    if (const auto Text = View.read(Path))
      Size = (*Text)->getBufferSize();
  return statusOf(Path, resolvePath(Path), fs::file_type::regular_file, Size);
}

ErrorOr<std::unique_ptr<llvm::vfs::File>>
SourceFiles::openFileForRead(const Twine &Name) {
  const std::string Path = Name.str();
  if (Path == PreamblePath)
    return std::make_unique<OpenFile>(
        Path, Path,
        MemoryBuffer::getMemBuffer(Preamble, Path,
                                   /*RequiresNullTerminator=*/false));
  ErrorOr<std::unique_ptr<MemoryBuffer>> Text = View.read(Path);
  if (!Text) {
    if (noteKind(Path) == FileKind::File)
      note({Question::Contents, Symbol(Path)});
    return Text.getError();
  }
  const uint64_t Hash = hashContents((*Text)->getBuffer());
  note({Question::Contents, Symbol(Path), Hash});

  std::string Resolved = resolvePath(Path);
  Hashes.try_emplace(Resolved, Hash);
  HasReadUnsaved |= Unsaved.contains(Resolved);

  // CMake's list of precompiled headers would make them all system headers.
  if (llvm::sys::path::filename(Path).starts_with("cmake_pch.")) {
    std::string Plain = (*Text)->getBuffer().str();
    if (const size_t Pragma = Plain.find(" system_header");
        Pragma != std::string::npos)
      Plain[Pragma + 1] = '_';
    *Text = MemoryBuffer::getMemBufferCopy(Plain, Path);
  }
  for (const Location &Loc : Blanked)
    if (constexpr StringRef Access = "this->";
        Loc.File.str() == Resolved &&
        (*Text)->getBuffer().substr(Loc.Offset).starts_with(Access))
      *Text = MemoryBuffer::getMemBufferCopy(
          (*Text)->getBuffer().str().replace(Loc.Offset, Access.size(),
                                             Access.size(), ' '),
          Path);
  if (const auto Joined = joinChevrons((*Text)->getBuffer()))
    *Text = MemoryBuffer::getMemBufferCopy(*Joined, Path);
  return std::make_unique<OpenFile>(Path, std::move(Resolved),
                                    std::move(*Text));
}

llvm::vfs::directory_iterator SourceFiles::dir_begin(const Twine &Folder,
                                                     std::error_code &Code) {
  note(View.observe(Question::Listing, Symbol(Folder.str())));
  return ProxyFileSystem::dir_begin(Folder, Code);
}

std::error_code SourceFiles::getRealPath(const Twine &Path,
                                         llvm::SmallVectorImpl<char> &Output) {
  const std::string Resolved = resolvePath(Path);
  Output.assign(Resolved.begin(), Resolved.end());
  return {};
}

} // namespace cudatidy
