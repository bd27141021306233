#include "matchers/flow/Folding.h"
#include "matchers/Archive.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/StringSet.h"
#include <numeric>

namespace cudatidy {

/// Callees before callers, as far as recursion allows.
static std::vector<unsigned> postOrder(const std::vector<FlowGraph> &Graphs) {
  std::vector<unsigned> Order;
  llvm::BitVector Entered(Graphs.size());
  std::vector<std::pair<unsigned, size_t>> Stack;
  const auto Enter = [&](unsigned Index) {
    if (!Entered.test(Index))
      Stack.emplace_back(Index, 0);
    Entered.set(Index);
  };
  for (unsigned Root = 0; Root != Graphs.size(); ++Root) {
    for (Enter(Root); !Stack.empty();) {
      const unsigned Index = Stack.back().first;
      const size_t Next = Stack.back().second++;
      if (Next == Graphs[Index].Nodes.size()) {
        Order.push_back(Index);
        Stack.pop_back();
      } else if (const std::optional<unsigned> Called =
                     Graphs[Index].Nodes[Next].Called.Local) {
        Enter(*Called);
      }
    }
  }
  return Order;
}

static void renumber(Callee &Called, const std::vector<unsigned> &Indices) {
  if (Called.Local)
    Called.Local = Indices[*Called.Local];
}

std::vector<unsigned> foldEqualGraphs(UnitFlow &Flow) {
  std::vector<unsigned> Indices(Flow.Graphs.size());
  std::iota(Indices.begin(), Indices.end(), 0);
  llvm::StringMap<unsigned> ByContent;
  for (const unsigned Index : postOrder(Flow.Graphs)) {
    for (Node &N : Flow.Graphs[Index].Nodes)
      renumber(N.Called, Indices);
    Indices[Index] =
        ByContent.try_emplace(archive(Flow.Graphs[Index], ""), Index)
            .first->second;
  }

  std::vector<FlowGraph> Kept;
  std::vector<unsigned> Positions(Indices.size());
  for (const auto [Index, Twin] : llvm::enumerate(Indices))
    if (Twin == Index) {
      Positions[Index] = Kept.size();
      Kept.push_back(std::move(Flow.Graphs[Index]));
    }
  for (unsigned &Index : Indices)
    Index = Positions[Index];
  for (FlowGraph &Graph : Kept)
    for (Node &N : Graph.Nodes)
      renumber(N.Called, Indices);
  Flow.Graphs = std::move(Kept);

  llvm::StringSet<> Seen;
  for (Reference &Handed : Flow.References)
    renumber(Handed.Target, Indices);
  llvm::erase_if(Flow.References, [&](const Reference &Handed) {
    return !Seen.insert(archive(Handed, "")).second;
  });
  return Indices;
}

} // namespace cudatidy
