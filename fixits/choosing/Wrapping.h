// Plans the fixes that give a status to a wrapper.

#ifndef CUDA_TIDY_FIXITS_CHOOSING_WRAPPING_H
#define CUDA_TIDY_FIXITS_CHOOSING_WRAPPING_H

#include "fixits/text/Spans.h"

namespace cudatidy {

// Why such a fix is withheld.
inline constexpr const char *NotAStatement =
    "the call is part of a larger expression, where a check cannot stand";
inline constexpr const char *DiffersByInstantiation =
    "the call has another type in another instantiation of this template";
inline constexpr const char *InForeignMacro =
    "the call is spelled in a macro that cannot be edited safely";

/// Makes Keep, a part of the statement's Text, the argument of a check.
FixPlan wrap(const Site &S, const clang::Stmt *Statement, const Span &Text,
             const Span &Keep);

/// Whether another instantiation of the template gives the call another type.
bool differsBetweenInstantiations(const Site &S, const clang::Expr *Call);

/// The statement around the site, if it is one use of a wrapper on one call.
struct WrappedCall {
  const Wrapper *Old;
  const clang::CallExpr *Call;
  /// Gives the call to another wrapper.
  FixPlan Replacement;
};
std::optional<WrappedCall> findWrappedCall(const Site &S);

} // namespace cudatidy

#endif // CUDA_TIDY_FIXITS_CHOOSING_WRAPPING_H
