#include "matchers/Symbol.h"
#include "llvm/ADT/StringSet.h"
#include <mutex>

namespace cudatidy {

Symbol::Symbol(llvm::StringRef Text) {
  static std::mutex Lock;
  // Never destroyed: worker threads may outlive static destructors.
  static auto *const Pool = new llvm::StringSet<llvm::BumpPtrAllocator>;
  if (Text.empty())
    return;
  const std::scoped_lock Guard(Lock);
  this->Text = Pool->insert(Text).first->getKey();
}

} // namespace cudatidy
