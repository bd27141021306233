#include "matchers/summary/Folding.h"
#include "matchers/base/Archive.h"
#include "matchers/base/Digraph.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/StringSet.h"
#include <numeric>

namespace cudatidy {

static void renumber(Callee &Called, const std::vector<unsigned> &Indices) {
  if (Called.Local)
    Called.Local = Indices[*Called.Local];
}

/// Whether the function only works out a value: it does not touch CUDA, print
/// or throw, and what it calls is in Inert.
static bool isInert(const FunctionSummary &Function,
                    const llvm::BitVector &Inert) {
  return llvm::none_of(Function.Graph.Nodes,
                       [](const Node &N) {
                         return N.Kind == Op::Api || N.Kind == Op::Launch ||
                                N.Kind == Op::Throw ||
                                (N.Kind == Op::Stop && !N.isFailingStop());
                       }) &&
         llvm::all_of(Function.Callees, [&](const Callee &Called) {
           return Called.Local && Inert.test(*Called.Local);
         });
}

/// Instantiations often differ only in the tile sizes and the like that they
/// pass to functions which are inert or do not heed them.
static void forgetSettings(FunctionSummary &Function,
                           llvm::ArrayRef<FunctionSummary> All,
                           const llvm::BitVector &Inert) {

  for (Node &N : Function.Graph.Nodes) {
    const std::optional<unsigned> Called =
        N.Kind == Op::Call ? Function.Callees[N.Link].Local : std::nullopt;
    if (!Called || Function.Graph.passesStatus(N))
      continue;

    for (auto [Index, Argument] : llvm::enumerate(N.Arguments))
      if (Argument.Kind == Relation::Constant &&
          (Inert.test(*Called) || !All[*Called].Graph.heedsValueOf(Index)))
        Argument = {};
  }
}

/// For each summary, the one that stands for it.
static std::vector<unsigned>
findTwins(std::vector<FunctionSummary> &Summaries) {
  std::vector<unsigned> Twins(Summaries.size());
  std::iota(Twins.begin(), Twins.end(), 0);
  llvm::BitVector Inert(Summaries.size());
  llvm::StringMap<unsigned> ByLikeness;
  const auto AddCallees = [&](unsigned Index,
                              llvm::SmallVectorImpl<unsigned> &Found) {
    for (const Callee &Called : llvm::reverse(Summaries[Index].Callees))
      if (Called.Local)
        Found.push_back(*Called.Local);
  };
  for (const unsigned Index : postOrder(Summaries.size(), AddCallees)) {
    FunctionSummary &Function = Summaries[Index];
    for (Callee &Called : Function.Callees)
      renumber(Called, Twins);
    Inert[Index] = isInert(Function, Inert);
    if (Function.IsInstantiation)
      forgetSettings(Function, Summaries, Inert);
    ArchiveWriter Likeness;
    Likeness(Function.Graph, Function.Callees);
    Twins[Index] =
        ByLikeness.try_emplace(Likeness.finish(""), Index).first->second;
  }
  return Twins;
}

std::vector<unsigned> foldSummaries(std::vector<FunctionSummary> Summaries,
                                    UnitFlow &Flow) {
  std::vector<unsigned> Indices = findTwins(Summaries);
  std::vector<unsigned> Positions(Indices.size());
  for (const auto [Index, Twin] : llvm::enumerate(Indices))
    if (Twin == Index) {
      Positions[Index] = Flow.Definitions.size();
      Flow.Definitions.push_back({share(std::move(Summaries[Index].Graph)),
                                  std::move(Summaries[Index].Callees)});
    }
  for (unsigned &Index : Indices)
    Index = Positions[Index];
  for (Definition &Kept : Flow.Definitions)
    for (Callee &Called : Kept.Callees)
      renumber(Called, Indices);

  for (Export &Each : Flow.Exports)
    Each.Local = Indices[Each.Local];

  llvm::StringSet<> Seen;
  for (Reference &Handed : Flow.References) {
    renumber(Handed.Target, Indices);
    for (Callee &Maker : Handed.Makers)
      renumber(Maker, Indices);
  }
  llvm::erase_if(Flow.References, [&](const Reference &Handed) {
    return !Seen.insert(archive(Handed, "")).second;
  });
  return Indices;
}

} // namespace cudatidy
