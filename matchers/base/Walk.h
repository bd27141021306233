// The walk that every search of a graph uses. It presents any graph to LLVM's
// breadth-first traversal as one whose edges a visitor names as it goes.

#ifndef CUDA_TIDY_MATCHERS_BASE_WALK_H
#define CUDA_TIDY_MATCHERS_BASE_WALK_H

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/BreadthFirstIterator.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include <limits>
#include <optional>

namespace cudatidy {

/// A Walk's set of nodes where they are numbered and most will be reached.
class NumberSet {
public:
  std::pair<unsigned, bool> insert(unsigned Id) {
    if (Id >= Bits.size())
      Bits.resize(Id + 1);
    const bool IsNew = !Bits.test(Id);
    Bits.set(Id);
    return {Id, IsNew};
  }
  bool contains(unsigned Id) const { return Id < Bits.size() && Bits.test(Id); }

private:
  llvm::BitVector Bits;
};

/// Visits each node once, the nearest first. To find what follows a node
/// without passing a call:
///
///   walk<NodeId>(Start, [&](NodeId Id, auto &Way) {
///     if (Nodes[Id].Kind != Op::Call)
///       Way.follow(Nodes[Id].Next);
///   });
template <class Node, class Set = llvm::SmallDenseSet<Node, 16>> class Walk {
public:
  using Visitor = llvm::function_ref<void(Node, Walk &)>;

  Walk(const auto &Starts, Visitor Visit, size_t Limit)
      : Visit(Visit), VisitsLeft(Limit) {
    follow(Starts);
    using Iterator = llvm::bf_iterator<Vertex, Marker, Traits>;
    const Vertex Root = {this, std::nullopt};
    const Iterator Last = Iterator::end(Root);
    for (Iterator At = Iterator::begin(Root); End == Finished && At != Last;)
      ++At;
  }

  // For the visitor.
  void follow(const Node &Next) { Successors.push_back({this, Next}); }
  template <class Range>
    requires requires(Range Nodes) { Nodes.begin(); }
  void follow(const Range &Next) {
    for (const Node &Each : Next)
      follow(Each);
  }
  void stop() { End = Stopped; }

  /// Whether the node was a start, or was followed by a finished visit.
  bool reached(const Node &Any) const { return Reached.contains(Any); }
  Set takeReached() { return std::move(Reached); }
  bool wasStopped() const { return End == Stopped; }
  /// If so, a node that was not reached may still be reachable.
  bool wasCut() const { return End == Cut; }

private:
  /// The root has no node, and leads to the starts.
  struct Vertex {
    Walk *Owner;
    std::optional<Node> At;
    bool operator==(const Vertex &) const = default;
  };

  struct Marker {
    std::pair<Vertex, bool> insert(const Vertex &New) {
      return {New, !New.At || New.Owner->Reached.insert(*New.At).second};
    }
  };

  /// The GraphTraits. The traversal takes all children of one node before it
  /// asks for the next, so one buffer serves.
  struct Traits {
    using NodeRef = Vertex;
    using ChildIteratorType = const Vertex *;
    static Vertex getEntryNode(Vertex Root) { return Root; }
    // NOLINTBEGIN(readability-identifier-naming): GraphTraits fixes these.
    static const Vertex *child_begin(const Vertex &Of) {
      if (Of.At)
        Of.Owner->visit(*Of.At);
      return Of.Owner->Successors.begin();
    }
    static const Vertex *child_end(const Vertex &Of) {
      return Of.Owner->Successors.end();
    }
    // NOLINTEND(readability-identifier-naming)
  };

  void visit(const Node &At) {
    Successors.clear();
    if (VisitsLeft-- == 0)
      End = Cut;
    else
      Visit(At, *this);
  }

  Visitor Visit;
  size_t VisitsLeft;
  enum : uint8_t { Finished, Stopped, Cut } End = Finished;
  llvm::SmallVector<Vertex, 4> Successors;
  Set Reached;
};

/// Starts is a node or a range of them. After Limit visits the walk is cut.
template <class Node, class Set = llvm::SmallDenseSet<Node, 16>>
Walk<Node, Set> walk(const auto &Starts,
                     typename Walk<Node, Set>::Visitor Visit,
                     size_t Limit = std::numeric_limits<size_t>::max()) {
  return {Starts, Visit, Limit};
}

/// Adds to Marked all that Visit leads to from its members.
inline void spread(llvm::BitVector &Marked,
                   Walk<unsigned, NumberSet>::Visitor Visit) {
  walk<unsigned, NumberSet>(llvm::to_vector(Marked.set_bits()),
                            [&](unsigned Id, auto &Way) {
                              Marked.set(Id);
                              Visit(Id, Way);
                            });
}

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_BASE_WALK_H
