#include "fixits/choosing/Waits.h"
#include "fixits/choosing/Offers.h"

using namespace clang;

namespace cudatidy {

FixPlan planWait(const Site &S, PlannedCheck::Position How,
                 const Stmt *Statement, const CallExpr &Work,
                 StringRef Stream) {
  const std::optional<Span> Text =
      writtenSpan(S.U, Statement->getSourceRange());
  const std::optional<Layout> Where =
      Text ? layOut(S, Statement, *Text) : std::nullopt;
  if (!Text || !Where || Text->InDefinition)
    return FixPlan::withheld("the place for a wait is inside a macro");
  const StringRef Before =
      S.U.outlineOf(Text->File).Text.take_front(Text->Begin).rtrim();
  if (How == PlannedCheck::WaitBefore &&
      Before.substr(Before.rfind('\n') + 1).ltrim("# \t").starts_with("pragma"))
    return FixPlan::withheld("a wait would part a pragma from its statement");
  const ArrayRef<const Stmt *> Rest = S.Source.following(Statement);
  if (S.P.Rules.DeclarationsComeFirst &&
      isa_and_nonnull<DeclStmt>(How == PlannedCheck::WaitBefore ? Statement
                                : Rest.empty()                  ? nullptr
                                                                : Rest.front()))
    return FixPlan::withheld(BeforeDeclaration);

  // A program that uses the driver may not be linked with the runtime.
  Match Waiting = S.Found;
  Waiting.Lib = S.U.Callees.of(Work).Status;
  if (!Waiting.Lib || Waiting.Lib->WaitForDevice.empty())
    Waiting.Lib = &S.U.Libraries.runtime();
  Waiting.Subject = Symbol(Stream.empty() ? Waiting.Lib->WaitForDevice
                                          : Waiting.Lib->WaitForStream);
  const std::string Call =
      S.P.Others.callOf(Waiting.Subject.str(), startOf(S.U, *Text));
  if (!StringRef(Call).ends_with("()"))
    return FixPlan::withheld(
        "the project has no name for the wait that works for HIP too");
  PlannedCheck Check =
      planCheck({S.P, S.U, S.Source, Waiting}, How, *Where, *Text, {});
  Check.Argument = (StringRef(Call).drop_back() + Stream + ")").str();
  return {.Check = std::move(Check)};
}

} // namespace cudatidy
