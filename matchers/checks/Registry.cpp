#include "matchers/checks/Registry.h"
#include "matchers/ast/Names.h"
#include "matchers/checks/Finder.h"
#include "matchers/checks/ProjectFlow.h"
#include "matchers/summary/FlowBuilder.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace clang;

namespace cudatidy {

const CheckDefinition &definitionOf(Check Id) {
  static constexpr const CheckDefinition *Definitions[] = {
#define CHECK(Id) &Id##Check,
#include "matchers/Checks.def"
  };
  return *Definitions[size_t(Id)];
}

llvm::ArrayRef<CheckInfo> allChecks() {
  static const auto All = llvm::map_to_vector(EveryCheck, [](Check Id) {
    return CheckInfo{Id, definitionOf(Id).Name, definitionOf(Id).Summary,
                     definitionOf(Id).Level, definitionOf(Id).Watch != nullptr};
  });
  return All;
}

const CheckInfo &checkInfo(Check Id) { return allChecks()[size_t(Id)]; }

std::optional<Check> checkNamed(llvm::StringRef Name) {
  for (const CheckInfo &Info : allChecks())
    if (Info.Name == Name)
      return Info.Id;
  return std::nullopt;
}

static SourceLocation placeOf(const Match &Found) {
  if (Found.Loc.isValid())
    return Found.Loc;
  const auto *E = dyn_cast<Expr>(Found.Culprit);
  return E ? E->getExprLoc() : Found.Culprit->getBeginLoc();
}

/// Whether the code that a compile error has hidden might excuse the match.
static bool restsOnDamage(ParsedUnit &U, const Body &Source, Check Id,
                          const Match &Found) {
  using enum CheckDefinition::Reach;
  SourceRange Needed = Source.function().getSourceRange();
  if (!U.Damaged.anyWithin(Needed))
    return false;
  const CheckDefinition::Reach RestsOn = definitionOf(Id).RestsOn;
  // An unknown macro may stand around it.
  if (const Stmt *Statement = Source.statementOf(Found.Culprit);
      Statement && RestsOn != Function)
    Needed.setBegin(Statement->getBeginLoc());
  for (const StatusCall &Later : RestsOn == NextOperation
                                     ? U.statusCallsOf(Source)
                                     : ArrayRef<StatusCall>())
    if (U.Sources.isBeforeInTranslationUnit(Found.Culprit->getEndLoc(),
                                            Later.Call->getBeginLoc()))
      return U.Damaged.anyWithin({Needed.getBegin(), Later.Call->getEndLoc()});
  return U.Damaged.anyWithin(Needed);
}

void findCandidates(
    FlowBuilder &Builder,
    llvm::function_ref<void(Candidate, unsigned, const Match &, const Body &)>
        Receive) {
  ParsedUnit &U = Builder.unit();
  Builder.lowerAll([&](const Body &Source, const Lowered &Flow,
                       unsigned Graph) {
    const Symbol Function(plainName(Source.function()));
    for (const Check Id : EveryCheck) {
      const bool IsMuted = !U.Settings.Checks.contains(Id);
      if (!definitionOf(Id).Find ||
          (IsMuted &&
           !U.Settings.Checks.contains(definitionOf(Id).Serves.value_or(Id))))
        continue;
      Finder F = {U, Source, Flow};
      definitionOf(Id).Find(F);
      for (const Match &Found : F.Matches) {
        const SourceLocation Loc = placeOf(Found);
        if (!U.Owners.isProject(Loc) || U.Where.isSilenced(Id, Loc) ||
            restsOnDamage(U, Source, Id, Found))
          continue;
        const auto Node = Flow.Nodes.find(Found.Judged);
        // Without a node there is no judge, so nobody to write the message.
        if (Node == Flow.Nodes.end() && Found.Message.empty() &&
            !Found.IsUndecided)
          continue;
        Receive({Id, Found.Kind, U.Where.of(Loc),
                 Found.Holder.empty() ? Function : Found.Holder, Found.Subject,
                 Found.Message, Found.Notes,
                 Node == Flow.Nodes.end() ? std::nullopt
                                          : std::optional(Node->second),
                 Found.Argument, Found.Level.value_or(definitionOf(Id).Level),
                 U.Where.of(Found.Cause), Found.IsUndecided, IsMuted},
                Graph, Found, Source);
      }
    }
  });
}

void Judges::expect(const Candidate &Proposed, FunctionId Function) {
  if (Proposed.Node && definitionOf(Proposed.Id).AsksForArguments &&
      Project.program().isActive(Function) &&
      Project.program().node({Function, *Proposed.Node}).Kind != Op::Call)
    WithArguments.insert(Function);
}

Verdict Judges::judge(const Candidate &Proposed, FunctionId Function,
                      Finding &Found) {
  const Program &Whole = Project.program();
  if (!WithArguments.empty())
    Project.solveBoth(std::exchange(WithArguments, {}));

  if (Proposed.IsMuted)
    return Verdict::Dismissed;
  // Another copy of the function speaks for an inactive one.
  if (!Whole.isActive(Function) &&
      (Proposed.Node || Whole.graph(Function).IsPattern))
    return Verdict::Dismissed;
  Found = {Proposed.Id,
           Proposed.Loc,
           Proposed.Message,
           Proposed.Notes,
           Proposed.Function.str().str(),
           Proposed.Subject.str().str(),
           Proposed.Kind,
           Proposed.Argument,
           Proposed.Level,
           Proposed.Cause};
  if (!Proposed.Node)
    return Proposed.IsUndecided ? Verdict::Undecided : Verdict::Confirmed;
  assert(definitionOf(Proposed.Id).MakeJudge && "a node is for a judge");
  Judge &Decide = Made[Proposed.Id];
  if (!Decide)
    Decide = definitionOf(Proposed.Id).MakeJudge(Project);
  return Decide(Proposed.Kind, {Function, *Proposed.Node}, Found);
}

} // namespace cudatidy
