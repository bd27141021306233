#include "matchers/resources/Trace.h"
#include "matchers/ast/Body.h"
#include "clang/Analysis/FlowSensitive/DataflowWorklist.h"

using namespace clang;

namespace cudatidy {

std::optional<BlockSet> blocksLeadingTo(Blocks &Graph, const BlockSet &Targets,
                                        const BlockSet &Barriers) {
  BlockSet Found = Targets;
  llvm::SmallVector<const CFGBlock *, 16> Work(Targets.begin(), Targets.end());
  while (!Work.empty())
    for (const CFGBlock *From : Work.pop_back_val()->preds()) {
      if (!Graph.spend())
        return std::nullopt;
      if (From && !Barriers.contains(From) && Found.insert(From).second)
        Work.push_back(From);
    }
  return Found;
}

/// What holds for both. Each field only ever moves one way, so loops settle.
static Value join(Value Known, const Value &Other) {
  if (!Other.NotZeroBy)
    Known.NotZeroBy = nullptr;
  const bool IsSame = Known.Origin == Other.Origin;
  const bool IsAlike = Known.Is == Value::Created ||
                       Known.Is == Value::Released ||
                       (Known.Number && Known.Number == Other.Number);
  if (Known.Is != Other.Is || !(IsSame || IsAlike))
    return {.NotZeroBy = Known.NotZeroBy};
  Known.HasRivals |= Other.HasRivals || !IsSame;
  return Known;
}

Value Trace::pass(const CFGBlock &Block, Value Now) {
  if (const auto *Own = Steps.find(&Block); Own != Steps.end())
    for (const TraceStep &Next : Own->second) {
      Before[Next.Key] = Now;
      if (Next.Sets)
        Now = *Next.Sets;
      else if (Next.Inspects && Now.Number == 0)
        Now = {};
    }
  return AtEnd[&Block] = Now;
}

Trace::Trace(Blocks &Graph, ArrayRef<TraceStep> All, const VarDecl *Variable) {
  const CFGBlock *First = All.front().At.Block;
  for (const TraceStep &Next : All)
    Steps[Next.At.Block].push_back(Next);
  BlockSet Targets;
  for (auto &[Block, Own] : Steps) {
    llvm::sort(Own, [](const TraceStep &Left, const TraceStep &Right) {
      return Left.At.Index < Right.At.Index;
    });
    if (Block != First)
      Targets.insert(Block);
  }
  const std::optional<BlockSet> Range =
      blocksLeadingTo(Graph, Targets, {First});
  if (!Range)
    return;

  llvm::DenseMap<const CFGBlock *, Value> AtStart;
  ForwardDataflowWorklist Work(Graph.graph(), &Graph.inOrder());
  for (const CFGBlock *Block = First; Block; Block = Work.dequeue()) {
    const Value Last = pass(*Block, AtStart.lookup(Block));
    const std::optional<ZeroTest> Test = Graph.zeroTestOf(*Block);
    const bool IsTested =
        Variable && Test && variableOf(Test->Subject) == Variable;
    for (const CFGBlock *To : Block->succs()) {
      if (!To || !Range->contains(To))
        continue;
      Value Carried = Last;
      if (IsTested && To == Test->IfNotZero)
        Carried.NotZeroBy = Test->Subject;
      const auto [Entry, IsNew] = AtStart.try_emplace(To, Carried);
      const Value Joined = join(Entry->second, Carried);
      if (std::exchange(Entry->second, Joined) != Joined || IsNew)
        Work.enqueueBlock(To);
    }
  }
}

} // namespace cudatidy
