#include "matchers/ast/Matchers.h"
#include "clang/ASTMatchers/ASTMatchFinder.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace cudatidy {

namespace {
class TestMatcher
    : public ast_matchers::internal::SingleNodeMatcherInterface<Expr> {
public:
  explicit TestMatcher(std::function<bool(const Expr &)> Test)
      : Test(std::move(Test)) {}
  bool matchesNode(const Expr &E) const override { return Test(E); }

private:
  std::function<bool(const Expr &)> Test;
};
} // namespace

std::optional<BoundNodes> matchAt(const StatementMatcher &Shape, const Stmt *S,
                                  ASTContext &Context) {
  if (!S)
    return std::nullopt;
  const auto Found = match(Shape, *S, Context);
  return Found.empty() ? std::nullopt : std::optional(Found.front());
}

ast_matchers::internal::Matcher<Expr>
satisfies(std::function<bool(const Expr &)> Test) {
  return ast_matchers::internal::Matcher<Expr>(
      new TestMatcher(std::move(Test)));
}

StatementMatcher isOrHolds(const StatementMatcher &Inner) {
  return stmt(anyOf(Inner, hasDescendant(Inner)));
}

} // namespace cudatidy
