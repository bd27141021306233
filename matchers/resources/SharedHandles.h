// Follows handles in members, globals and arrays. Other code can reach those,
// so what is known of them lasts only until something might have changed them.

#ifndef CUDA_TIDY_MATCHERS_RESOURCES_SHAREDHANDLES_H
#define CUDA_TIDY_MATCHERS_RESOURCES_SHAREDHANDLES_H

#include "matchers/ast/ParsedUnit.h"
#include "matchers/resources/Trace.h"

namespace cudatidy {

/// A call, and the handle among its arguments.
using HandleArgument = std::pair<const clang::CallExpr *, const clang::Expr *>;

/// For each argument that has been released on every path to its call, the call
/// that released it. Arguments that are spelled alike are the same handle.
llvm::DenseMap<const clang::Expr *, const clang::Expr *>
findEarlierReleases(ParsedUnit &U, Blocks &Graph,
                    llvm::ArrayRef<HandleArgument> Arguments);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_RESOURCES_SHAREDHANDLES_H
