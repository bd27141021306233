// Which slots hold a value that something will still read.

#ifndef CUDA_TIDY_MATCHERS_SUMMARY_LIVENESS_H
#define CUDA_TIDY_MATCHERS_SUMMARY_LIVENESS_H

#include "matchers/summary/Graph.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SparseBitVector.h"

namespace cudatidy {

/// Pairs of a node and a variable, as a Walk's set. A variable is live in a few
/// runs of nodes.
class LiveSet {
public:
  using Member = std::pair<NodeId, unsigned>;

  std::pair<Member, bool> insert(Member New) {
    if (New.second >= ByVariable.size())
      ByVariable.resize(New.second + 1);
    return {New, ByVariable[New.second].test_and_set(New.first)};
  }
  bool contains(Member Any) const {
    return Any.second < ByVariable.size() &&
           ByVariable[Any.second].test(Any.first);
  }

private:
  std::vector<llvm::SparseBitVector<512>> ByVariable;
};

class Liveness {
public:
  /// Whether a node's Value counts as read or, given an index, that argument.
  /// A copy that does not count is still a read if its target is live.
  using Filter = llvm::function_ref<bool(NodeId, std::optional<unsigned>)>;

  Liveness(const FlowGraph &Graph, Filter Counts);
  /// Every read counts.
  explicit Liveness(const FlowGraph &Graph)
      : Liveness(Graph, [](NodeId, std::optional<unsigned>) { return true; }) {}

  bool isLiveBefore(NodeId At, Slot Holder) const {
    const auto Page = Pages.find({At / WordSize, Holder / WordSize});
    return Page != Pages.end() &&
           (Words[Page->second + At % WordSize] >> (Holder % WordSize) & 1) !=
               0;
  }
  bool isLiveAfter(const Node &N, Slot Holder) const;

private:
  static constexpr unsigned WordSize = 64;
  /// A node and a word of slots. Slots that are live together travel together.
  using Word = std::pair<NodeId, unsigned>;
  uint64_t &wordAt(Word At);

  /// Where in Words the entries for WordSize nodes start.
  llvm::SmallDenseMap<Word, size_t> Pages;
  std::vector<uint64_t> Words;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_SUMMARY_LIVENESS_H
