// cuda-faulty-check, for a checker that overwrites the status it is to test.

#include "matchers/ast/Expressions.h"
#include "matchers/ast/Macros.h"
#include "matchers/checks/FaultyCheck/FaultyCheck.h"
#include "matchers/checks/Finder.h"
#include "matchers/checks/ProjectFlow.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace cudatidy {

void findOverwrittenStatuses(Finder &F) {
  for (const BinaryOperator *Store : F.Source.all<BinaryOperator>()) {
    const Node *N = F.nodeOf(Store);
    if (!N || !N->is(Detail::SpoilsCheck))
      continue;
    const VarDecl *Variable = variableOf(Store->getLHS());
    const std::optional<Expansion> Macro =
        spelledBy(F.U, Variable->getLocation());
    const Symbol Checker = Macro ? Symbol(Macro->Name) : F.Flow.Graph.Name;
    const SourceLocation Loc = F.U.Sources.getSpellingLoc(Store->getBeginLoc());
    F.report({.Kind = FaultyKind::OverwrittenStatus,
              .Culprit = Store,
              .Loc = Loc,
              .Subject = Checker,
              .Message = llvm::formatv(
                  "'{0}' overwrites the status in '{1}' before it tests it, so "
                  "no use of it checks anything that came before; keep a "
                  "failure that is already there",
                  Checker.str(), Variable->getName()),
              .Lib = F.U.Libraries.statusOf(Variable->getType()),
              .Judged = Store,
              .Variable = Variable,
              .Cause = Loc,
              .Holder = Macro ? Checker : Symbol()});
  }
}

Verdict judgeOverwrittenStatus(ProjectFlow &Project, NodeRef Store,
                               Finding &Found) {
  FailureSolver &Flow = Project.failures();
  const Program &Whole = Flow.program();
  const FlowGraph &Graph = Whole.graph(Store.Function);
  const Node &N = Whole.node(Store);
  // The last error may bring the same failure back.
  const auto LosesFailure = [&](StateId Id) {
    const Fact *Old = factOf(Flow.factsOf(Id), N.Target);
    const std::optional<Fact> New = evaluate(Flow.factsOf(Id), N.Value, Graph);
    return Old && Old->From == Fact::Failed &&
           !Flow.state(Id).is(Mark::Handled | Mark::Watched) &&
           !(New && New->dependsOnFailure());
  };
  const bool FollowsWait = llvm::any_of(Whole.before(Store), [&](NodeId Id) {
    return Graph.Nodes[Id].is(Trait::WaitsForDevice | Trait::WaitsForArgument);
  });
  if (llvm::none_of(Flow.statesAt(Store), LosesFailure) &&
      !(FollowsWait && Whole.hasUnseenCallers(Store.Function)))
    return Verdict::Dismissed;
  const ArrayRef<NodeRef> Uses = Whole.callers(Store.Function);
  if (N.Loc.File != Found.Loc.File || N.Loc.Line != Found.Loc.Line)
    Found.Notes = {{N.Loc, "this is one of its uses", Note::StepBefore}};
  else if (!Uses.empty())
    Found.Notes = {
        {Whole.node(Uses.front()).Loc,
         Uses.size() == 1
             ? "it is used here"
             : llvm::formatv("this is one of its {0} uses", Uses.size()).str(),
         Note::StepBefore}};
  return Verdict::Confirmed;
}

} // namespace cudatidy
