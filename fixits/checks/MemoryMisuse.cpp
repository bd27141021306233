// The fixes that put in the right direction or the right function to release.

#include "fixits/text/Spans.h"
#include "matchers/ast/Names.h"
#include "matchers/ast/Pointers.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace clang;

namespace cudatidy {

/// Leaves out the names that are not declared, or that the build for HIP lacks.
static FixPlan replaceName(const Site &S, SourceRange Old, std::string After,
                           ArrayRef<StringRef> Names) {
  const std::optional<Span> Text = writtenSpan(S.U, Old);
  if (!Text)
    return FixPlan::withheld(
        "it is spelled in a macro, which other code may need as it is");
  FixPlan Plan = {.Edits = {replace(S.U, *Text, std::move(After))}};
  for (const StringRef Name : Names)
    if (!lookUp(S.U.Context, Name).empty() &&
        (Name == releaserOf(Space::Pageable) ||
         S.P.Others.callOf(Name, startOf(S.U, *Text)) == Name.str() + "()"))
      Plan.Names.emplace_back(Name);
  return Plan.Names.empty()
             ? FixPlan::withheld(
                   "the right name cannot be written there in every build")
             : Plan;
}

static FixPlan replaceDeletion(const Site &S, const CXXDeleteExpr &Deletion) {
  const Expr *Pointer = Deletion.getArgument();
  const QualType Element = Deletion.getDestroyedType();
  const std::optional<Span> Whole = writtenSpan(S.U, Deletion.getSourceRange());
  const std::optional<Span> Operand =
      writtenSpan(S.U, Pointer->getSourceRange());
  if (!Whole || !Operand || Element.isNull() || Element.hasQualifiers() ||
      Element.isDestructedType() || S.Source.useOf(&Deletion) == ValueUse::Used)
    return FixPlan::withheld("a call cannot take the place of this 'delete'");
  FixPlan Plan = replaceName(S, Deletion.getSourceRange(), "", releasers());
  if (!Plan.Edits.empty())
    Plan.Edits = {
        replace(S.U, {Whole->File, Whole->Begin, Operand->Begin}, "("),
        insert(S.U, Whole->File, Whole->End, ")")};
  return Plan;
}

FixPlan fixMemoryMisuse(const Site &S) {
  if (!S.Found.Judged)
    return FixPlan::withheld("only the author knows what is meant");
  if (const auto *Deletion = dyn_cast<CXXDeleteExpr>(S.Found.Culprit))
    return replaceDeletion(S, *Deletion);
  // The host's own calls are reported at their callee.
  const auto *Call = dyn_cast<CallExpr>(S.Found.Culprit);
  if (!Call)
    Call = dyn_cast_or_null<CallExpr>(S.Source.parent(S.Found.Culprit));
  const CallInfo Info = Call ? S.U.Callees.of(*Call) : CallInfo();
  if (!Info.Memory)
    return {};
  if (const Expr *Direction = argumentAs(MemoryRole::Direction, *Call, Info);
      Direction && isa<DeclRefExpr>(Direction->IgnoreParenImpCasts()) &&
      !variableOf(Direction))
    return replaceName(S, Direction->getSourceRange(), "",
                       llvm::map_to_vector(copyDirections(),
                                           std::mem_fn(&CopyDirection::Name)));
  if (!llvm::is_contained(releasers(), Info.Name.str()) &&
      Info.Name.str() != "std::free")
    return FixPlan::withheld("the right call takes other arguments");
  // What `free` returns cannot be checked.
  return replaceName(
      S, Call->getCallee()->getSourceRange(), "",
      releasers().drop_front(S.Source.useOf(Call) == ValueUse::Used));
}

} // namespace cudatidy
