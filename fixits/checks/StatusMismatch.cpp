// The fixes that give a status its own library's constant or wrapper.

#include "fixits/choosing/Wrapping.h"
#include "matchers/ast/Matchers.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace cudatidy {

/// Whether the status comes from the library itself, and so from no template
/// argument.
static bool comparesLibraryCall(const Site &S) {
  const auto LibraryCall = callExpr(satisfies(
      [&](const Expr &Call) { return S.U.Callees.of(Call).IsOpaque; }));
  return matchAt(stmt(has(ignoringParenImpCasts(LibraryCall))), S.Found.Culprit,
                 S.U.Context)
      .has_value();
}

static FixPlan planOtherWrapper(const Site &S) {
  std::optional<WrappedCall> Use = findWrappedCall(S);
  if (!Use)
    return FixPlan::withheld(
        "only the author knows how one library's codes map to the other's");
  if (Use->Replacement.Check)
    Use->Replacement.Check->Imitates = Use->Old->UseGraph;
  return std::move(Use->Replacement);
}

FixPlan fixStatusMismatch(const Site &S) {
  if (!S.Found.Lib)
    return FixPlan::withheld(
        "only the author knows which code the number was meant for");
  // Only another library's constant for success has a twin in this one.
  if (!S.Found.Related)
    return planOtherWrapper(S);
  // In a macro, the constant is right for its other uses.
  const SourceRange Constant = S.Found.Related->getSourceRange();
  const bool IsWritten = S.U.Sources.getSpellingLoc(Constant.getEnd()) ==
                         S.U.Sources.getFileLoc(Constant.getEnd());
  const std::optional<Span> Text =
      IsWritten ? writtenSpan(S.U, Constant) : std::nullopt;
  if (!Text)
    return planOtherWrapper(S);
  if (S.Source.function().isTemplateInstantiation() && !comparesLibraryCall(S))
    return FixPlan::withheld(
        "another instantiation of this template may need the "
        "constant as it is");
  return {.Title = ("Compare with " + S.Found.Lib->Success).str(),
          .Edits = {replace(S.U, *Text, S.Found.Lib->Success.str())}};
}

} // namespace cudatidy
