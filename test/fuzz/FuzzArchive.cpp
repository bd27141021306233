// Any bytes are refused, or give a unit or a shard that is stored without loss.

#include "fixits/UnitData.h"
#include "matchers/base/Archive.h"
#include "tool/cli/ShardFile.h"

using namespace cudatidy;

template <class T> static void roundTrip(llvm::StringRef Bytes) {
  const std::optional<T> First = unarchive<T>(Bytes, "/top");
  if (!First)
    return;
  const std::string Stored = archive(*First, "/top");
  const std::optional<T> Second = unarchive<T>(Stored, "/top");
  if (!Second || archive(*Second, "/top") != Stored)
    llvm::reportFatalInternalError("an archive changed when it was read back");
}

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer fixes it.
extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  const llvm::StringRef Bytes(Data, Size);
  roundTrip<UnitData>(Bytes);
  roundTrip<FlowGraph>(Bytes);
  roundTrip<FixPlan>(Bytes);
  roundTrip<Shard>(Bytes);
  llvm::consumeError(parseShard(Bytes, "/top").takeError());
  return 0;
}
