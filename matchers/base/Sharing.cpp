#include "matchers/base/Sharing.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"
#include <mutex>

namespace cudatidy {
namespace {

/// Holds no value alive, so that an editor's old versions of a file go away.
class ValuePool {
public:
  using Key = std::tuple<const void *, uint64_t, uint64_t>;

  Shared<void> find(const Key &Wanted) {
    const std::scoped_lock Guard(Lock);
    return Values.lookup(Wanted).lock();
  }

  /// Returns Value, unless another thread has been quicker.
  Shared<void> add(const Key &Wanted, Shared<void> Value) {
    const std::scoped_lock Guard(Lock);
    if (Values.size() >= SweepAt)
      sweep();
    std::weak_ptr<const void> &Held = Values[Wanted];
    if (Shared<void> Earlier = Held.lock())
      return Earlier;
    Held = Value;
    return Value;
  }

private:
  void sweep() {
    for (auto Each = Values.begin(); Each != Values.end(); ++Each)
      if (Each->second.expired())
        Values.erase(Each);
    SweepAt = 2 * Values.size() + 1;
  }

  std::mutex Lock;
  llvm::DenseMap<Key, std::weak_ptr<const void>> Values;
  size_t SweepAt = 0;
};

} // namespace

Shared<void> findOrMake(const void *Type, llvm::ArrayRef<Symbol> Symbols,
                        llvm::StringRef Bytes,
                        llvm::function_ref<Shared<void>()> Make) {
  // Never destroyed: worker threads may outlive static destructors.
  static auto *const Pool = new ValuePool;
  const llvm::ArrayRef Identities(
      reinterpret_cast<const uint8_t *>(Symbols.data()),
      Symbols.size() * sizeof(Symbol));
  const ValuePool::Key Wanted = {Type, llvm::xxh3_64bits(Identities),
                                 llvm::xxh3_64bits(Bytes)};
  if (Shared<void> Known = Pool->find(Wanted))
    return Known;
  Shared<void> Made = Make();
  return Made ? Pool->add(Wanted, std::move(Made)) : nullptr;
}

} // namespace cudatidy
