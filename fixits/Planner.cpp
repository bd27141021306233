#include "fixits/Planner.h"
#include "matchers/summary/FlowBuilder.h"

namespace cudatidy {

Planner::Planner(FlowBuilder &Builder)
    : U(Builder.unit()), Own(Builder), Files(U) {}

llvm::ArrayRef<const clang::CallExpr *>
Planner::enqueuesOf(const Body &Source) {
  const auto [Entry, IsNew] = Enqueues.try_emplace(&Source);
  if (IsNew)
    llvm::copy_if(Source.all<clang::CallExpr>(),
                  std::back_inserter(Entry->second),
                  [&](const clang::CallExpr *Call) {
                    return llvm::isa<clang::CUDAKernelCallExpr>(Call) ||
                           U.Callees.of(*Call).is(Trait::Enqueues);
                  });
  return Entry->second;
}

FixPlan Planner::plan(Check Id, const Match &Found, const Body &Source) {
  const Site S = {*this, U, Source, Found};
  switch (Id) {
#define CHECK(Name)
#define FIXABLE_CHECK(Name)                                                    \
  case Check::Name:                                                            \
    return fix##Name(S);
#include "matchers/Checks.def"
#include "clang/AST/ExprCXX.h"
  default:
    return {};
  }
}

} // namespace cudatidy
