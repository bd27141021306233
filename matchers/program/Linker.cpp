#include "matchers/program/Linker.h"
#include "matchers/base/Digraph.h"
#include "llvm/Support/Allocator.h"
#include <numeric>

namespace cudatidy {

Linker::Linker(llvm::ArrayRef<const UnitFlow *> Units) : Units(Units) {
  for (const auto [Index, Unit] : llvm::enumerate(Units)) {
    FirstOfUnit.push_back(Copies.size());
    for (const Export &Each : Unit->Exports)
      Exports[Each.LinkName.identity()].push_back(Copies.size() + Each.Local);
    for (const Definition &Each : Unit->Definitions)
      Copies.push_back({&Each, static_cast<unsigned>(Index)});
  }
  std::vector<std::optional<FunctionId>> ByTwin(Copies.size());
  for (const auto [Each, Twin] : llvm::zip_equal(Copies, findTwins())) {
    std::optional<FunctionId> &Id = ByTwin[Twin];
    if (!Id) {
      Id = Functions.size();
      Functions.push_back(Each);
    }
    Ids.push_back(*Id);
  }
}

size_t sharedPrefix(llvm::StringRef A, llvm::StringRef B) {
  return std::ranges::mismatch(A, B).in1 - A.begin();
}

std::optional<unsigned> Linker::findCopy(unsigned Unit,
                                         const Callee &Called) const {
  if (Called.Local)
    return FirstOfUnit[Unit] + *Called.Local;
  const auto Found = Exports.find(Called.Key.identity());
  if (Called.How != Dispatch::Direct || Found == Exports.end())
    return std::nullopt;
  if (Found->second.size() == 1)
    return Found->second.front();
  // A database may hold several programs that use one name. Each keeps its
  // files together.
  const auto Nearness = [&](unsigned Index) {
    return sharedPrefix(Units[Unit]->MainFile.str(),
                        Units[Copies[Index].Unit]->MainFile.str());
  };
  const auto [Chosen, IsNew] = Nearest.try_emplace({Found->first, Unit});
  if (IsNew)
    Chosen->second =
        *llvm::max_element(Found->second, [&](unsigned A, unsigned B) {
          return Nearness(A) < Nearness(B);
        });
  return Chosen->second;
}

/// For each copy, the one that stands for it.
std::vector<unsigned> Linker::findTwins() const {
  std::vector<unsigned> Twins(Copies.size());
  std::iota(Twins.begin(), Twins.end(), 0);
  const auto AddCallees = [&](unsigned Index,
                              llvm::SmallVectorImpl<unsigned> &Found) {
    for (const Callee &Called : llvm::reverse(Copies[Index].Is->Callees))
      if (const auto Target = findCopy(Copies[Index].Unit, Called))
        Found.push_back(*Target);
  };
  llvm::BumpPtrAllocator Storage;
  llvm::DenseMap<llvm::ArrayRef<const void *>, unsigned> ByLikeness;
  for (const unsigned Index : postOrder(Copies.size(), AddCallees)) {
    const auto [Is, Unit] = Copies[Index];
    llvm::SmallVector<const void *, 32> Likeness = {Is->Graph.get()};
    for (const Callee &Called : Is->Callees) {
      const std::optional<unsigned> Target = findCopy(Unit, Called);
      Likeness.push_back(Target ? Copies[Twins[*Target]].Is
                                : Called.Key.identity());
    }
    if (const auto Known = ByLikeness.find(Likeness); Known != ByLikeness.end())
      Twins[Index] = Known->second;
    else
      ByLikeness[llvm::ArrayRef(Likeness).copy(Storage)] = Index;
  }
  return Twins;
}

std::optional<FunctionId> Linker::resolve(unsigned Unit,
                                          const Callee &Called) const {
  const std::optional<unsigned> Target = findCopy(Unit, Called);
  return Target ? std::optional(Ids[*Target]) : std::nullopt;
}

} // namespace cudatidy
