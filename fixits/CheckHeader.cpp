#include "fixits/CheckHeader.h"
#include "matchers/source/Ownership.h"

namespace cudatidy {

llvm::StringRef checkHeaderText() {
  static constexpr char Text[] = {
#include "fixits/cuda_check.inc"
  };
  return {Text, sizeof Text};
}

bool isCheckHeader(llvm::StringRef Text) {
  return Text.contains(CheckHeaderMark);
}

} // namespace cudatidy
