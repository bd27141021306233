#include "matchers/base/Symbol.h"

#include <mutex>

namespace cudatidy {

Symbol::Symbol(llvm::StringRef Text) {
  static std::mutex Lock;
  // Never destroyed: worker threads may outlive static destructors.
  static auto *const Pool = new llvm::StringSet<llvm::BumpPtrAllocator>;
  if (Text.empty())
    return;
  const std::scoped_lock Guard(Lock);
  Entry = &*Pool->insert(Text).first;
}

} // namespace cudatidy
