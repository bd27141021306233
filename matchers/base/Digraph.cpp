#include "matchers/base/Digraph.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/Support/GenericDomTreeConstruction.h"

namespace {

struct Digraph;

struct Vertex {
  Digraph *Graph = nullptr;
  unsigned Number = 0;
  llvm::SmallVector<Vertex *, 2> Next;
  llvm::SmallVector<Vertex *, 2> Previous;

  Digraph *getParent() const { return Graph; }
  void printAsOperand(llvm::raw_ostream &Out, bool) const { Out << Number; }
};

/// Has one vertex more than it was asked for: the root.
struct Digraph {
  explicit Digraph(unsigned Count) : Vertices(Count + 1) {
    for (auto [Number, Each] : llvm::enumerate(Vertices))
      Each = {this, static_cast<unsigned>(Number)};
  }
  Vertex &front() { return Vertices.back(); }
  void connect(unsigned From, unsigned To) {
    Vertices[From].Next.push_back(&Vertices[To]);
    Vertices[To].Previous.push_back(&Vertices[From]);
  }
  /// The root leads to every node.
  Vertex *connectAll(cudatidy::SuccessorLister List) {
    for (unsigned From = 0; From != front().Number; ++From) {
      connect(front().Number, From);
      llvm::SmallVector<unsigned, 16> Next;
      List(From, Next);
      for (const unsigned To : Next)
        connect(From, To);
    }
    return &front();
  }

  std::vector<Vertex> Vertices;
};

} // namespace

// NOLINTBEGIN(readability-identifier-naming): GraphTraits fixes these.
template <> struct llvm::GraphTraits<Vertex *> {
  using NodeRef = Vertex *;
  using ChildIteratorType = Vertex **;
  static Vertex *getEntryNode(Vertex *Root) { return Root; }
  static Vertex **child_begin(Vertex *Of) { return Of->Next.begin(); }
  static Vertex **child_end(Vertex *Of) { return Of->Next.end(); }
  static unsigned getNumber(const Vertex *Of) { return Of->Number; }
};

template <> struct llvm::GraphTraits<const Vertex *> : GraphTraits<Vertex *> {};

template <>
struct llvm::GraphTraits<llvm::Inverse<Vertex *>> : GraphTraits<Vertex *> {
  static Vertex **child_begin(Vertex *Of) { return Of->Previous.begin(); }
  static Vertex **child_end(Vertex *Of) { return Of->Previous.end(); }
};

template <> struct llvm::GraphTraits<Digraph *> : GraphTraits<Vertex *> {
  using nodes_iterator = pointer_iterator<Vertex *>;
  static Vertex *getEntryNode(Digraph *Graph) { return &Graph->front(); }
  static nodes_iterator nodes_begin(Digraph *Graph) {
    return nodes_iterator(Graph->Vertices.data());
  }
  static nodes_iterator nodes_end(Digraph *Graph) {
    return nodes_iterator(&Graph->front() + 1);
  }
  static unsigned getMaxNumber(const Digraph *Graph) {
    return Graph->Vertices.size();
  }
  static unsigned getNumberEpoch(const Digraph *) { return 0; }
};
// NOLINTEND(readability-identifier-naming)

namespace cudatidy {

std::vector<unsigned> postOrder(unsigned Count, SuccessorLister List) {
  Digraph Graph(Count);
  std::vector<unsigned> Order;
  for (const Vertex *Each : llvm::post_order(Graph.connectAll(List)))
    Order.push_back(Each->Number);
  Order.pop_back();
  return Order;
}

llvm::BitVector nodesOnCycles(unsigned Count, SuccessorLister List) {
  Digraph Graph(Count);
  llvm::BitVector Found(Count);
  for (auto Component = llvm::scc_begin(Graph.connectAll(List));
       !Component.isAtEnd(); ++Component)
    if (Component.hasCycle())
      for (const Vertex *Each : *Component)
        Found.set(Each->Number);
  return Found;
}

/// They are the dominators of the reversed graph.
std::vector<unsigned> postDominators(unsigned Count, SuccessorLister List) {
  Digraph Reversed(Count);
  for (unsigned From = 0; From != Count; ++From) {
    llvm::SmallVector<unsigned, 16> Next;
    List(From, Next);
    if (Next.empty())
      Reversed.connect(Count, From);
    for (const unsigned To : Next)
      Reversed.connect(To, From);
  }
  llvm::DomTreeBase<Vertex> Tree;
  Tree.recalculate(Reversed);
  std::vector<unsigned> Nearest(Count, Count);
  for (unsigned Id = 0; Id != Count; ++Id)
    if (const auto *InTree = Tree.getNode(&Reversed.Vertices[Id]))
      Nearest[Id] = InTree->getIDom()->getBlock()->Number;
  return Nearest;
}

std::vector<llvm::SmallVector<DigraphEdge, 1>>
controlDependences(unsigned Count, SuccessorLister List) {
  const std::vector<unsigned> Joins = postDominators(Count, List);
  std::vector<llvm::SmallVector<DigraphEdge, 1>> Edges(Count);
  for (unsigned Fork = 0; Fork != Count; ++Fork) {
    llvm::SmallVector<unsigned, 2> Successors;
    List(Fork, Successors);
    for (const unsigned Next : Successors)
      for (unsigned Id = Next; Id != Joins[Fork] && Id != Count; Id = Joins[Id])
        Edges[Id].emplace_back(Fork, Next);
  }
  return Edges;
}

} // namespace cudatidy
