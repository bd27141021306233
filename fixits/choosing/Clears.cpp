#include "fixits/choosing/Clears.h"
#include "matchers/base/Walk.h"

namespace cudatidy {

Clears::Clears(ProjectFlow &Project, const Plans &Offered,
               const NodeSet &Mended)
    : Flow(Project.failures()), Whole(Project.program()), Mended(Mended) {
  const Plans AtHandlers = withCheckers(Offered);
  followHandled(AtHandlers);
  Stale =
      findPending([&](NodeRef Source) { return !AtHandlers.contains(Source); });
  Reported = findPending([&](NodeRef Source) {
    return !Flow.readers().isExamined(Source) &&
           !Whole.node(Source).is(Detail::CastToVoid) &&
           Project.lastError(Deadline::Eventually).mayBeChecked(Source);
  });
}

/// Adds the calls that are a checker's argument.
Clears::Plans Clears::withCheckers(Plans AtHandlers) const {
  llvm::DenseMap<std::pair<FunctionId, Slot>, const FixPlan *> Given;
  std::vector<std::pair<FunctionId, const FixPlan *>> Checkers;
  for (const auto &[At, Plan] : AtHandlers)
    if (At.Id == 0)
      Checkers.emplace_back(At.Function, Plan);
  walk<std::pair<FunctionId, const FixPlan *>>(
      Checkers, [&](auto Checker, auto &Way) {
        for (const NodeRef Call : Whole.callers(Checker.first)) {
          const auto &Arguments = Whole.node(Call).Arguments;
          if (Arguments.empty() || Arguments.front().Kind != Relation::Value)
            continue;
          Given[{Call.Function, Arguments.front().Of}] = Checker.second;
          if (const auto &Own = Whole.graph(Call.Function).Parameters;
              !Own.empty() && Own.front() == Arguments.front().Of)
            Way.follow(std::pair(Call.Function, Checker.second));
        }
      });
  for (const NodeRef Source : llvm::make_first_range(Flow.sources()))
    if (const FixPlan *Plan =
            Given.lookup({Source.Function, Whole.node(Source).Target}))
      AtHandlers.try_emplace(Source, Plan);
  return AtHandlers;
}

bool Clears::isTolerated(NodeRef Source) const {
  const Node &N = Whole.node(Source);
  return N.Kind == Op::Api && !N.is(Trait::Queries | Trait::FailsForGood) &&
         !Mended.contains(Source);
}

/// A status that is returned to mended calls gets their checks.
bool Clears::isHandedToMended(StateId Id) const {
  return llvm::any_of(Flow.exitsAt(Id),
                      [](const FailureSolver::Exit &Each) {
                        return FailureSolver::handsOnFailure(*Each.End);
                      }) &&
         llvm::all_of(Whole.callers(Flow.state(Id).At.Function),
                      [&](NodeRef Call) { return Mended.contains(Call); });
}

/// A launch that is mended gets a clear of its own.
NodeSet Clears::findPending(llvm::function_ref<bool(NodeRef)> IsSource) const {
  std::vector<StateId> Starts;
  for (const auto &[Source, Failed] : Flow.sources())
    if (isTolerated(Source) && IsSource(Source))
      Starts.push_back(Failed);
  return Flow.reachedWhilePending(Starts, [&](StateId Id) {
    return isHandedToMended(Id) || (Mended.contains(Flow.state(Id).At) &&
                                    Flow.node(Id).Kind == Op::Launch);
  });
}

/// Each launch that such a failure reaches takes the clear along, so that its
/// fix stands alone.
void Clears::followHandled(const Plans &AtHandlers) {
  using Arrival = std::pair<StateId, const FixPlan *>;
  std::vector<Arrival> Starts;
  for (const auto &[Source, Failed] : Flow.sources())
    if (const FixPlan *Plan = AtHandlers.lookup(Source);
        Plan && isTolerated(Source))
      Starts.emplace_back(Failed, Plan);
  std::vector<uint8_t> Arrivals(Flow.size());
  walk<Arrival>(Starts, [&](Arrival Next, auto &Way) {
    const auto [Id, Plan] = Next;
    // One more than the limit goes on, and tells the launches of the excess.
    if (!Flow.state(Id).is(Mark::Pending) ||
        Arrivals[Id] > limits::ClearsPerFix)
      return;
    ++Arrivals[Id];
    if (Flow.node(Id).Kind == Op::Launch)
      if (auto &Known = Handled[Flow.state(Id).At].AtHandlers;
          !llvm::is_contained(Known, Plan))
        Known.push_back(Plan);
    if (!isHandedToMended(Id))
      for (const Step &To : Flow.next(Id))
        Way.follow(Arrival(To.Other, Plan));
  });
}

Clears::Needs Clears::at(NodeRef Launch) const {
  Needs Found = Handled.lookup(Launch);
  Found.IsBeforeLaunch =
      Stale->contains(Launch) || Found.AtHandlers.size() > limits::ClearsPerFix;
  Found.HidesFailure = Reported->contains(Launch);
  if (Found.IsBeforeLaunch)
    Found.AtHandlers.clear();
  return Found;
}

} // namespace cudatidy
