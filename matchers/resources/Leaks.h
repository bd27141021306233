// Finds the handles that are lost while everything goes well.

#ifndef CUDA_TIDY_MATCHERS_RESOURCES_LEAKS_H
#define CUDA_TIDY_MATCHERS_RESOURCES_LEAKS_H

#include "matchers/resources/Guards.h"

namespace cudatidy {

struct Leak {
  const clang::Expr *Creation;
  /// The condition that leads away from the handle's release. Null if no path
  /// releases it.
  const clang::Expr *Bypass = nullptr;
  /// What stores something else in its variable, if anything does.
  const clang::Expr *Overwrite = nullptr;
};

class Leaks {
public:
  Leaks(ParsedUnit &U, Locals &Values, const Guards &Conditions);

  /// At most one for each call that creates a handle in Variable.
  std::vector<Leak> of(const clang::VarDecl &Variable);

private:
  /// The successor that a failed call takes, if Block tests a status.
  const clang::CFGBlock *failureAfter(const clang::CFGBlock &Block);
  bool reportsFailure(const clang::CFGBlock &Block);
  bool isOrdinaryEdge(const clang::CFGBlock &From, const clang::CFGBlock &To);
  const clang::Expr *bypassAfter(const clang::CFGBlock &Block,
                                 const BlockSet &Releasing);

  ParsedUnit &U;
  Locals &Values;
  const Guards &Conditions;
  /// The blocks from which the function can return with no failure on the way.
  BlockSet Returning;
  /// The blocks that can be reached with no failure on the way.
  BlockSet Succeeding;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_RESOURCES_LEAKS_H
