#include "fixits/choosing/Habits.h"
#include "matchers/ast/Rules.h"
#include "matchers/base/Walk.h"

namespace cudatidy {

Habits::Habits(ProjectFlow &Project)
    : Whole(Project.program()), FromC(Whole.size()) {
  for (FunctionId Id = 0; Id != Whole.size(); ++Id) {
    const FlowGraph &Graph = Whole.graph(Id);

    HasModule |=
        (Graph.IsForC && matchesAny(moduleEntries(), Graph.Name.str())) ||
        llvm::is_contained(moduleNames(), Graph.Name.str());
    FromC[Id] = Graph.IsForC && Whole.hasUnseenCallers(Id);
  }

  for (FunctionId Id = 0; Id != Whole.size(); ++Id)
    if (Whole.graph(Id).IsForC &&
        llvm::any_of(Whole.callers(Id), [&](NodeRef Call) {
          return Whole.graph(Call.Function).Loc.File.str().ends_with(".c");
        }))
      FromC.set(Id);
  spread(FromC, [&](FunctionId Caller, auto &Way) {
    for (NodeRef At = {Caller, 0}; At.Id != Whole.graph(Caller).Nodes.size();
         ++At.Id)
      if (const std::optional<FunctionId> Called = Whole.calleeAt(At);
          Called && !Whole.node(At).Unwind)
        Way.follow(*Called);
  });

  FailureSolver &Flow = Project.failures();
  for (const auto &[Source, Failed] : Flow.sources()) {
    // What is expected to fail, or fails too late to matter, is no guide.
    if (Whole.node(Source).Kind != Op::Api ||
        Whole.node(Source).is(Trait::Answers | Trait::Releases) ||
        !Flow.readers().isExamined(Source))
      continue;
    const Reaction Does = Project.reactions().to(Failed);
    // Nor is a status that is passed on, and never tested.
    if (!Project.reactions().isFatal(Failed) &&
        !Project.reactions().mayBeHeeded(Failed))
      continue;
    const FailureAction Action = Does == Reaction::Stops ? FailureAction::Exit
                                 : Does == Reaction::Throws
                                     ? FailureAction::Throw
                                     : FailureAction::Warn;
    ++ByFunction[Source.Function][Action];
    ++ByFile[Whole.graph(Source.Function).Loc.File][Action];
  }
}

const Habits::Tally *Habits::nearestChecks(FunctionId Function) const {
  if (const auto Own = ByFunction.find(Function); Own != ByFunction.end())
    return &Own->second;
  if (ByFile.empty())
    return nullptr;
  // The nearest path is a neighbour in their order.
  const Symbol File = Whole.graph(Function).Loc.File;
  auto Next = ByFile.lower_bound(File);
  if (Next == ByFile.end() ||
      (Next != ByFile.begin() &&
       sharedPrefix(std::prev(Next)->first.str(), File.str()) >
           sharedPrefix(Next->first.str(), File.str())))
    --Next;
  // How a program treats its own failures says nothing of a library.
  return Whole.hasMain(Next->first) && Next->first != File ? nullptr
                                                           : &Next->second;
}

std::pair<FailureAction, llvm::StringRef>
Habits::usualIn(FunctionId Function) const {
  const Tally *Near = nearestChecks(Function);
  constexpr std::pair<FailureAction, llvm::StringRef> InProgram = {
      FailureAction::Exit, "they are in the file that has main"};
  if (!Near && Whole.isBesideMain(Function))
    return InProgram;
  if (!Near)
    return {FailureAction::Throw,
            "the code may be a library's, and has no checks to follow"};
  // A check that goes on may be one fallback among checks that do not.
  const auto Count = [&](FailureAction Action) {
    return Near->contains(Action) ? Near->at(Action) : 0;
  };
  const unsigned Exits = Count(FailureAction::Exit);
  const unsigned Throws = Count(FailureAction::Throw);
  if (Exits + Throws == 0 && Whole.isBesideMain(Function))
    return InProgram;
  return {Exits + Throws == 0 ? FailureAction::Warn
          : Exits > Throws    ? FailureAction::Exit
                              : FailureAction::Throw,
          "the project's nearest checks do"};
}

} // namespace cudatidy
