#include "matchers/flow/CallOrder.h"
#include "llvm/ADT/BitVector.h"

namespace cudatidy {

std::vector<unsigned> calleesFirst(
    unsigned Count,
    llvm::function_ref<void(unsigned, llvm::SmallVectorImpl<unsigned> &)>
        AddCallees) {
  std::vector<unsigned> Order;
  llvm::BitVector Entered(Count);
  llvm::SmallVector<unsigned, 64> Work;
  // Each function on the path, with how much work lies below its callees.
  llvm::SmallVector<std::pair<unsigned, size_t>, 16> Path;
  for (unsigned Root = 0; Root != Count; ++Root) {
    for (Work.push_back(Root); !Work.empty() || !Path.empty();) {
      if (!Path.empty() && Path.back().second == Work.size()) {
        Order.push_back(Path.pop_back_val().first);
      } else if (const unsigned Next = Work.pop_back_val();
                 !Entered.test(Next)) {
        Entered.set(Next);
        Path.emplace_back(Next, Work.size());
        AddCallees(Next, Work);
      }
    }
  }
  return Order;
}

} // namespace cudatidy
