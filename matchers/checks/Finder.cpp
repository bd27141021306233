#include "matchers/checks/Finder.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cudatidy {

const Node *Finder::nodeOf(const void *Origin) const {
  const auto Found = Flow.Nodes.find(Origin);
  return Found == Flow.Nodes.end() ? nullptr : &Flow.Graph.Nodes[Found->second];
}

} // namespace cudatidy
