#include "tool/cache/Cache.h"
#include "matchers/base/Archive.h"
#include "tool/cache/BuildId.h"
#include "tool/nvcc/Dialect.h"
#include "tool/support/Paths.h"
#include "clang/Basic/Version.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"
#include "llvm/TargetParser/Host.h"

using llvm::StringRef;

namespace cudatidy {
namespace {

struct Entry {
  SavedOutcome Saved;
  std::vector<Observation> Evidence;

  void fields(auto &Visit) { Visit(Saved, Evidence); }
};

} // namespace

static std::string digest(StringRef Bytes) {
  const llvm::XXH128_hash_t Hash =
      llvm::xxh3_128bits(llvm::arrayRefFromStringRef(Bytes));
  return llvm::formatv("{0:x-16}{1:x-16}", Hash.high64, Hash.low64);
}

static std::string entryKey(StringRef CommandKey, uint64_t SourceHash) {
  return CommandKey.str() + llvm::utohexstr(SourceHash);
}

static std::string entryKey(StringRef CommandKey, StringRef File,
                            FileView &View) {
  return entryKey(
      CommandKey,
      View.observe(Observation::Question::Contents, Symbol(File)).Answer);
}

std::string Cache::commandKey(StringRef File,
                              llvm::ArrayRef<std::string> Arguments,
                              const Config &Settings) const {
  ArchiveWriter Key;
  Key(Symbol(File), Settings);
  for (const StringRef Argument : Arguments) {
    // A path may follow any flag. The slash makes Root a path below itself.
    const size_t Start = std::min(Argument.find('/'), Argument.size());
    Key(Argument.take_front(Start).str(),
        Symbol(Argument.drop_front(Start).str() + "/"));
    if (Argument == "-march=native")
      Key(llvm::sys::getHostCPUName().str());
  }
  for (const char *Name : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"})
    Key(llvm::sys::Process::GetEnv(Name));
  return digest(Key.finish(Root));
}

bool Cache::mayHold(StringRef CommandKey, StringRef File,
                    FileView &View) const {
  return isEnabled() && has(entryKey(CommandKey, File, View));
}

std::optional<Outcome> Cache::find(StringRef CommandKey, StringRef File,
                                   FileView &View) const {
  if (!isEnabled())
    return std::nullopt;
  const std::optional<std::string> Bytes =
      read(entryKey(CommandKey, File, View));
  std::optional<Entry> Found =
      Bytes ? unarchive<Entry>(*Bytes, Root) : std::nullopt;
  if (!Found || !View.confirms(Found->Evidence))
    return std::nullopt;
  Outcome Loaded = std::move(Found->Saved).load(Root);
  Loaded.FromCache = true;
  return Loaded;
}

void Cache::store(StringRef CommandKey, uint64_t SourceHash,
                  const SavedOutcome &Saved,
                  llvm::ArrayRef<Observation> Evidence) const {
  if (!isEnabled())
    return;
  // The key covers the built-in headers, of which the plugins have fewer.
  Entry New = {Saved, Evidence};
  llvm::erase_if(New.Evidence, [](const Observation &Seen) {
    return isWithin(Seen.Path.str(), BuiltinDialectFolder);
  });
  write(entryKey(CommandKey, SourceHash), archive(New, Root));
}

std::string Cache::pathOf(StringRef Key) const {
  static const std::string Build = BuildId + clang::getClangFullVersion();
  // pruneCache() removes only files with this prefix.
  return Folder + "/llvmcache-" + digest(Build + Key.str());
}

bool Cache::has(StringRef Key) const {
  return isEnabled() && llvm::sys::fs::exists(pathOf(Key));
}

void Cache::remove(StringRef Key) const {
  std::ignore = llvm::sys::fs::remove(pathOf(Key));
}

std::pair<std::unique_ptr<llvm::MemoryBuffer>, StringRef>
Cache::map(StringRef Key) const {
  if (!isEnabled())
    return {};
  auto File = llvm::MemoryBuffer::getFile(pathOf(Key), /*IsText=*/false,
                                          /*RequiresNullTerminator=*/false);
  if (!File)
    return {};
  // The checksum comes last, which leaves the bytes aligned.
  const auto [Bytes, Checksum] = (*File)->getBuffer().rsplit('\n');
  if (Checksum != digest(Bytes))
    return {};
  return {std::move(*File), Bytes};
}

std::optional<std::string> Cache::read(StringRef Key) const {
  const auto [File, Bytes] = map(Key);
  return File ? std::optional(Bytes.str()) : std::nullopt;
}

void Cache::write(StringRef Key, StringRef Bytes) const {
  if (!isEnabled() || llvm::sys::fs::create_directories(Folder))
    return;
  llvm::consumeError(
      llvm::writeToOutput(pathOf(Key), [&](llvm::raw_ostream &Out) {
        Out << Bytes << '\n' << digest(Bytes);
        // A stream that still holds an error, as on a full disk, aborts.
        auto &File = static_cast<llvm::raw_fd_ostream &>(Out);
        File.flush();
        const std::error_code Code = File.error();
        File.clear_error();
        return llvm::errorCodeToError(Code);
      }));
}

std::optional<uint64_t> Cache::sizeCap() {
  uint64_t Megabytes = 1024;
  if (const auto Cap = llvm::sys::Process::GetEnv("CUDA_TIDY_CACHE_MB");
      Cap && (StringRef(*Cap).getAsInteger(10, Megabytes) || Megabytes == 0))
    return std::nullopt;
  return Megabytes << 20;
}

void Cache::prune() const {
  if (!isEnabled())
    return;
  const std::optional<uint64_t> Cap = sizeCap();
  if (!Cap) {
    llvm::errs() << "cuda-tidy: warning: the cache was not pruned, because "
                    "CUDA_TIDY_CACHE_MB is not a positive number\n";
    return;
  }
  llvm::CachePruningPolicy Policy;
  Policy.Interval = std::chrono::seconds(0);
  Policy.Expiration = std::chrono::days(30);
  Policy.MaxSizeBytes = *Cap;
  llvm::pruneCache(Folder, Policy);
}

} // namespace cudatidy
