// What a function does through its pointer parameters, as far as its text
// shows.

#ifndef CUDA_TIDY_MATCHERS_SUMMARY_POINTERUSES_H
#define CUDA_TIDY_MATCHERS_SUMMARY_POINTERUSES_H

#include "matchers/ast/Pointers.h"
#include "matchers/summary/Graph.h"

namespace cudatidy {

class PointerUses {
public:
  explicit PointerUses(ParsedUnit &U) : U(U) {}

  struct Uses {
    /// By position.
    std::vector<PointerUse> Parameters;
    /// The `__managed__` variables that it stores to.
    llvm::SmallVector<const clang::VarDecl *, 0> Managed;
    /// Whether it is written to run beside the host, with atomics or fences for
    /// the whole system.
    bool WorksWithHost = false;
  };
  /// For device code, what some thread may do. For the host's, only what every
  /// call does before anything can have waited. Null if there is no body.
  const Uses *of(const clang::FunctionDecl &Function);

private:
  Uses find(const Body &Source);
  void addCall(const clang::CallExpr &Call,
               llvm::function_ref<void(const clang::Expr *, PointerUse)> Add);

  ParsedUnit &U;
  std::map<const clang::FunctionDecl *, Uses> Known;
  unsigned Depth = 0;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_SUMMARY_POINTERUSES_H
