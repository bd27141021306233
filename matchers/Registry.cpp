#include "matchers/Registry.h"
#include "matchers/checks/Finder.h"
#include "matchers/flow/FlowBuilder.h"
#include "matchers/flow/ProjectFlow.h"
#include "matchers/source/Names.h"

using namespace clang;

namespace cudatidy {
namespace {

struct Entry {
  Check Id;
  void (*Find)(Finder &);
  Judge (*MakeJudge)(ProjectFlow &) = nullptr;
};

} // namespace

static constexpr Entry Entries[] = {
    {Check::UncheckedCall, findUncheckedCalls, judgeUncheckedCalls},
    {Check::UnreadStatus, findUnreadStatuses, judgeUnreadStatuses},
    {Check::UncheckedLaunch, findUncheckedLaunches, judgeUncheckedLaunches},
    {Check::SwitchDefault, findMissingDefaults},
    {Check::StatusMismatch, findStatusMismatches},
    {Check::FaultyCheck, findFaultyTests, judgeFaultyTests},
    {Check::FaultyCheck, findFaultyMacros},
    {Check::FaultyCheck, findAssertedCalls},
    {Check::StaleError, findStaleErrors, judgeStaleErrors},
    {Check::FatalCheck, findFatalChecks, judgeFatalChecks},
    {Check::ForbiddenCall, findForbiddenCalls, judgeForbiddenCalls},
    {Check::HandleLifetime, findBadHandles},
    {Check::LibraryArgument, findBadArguments},
};

static SourceLocation placeOf(const Match &Found) {
  if (Found.Loc.isValid())
    return Found.Loc;
  const auto *E = dyn_cast<Expr>(Found.Culprit);
  return E ? E->getExprLoc() : Found.Culprit->getBeginLoc();
}

void findCandidates(
    FlowBuilder &Builder,
    llvm::function_ref<void(Candidate, unsigned, const Match &, const Body &)>
        Receive) {
  ParsedUnit &U = Builder.unit();
  Builder.lowerAll(
      [&](const Body &Source, const Lowered &Flow, unsigned Graph) {
        const Symbol Function(plainName(Source.function()));
        for (const Entry &Enabled : Entries) {
          if (!U.Settings.Checks.contains(Enabled.Id))
            continue;
          Finder F = {U, Source, Flow};
          Enabled.Find(F);
          for (const Match &Found : F.Matches) {
            const SourceLocation Loc = placeOf(Found);
            if (!U.Owners.isProject(Loc) || U.Where.isSilenced(Enabled.Id, Loc))
              continue;
            const auto Node = Flow.Nodes.find(Found.Judged);
            // Without a node there is no judge, so nobody to write the message.
            if (Node == Flow.Nodes.end() && Found.Message.empty())
              continue;
            Receive({Enabled.Id, Found.Kind, U.Where.of(Loc), Function,
                     Found.Subject, Found.Message, Found.Notes,
                     Node == Flow.Nodes.end() ? std::nullopt
                                              : std::optional(Node->second)},
                    Graph, Found, Source);
          }
        }
      });
}

std::optional<Finding> Judges::confirm(const Candidate &Proposed,
                                       FunctionId Function) {
  const Program &Whole = Project.program();

  // Another copy of the function speaks for an inactive one.
  if (!Whole.isActive(Function) &&
      (Proposed.Node || Whole.graph(Function).IsPattern))
    return std::nullopt;
  Finding Found = {Proposed.Id,
                   Proposed.Loc,
                   Proposed.Message,
                   Proposed.Notes,
                   Proposed.Function.str().str(),
                   Proposed.Subject.str().str()};
  if (!Proposed.Node)
    return Found;
  Judge &Decide = Made[Proposed.Id];
  if (!Decide)
    Decide = llvm::find_if(Entries, [&](const Entry &Known) {
               return Known.Id == Proposed.Id && Known.MakeJudge;
             })->MakeJudge(Project);
  if (!Decide(Proposed.Kind, {Function, *Proposed.Node}, Found))
    return std::nullopt;
  return Found;
}

} // namespace cudatidy
