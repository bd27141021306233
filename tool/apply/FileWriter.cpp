#include "tool/apply/FileWriter.h"
#include "matchers/base/RealPath.h"
#include "tool/support/HeldSignals.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Signals.h"

#include <unistd.h>

using namespace llvm;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace cudatidy {

std::optional<std::string> readFile(StringRef Path) {
  const auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return std::nullopt;
  return (*Buffer)->getBuffer().str();
}

bool canSave(StringRef Path) {
  if (!path::has_parent_path(Path))
    return false;
  const StringRef Folder = path::parent_path(Path);
  if (!fs::exists(Folder))
    return canSave(Folder);
  return fs::can_write(Folder) && (fs::can_write(Path) || !fs::exists(Path));
}

namespace {

/// Texts that wait in temporary files. Those that are never committed are
/// removed, on a signal too.
class Staging {
public:
  ~Staging() {
    for (const Staged &File : Files) {
      std::ignore = fs::remove(File.Temporary);
      sys::DontRemoveFileOnSignal(File.Temporary);
    }
  }

  Error add(StringRef Path, StringRef Text);
  Error commit();

private:
  struct Staged {
    SmallString<0> Temporary;
    SmallString<0> Target;
  };
  std::vector<Staged> Files;
};

} // namespace

static std::error_code copyAttributes(StringRef Path, int Descriptor) {
  fs::file_status Old;
  if (fs::status(Path, Old))
    return {};
  // Only root may give a file away; the group can often be kept all the same.
  if (fs::changeFileOwnership(Descriptor, Old.getUser(), Old.getGroup()))
    std::ignore = fs::changeFileOwnership(Descriptor, -1, Old.getGroup());
  return fs::setPermissions(Descriptor, Old.permissions());
}

static std::error_code fillAndClose(int Descriptor, StringRef Like,
                                    StringRef Text) {
  raw_fd_ostream Out(Descriptor, /*shouldClose=*/true, /*unbuffered=*/true);
  if (const std::error_code Failure = copyAttributes(Like, Descriptor))
    return Failure;
  Out << Text;
  const std::error_code Synced =
      ::fsync(Descriptor) == 0 ? std::error_code() : errnoAsErrorCode();
  Out.close();
  const std::error_code Written = Out.error();
  Out.clear_error();
  return Written ? Written : Synced;
}

Error Staging::add(StringRef Path, StringRef Text) {
  Staged File;
  File.Target = resolvePath(Path);
  const StringRef Folder = path::parent_path(File.Target);
  std::error_code Failure = fs::create_directories(Folder, true, fs::all_all);
  int Descriptor = -1;
  if (!Failure) {
    // Only this part may be a model: the folder's name could hold a '%'.
    SmallString<32> Name;
    fs::createUniquePath(".cuda-tidy-%%%%%%%%%%%%", Name, false);
    path::append(File.Temporary, Folder, Name);
    Failure =
        fs::openFileForWrite(File.Temporary, Descriptor, fs::CD_CreateNew);
  }
  if (!Failure) {
    Files.push_back(File);
    sys::RemoveFileOnSignal(File.Temporary);
    Failure = fillAndClose(Descriptor, File.Target, Text);
  }
  if (Failure)
    return createStringError("cannot write '" + Path +
                             "': " + Failure.message());
  return Error::success();
}

Error Staging::commit() {
  // An interrupt waits, since a fix may span several files.
  const HeldSignals Held;
  for (const Staged &File : Files)
    if (const std::error_code Failure = fs::rename(File.Temporary, File.Target))
      return createFileError(File.Target, Failure);
  return Error::success();
}

Error saveFiles(const EditedFiles &Files) {
  Staging Stage;
  for (const bool WantNew : {true, false})
    for (const auto &[Path, File] : Files)
      if (!File.Original == WantNew)
        if (Error Failure = Stage.add(Path.str(), File.Text))
          return Failure;
  for (const auto &[Path, File] : Files)
    if (File.Original ? readFile(Path.str()) != File.Original
                      : fs::exists(Path.str()))
      return createStringError("'" + Path.str() + "' changed during the run");
  return Stage.commit();
}

Error restoreFiles(const EditedFiles &Files) {
  // What somebody has edited since is theirs, and may need the new files.
  EditedFiles Back;
  bool IsUntouched = true;
  for (const auto &[Path, File] : Files) {
    if (readFile(Path.str()) != File.Text)
      IsUntouched = false;
    else if (File.Original)
      Back[Path] = {File.Text, *File.Original};
  }
  if (Error Failure = saveFiles(Back))
    return Failure;
  for (const auto &[Path, File] : Files)
    if (!File.Original && IsUntouched)
      if (const std::error_code Failure = fs::remove(Path.str()))
        return createFileError(Path.str(), Failure);
  return Error::success();
}

Error saveFile(StringRef Path, StringRef Text) {
  // A device or a pipe is written to, never replaced.
  if (Path == "-" || (fs::exists(Path) && !fs::is_regular_file(Path))) {
    std::error_code Failure;
    raw_fd_ostream Out(Path, Failure);
    if (!Failure) {
      (Out << Text).flush();
      Failure = Out.error();
      Out.clear_error();
    }
    return Failure ? createFileError(Path, Failure) : Error::success();
  }
  Staging Stage;
  if (Error Failure = Stage.add(Path, Text))
    return Failure;
  return Stage.commit();
}

} // namespace cudatidy
