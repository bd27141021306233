#include "tool/explain/CheckPage.h"
#include "llvm/ADT/StringSwitch.h"

namespace cudatidy {

llvm::StringRef checkPage(Check Id) {
  return llvm::StringSwitch<llvm::StringRef>(checkInfo(Id).Name)
#include "tool/explain/CheckPages.inc"
      .Default("");
}

} // namespace cudatidy
