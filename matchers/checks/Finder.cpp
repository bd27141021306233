#include "matchers/checks/Finder.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cudatidy {

std::vector<Finder::StatusCall> Finder::statusCalls() const {
  std::vector<StatusCall> Found;
  for (const CallExpr *Call : Source.all<CallExpr>()) {
    if (isa<CUDAKernelCallExpr>(Call) || Source.configuresLaunch(Call))
      continue;
    const CallInfo Info = U.Callees.of(*Call);
    if (Info.Status && !isa_and_nonnull<CXXConversionDecl>(Info.Callee))
      Found.push_back({Call, Info});
  }
  return Found;
}

const Node *Finder::nodeOf(const void *Origin) const {
  const auto Found = Flow.Nodes.find(Origin);
  return Found == Flow.Nodes.end() ? nullptr : &Flow.Graph.Nodes[Found->second];
}

} // namespace cudatidy
