#include "matchers/checks/Finder.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cudatidy {

const Node *Finder::nodeOf(const void *Origin) const {
  const auto Found = Flow.Nodes.find(Origin);
  return Found == Flow.Nodes.end() ? nullptr : &Flow.Graph.Nodes[Found->second];
}

std::vector<std::pair<const Expr *, const Node *>> Finder::accessNodes() const {
  std::vector<std::pair<const Expr *, const Node *>> Found;
  if (Flow.Graph.followsValues())
    for (const Expr *E : Source.all<Expr>())
      if (const Node *N = nodeOf(E);
          N && !N->Accesses.empty() &&
          llvm::is_contained({Op::Skip, Op::Call, Op::Api, Op::Launch},
                             N->Kind))
        Found.emplace_back(E, N);
  return Found;
}

} // namespace cudatidy
