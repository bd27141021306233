// The graphs of many units, joined by their calls.

#ifndef CUDA_TIDY_MATCHERS_PROGRAM_PROGRAM_H
#define CUDA_TIDY_MATCHERS_PROGRAM_PROGRAM_H

#include "matchers/program/Linker.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/BitVector.h"
#include <deque>
#include <map>
#include <set>

namespace cudatidy {

struct NodeRef {
  FunctionId Function = 0;
  NodeId Id = 0;

  auto operator<=>(const NodeRef &) const = default;
};

} // namespace cudatidy

template <> struct llvm::DenseMapInfo<cudatidy::NodeRef> {
  static cudatidy::NodeRef getEmptyKey() { return {~0U, 0}; }
  static cudatidy::NodeRef getTombstoneKey() { return {~0U, 1}; }
  static unsigned getHashValue(cudatidy::NodeRef At) {
    return detail::combineHashValue(At.Function, At.Id);
  }
  static bool isEqual(cudatidy::NodeRef A, cudatidy::NodeRef B) {
    return A == B;
  }
};

namespace cudatidy {

class Program {
public:
  /// If the units are not the whole project, a function may have callers that
  /// they do not show, and one that they do not define may do anything.
  Program(llvm::ArrayRef<const UnitFlow *> Units, bool IsWhole);

  bool isWhole() const { return IsWhole; }
  FunctionId size() const { return Functions.size(); }
  FunctionId idOf(unsigned Unit, unsigned Graph) const {
    return Linked.idOf(Unit, Graph);
  }
  const FlowGraph &graph(FunctionId Id) const { return *Functions[Id].Graph; }
  const Node &node(NodeRef At) const { return graph(At.Function).Nodes[At.Id]; }
  llvm::ArrayRef<NodeId> before(NodeRef At) const;

  /// What runs at a call. One that is not direct runs a made-up function that
  /// calls the candidates.
  std::optional<FunctionId> calleeAt(NodeRef Call) const;
  /// As above, for a call by name only.
  std::optional<FunctionId> directCalleeAt(NodeRef Call) const;
  /// The calls of a function that stand in active functions.
  llvm::ArrayRef<NodeRef> callers(FunctionId Id) const {
    return Functions[Id].Callers;
  }
  bool hasUnseenCallers(FunctionId Id) const {
    return Functions[Id].HasUnseenCallers;
  }
  /// Whether it is a library's, and only that library's users call it.
  bool isEntryPoint(FunctionId Id) const {
    return IsWhole && hasUnseenCallers(Id) && callers(Id).empty() &&
           graph(Id).Visible != FlowGraph::Private && !isBesideMain(Id);
  }
  /// Whether its file has `main`, so that it belongs to a program alone.
  bool isBesideMain(FunctionId Id) const { return hasMain(graph(Id).Loc.File); }
  bool hasMain(Symbol File) const { return WithMain.contains(File); }
  /// False for a unit's unused copy of a function that another unit calls.
  bool isActive(FunctionId Id) const { return Active.test(Id); }

  /// Whether a run of the function, or of what it calls, may touch CUDA, throw,
  /// or end the program other than by a failed assertion.
  bool matters(FunctionId Id) const { return Matters.test(Id); }

  /// The functions that have a node which passes the test, or has one of the
  /// traits.
  llvm::BitVector
  functionsWith(llvm::function_ref<bool(NodeRef, const Node &)> Test) const;
  llvm::BitVector functionsWith(Trait Wanted) const;

  /// Adds to Marked whatever calls its functions, at any depth.
  void addCallers(llvm::BitVector &Marked) const;
  /// Adds to Marked whatever its functions call.
  void addCallees(llvm::BitVector &Marked) const;

  /// False if the straight way from its entry throws or ends the program.
  bool mayReturn(FunctionId Function) const;

  /// For a member or a global that gets all of its pointers from one space.
  /// Otherwise null.
  const Origin *originOf(Symbol Holder) const;

  struct Handover {
    FunctionId Function;
    const Reference *How;
    /// Nothing for one that no unit defines.
    std::vector<std::optional<FunctionId>> Makers;
  };
  /// The functions that are given to code that cannot be seen.
  llvm::ArrayRef<Handover> handovers() const { return Handovers; }

private:
  struct Function {
    const FlowGraph *Graph = nullptr;
    /// By Node::Link.
    std::vector<std::optional<FunctionId>> Callees;
    std::vector<NodeRef> Callers;
    bool HasUnseenCallers = false;
    mutable std::optional<Predecessors> Before;
  };

  void addDispatchers(llvm::ArrayRef<const UnitFlow *> Units);
  /// Makes up a function that calls any one of Targets, or each in turn.
  FunctionId addDispatcher(const std::set<FunctionId> &Targets, bool CallsAll);
  void link();
  void findMattering();
  void findActive();
  void activate(FunctionId Root);

  Linker Linked;
  bool IsWhole;
  std::vector<Function> Functions;

  std::deque<FlowGraph> MadeUp;
  /// By signature or virtual function.
  std::map<Symbol, FunctionId> Dispatchers;
  /// By the functions that run the callbacks, and the unit that calls them.
  std::map<std::pair<Symbol, unsigned>, FunctionId> CallbackRunners;
  std::vector<Handover> Handovers;
  std::set<Symbol> WithMain;
  /// By the identity of the holder's name.
  llvm::DenseMap<const void *, Origin> Origins;
  llvm::BitVector Active;
  llvm::BitVector Matters;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_PROGRAM_PROGRAM_H
