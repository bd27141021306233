#include "tool/cache/FileView.h"
#include "tool/nvcc/Dialect.h"
#include "tool/support/InputLimits.h"
#include "tool/support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using llvm::StringRef;
namespace fs = llvm::sys::fs;

namespace cudatidy {

static auto builtInHeaders() {
  return llvm::concat<const DialectHeader>(dialectHeaders(),
                                           embeddedClangHeaders());
}

bool FileView::isUnsaved(StringRef Path) const {
  return !Unsaved.empty() && Unsaved.contains(resolvePath(Path));
}

std::optional<StringRef> FileView::inMemory(StringRef Path) const {
  if (isUnsaved(Path))
    return Unsaved.at(resolvePath(Path));
  if (Path.consume_front(BuiltinDialectFolder) && Path.consume_front("/"))
    for (const DialectHeader &Header : builtInHeaders())
      if (Path == Header.Name)
        return Header.Text;
  return std::nullopt;
}

bool FileView::isFolderInMemory(StringRef Path) const {
  if (isWithin(Path, BuiltinDialectFolder))
    return llvm::any_of(builtInHeaders(), [&](const DialectHeader &Header) {
      return isWithin((BuiltinDialectFolder + "/" + Header.Name).str(), Path);
    });
  if (Unsaved.empty())
    return false;
  const std::string Folder = resolvePath(Path) + "/";
  const auto Next = Unsaved.lower_bound(Folder);
  return Next != Unsaved.end() && Next->first.starts_with(Folder);
}

FileKind FileView::kindOf(StringRef Path) const {
  // What a file means must not depend on where we were started, so the current
  // folder looks empty.
  if (!llvm::sys::path::is_absolute(Path))
    return Path.rtrim('/') == "." ? FileKind::Folder : FileKind::Missing;
  const fs::file_type Type = fs::get_file_type(Path);
  if (Type == fs::file_type::directory_file)
    return FileKind::Folder;
  if (Type == fs::file_type::regular_file || inMemory(Path))
    return FileKind::File;
  return isFolderInMemory(Path) ? FileKind::Folder : FileKind::Missing;
}

llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>>
FileView::read(StringRef Path) const {
  if (kindOf(Path) != FileKind::File)
    return std::errc::no_such_file_or_directory;
  if (const std::optional<StringRef> Text = inMemory(Path))
    return llvm::MemoryBuffer::getMemBufferCopy(*Text, Path);
  if (uint64_t Size = 0;
      !fs::file_size(Path, Size) && !SourceLimit.admits(Size))
    return std::errc::file_too_large;
  // A mapped file would change under us, after it was hashed.
  return llvm::MemoryBuffer::getFile(Path, /*IsText=*/false,
                                     /*RequiresNullTerminator=*/true,
                                     /*IsVolatile=*/true);
}

static uint64_t hashListing(StringRef Folder) {
  uint64_t Sum = 0;
  std::error_code Code;
  for (fs::directory_iterator Entry(Folder, Code), End; !Code && Entry != End;
       Entry.increment(Code))
    Sum += hashContents(llvm::sys::path::filename(Entry->path()));
  return Sum;
}

Observation FileView::ask(Observation::Question Asked, Symbol Path) const {
  Observation Seen{Asked, Path};
  switch (Asked) {
  case Observation::Question::Kind:
    Seen.Answer = static_cast<uint64_t>(kindOf(Path.str()));
    break;
  case Observation::Question::Contents:
    if (const auto Text = read(Path.str()))
      Seen.Answer = hashContents((*Text)->getBuffer());
    break;
  case Observation::Question::Listing:
    Seen.Answer = hashListing(Path.str());
    break;
  case Observation::Question::Target:
    Seen.Target = Symbol(resolvePath(Path.str()));
    break;
  }
  return Seen;
}

static std::pair<const void *, unsigned> keyOf(Observation::Question Asked,
                                               Symbol Path) {
  return {Path.identity(), static_cast<unsigned>(Asked)};
}

Observation FileView::observe(Observation::Question Asked, Symbol Path) {
  {
    const std::shared_lock Reading(Lock);
    if (const auto Known = Answers.find(keyOf(Asked, Path));
        Known != Answers.end())
      return Known->second;
  }
  const Observation Seen = ask(Asked, Path);
  const std::scoped_lock Writing(Lock);
  return Answers.try_emplace(keyOf(Asked, Path), Seen).first->second;
}

bool FileView::confirms(llvm::ArrayRef<Observation> Observations) {
  std::vector<Observation> Open;
  {
    const std::shared_lock Reading(Lock);
    llvm::copy_if(
        Observations, std::back_inserter(Open), [&](const Observation &Seen) {
          const auto Known = Answers.find(keyOf(Seen.Asked, Seen.Path));
          return Known == Answers.end() || Known->second != Seen;
        });
  }
  return llvm::all_of(Open, [&](const Observation &Seen) {
    return observe(Seen.Asked, Seen.Path) == Seen;
  });
}

} // namespace cudatidy
