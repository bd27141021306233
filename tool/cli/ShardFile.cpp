#include "tool/cli/ShardFile.h"
#include "matchers/base/Archive.h"
#include "tool/cache/BuildId.h"
#include "tool/report/Identity.h"
#include "tool/support/StoredJson.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace cudatidy {

static constexpr StringLiteral VersionKey = "cuda-tidy-shard";

/// The encoding holds for one build's sources only.
static std::string version() {
  return CUDA_TIDY_VERSION "+" + std::string(BuildId);
}

void writeShard(const Shard &Part, raw_ostream &Out) {
  const std::string Data = encodeBase64(archive(Part, Part.Root));
  Out << json::Value(json::Object{{VersionKey, version()},
                                  {"checksum", digest(Data)},
                                  {"data", StringRef(Data)}})
      << '\n';
}

Expected<Shard> parseShard(StringRef Text, StringRef Root) {
  const std::optional<json::Value> Document =
      expectedToOptional(parseStoredJson(Text));
  const json::Object *Top = Document ? Document->getAsObject() : nullptr;
  const std::optional<StringRef> Version =
      Top ? Top->getString(VersionKey) : std::nullopt;
  if (!Version)
    return createStringError("not the complete output of 'cuda-tidy --shard'");
  if (*Version != version())
    return createStringError("made by cuda-tidy " + *Version +
                             ", and this is " + version());

  const StringRef Data = Top->getString("data").value_or("");
  std::vector<char> Bytes;
  if (Top->getString("checksum") != digest(Data) ||
      errorToBool(decodeBase64(Data, Bytes)))
    return createStringError("the shard is damaged");
  std::optional<Shard> Part =
      unarchive<Shard>({Bytes.data(), Bytes.size()}, Root);
  if (!Part)
    return createStringError("made by another build of cuda-tidy");
  return std::move(*Part);
}

Expected<Shard> readShard(StringRef Path, StringRef Root) {
  const auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return createFileError(Path, Buffer.getError());
  Expected<Shard> Part = parseShard((*Buffer)->getBuffer(), Root);
  if (!Part)
    return createFileError(Path, Part.takeError());
  return Part;
}

} // namespace cudatidy
