#include "matchers/base/Symbol.h"
#include <array>
#include <mutex>

namespace cudatidy {

Symbol::Symbol(llvm::StringRef Text) {
  // Several, so that threads seldom wait for each other.
  struct alignas(64) Pool {
    std::mutex Lock;
    llvm::StringSet<llvm::BumpPtrAllocator> Texts;
  };
  // Never destroyed: worker threads may outlive static destructors.
  static auto *const Pools = new std::array<Pool, 64>;
  if (Text.empty())
    return;
  const uint32_t Hash = llvm::StringMapImpl::hash(Text);
  // A table's buckets are chosen by the low bits.
  Pool &Home = (*Pools)[Hash >> 26];
  const std::scoped_lock Guard(Home.Lock);
  Entry = &*Home.Texts.try_emplace_with_hash(Text, Hash).first;
}

} // namespace cudatidy
