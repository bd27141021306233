// Any command line is translated or refused.

#include "tool/nvcc/BuildFlags.h"
#include "tool/nvcc/Translator.h"

using namespace cudatidy;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer fixes it.
extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  const llvm::StringRef Line(Data, Size);
  // A device that is named as an options file may never end.
  if (Line.contains("dev/") || Line.contains("proc/"))
    return -1;
  static Translator Flags("");
  llvm::consumeError(Flags
                         .translate({"/no-such-folder", "a.cu",
                                     splitCommand(("nvcc " + Line).str()), ""})
                         .takeError());
  return 0;
}
