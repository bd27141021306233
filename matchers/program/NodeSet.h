// A set of a program's nodes, at one bit each.

#ifndef CUDA_TIDY_MATCHERS_PROGRAM_NODESET_H
#define CUDA_TIDY_MATCHERS_PROGRAM_NODESET_H

#include "matchers/program/Program.h"

namespace cudatidy {

class NodeSet {
public:
  explicit NodeSet(const Program &Whole) : Whole(&Whole), Bits(Whole.size()) {}

  bool contains(NodeRef At) const {
    return !Bits[At.Function].empty() && Bits[At.Function].test(At.Id);
  }
  /// Whether it was new.
  bool insert(NodeRef At) {
    if (contains(At))
      return false;
    Bits[At.Function].resize(Whole->graph(At.Function).Nodes.size());
    Bits[At.Function].set(At.Id);
    return true;
  }

private:
  const Program *Whole;
  /// By function and node.
  std::vector<llvm::BitVector> Bits;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_PROGRAM_NODESET_H
