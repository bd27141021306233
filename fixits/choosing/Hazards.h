// What the rest of the program asks of a new check.

#ifndef CUDA_TIDY_FIXITS_CHOOSING_HAZARDS_H
#define CUDA_TIDY_FIXITS_CHOOSING_HAZARDS_H

#include "fixits/choosing/Clears.h"
#include "fixits/choosing/Habits.h"
#include "matchers/checks/ProjectFlow.h"
#include "matchers/failure/CleanUp.h"
#include "matchers/wrappers/Behaviour.h"

namespace cudatidy {

class Hazards {
public:
  /// The keys of Config::Checkers, each with a wrapper that some unit uses for
  /// it.
  using UsedWrappers = std::set<std::pair<Symbol, Symbol>>;
  Hazards(ProjectFlow &Project, const UsedWrappers &Used,
          const Clears::Plans &AtHandlers);

  bool isUsed(Symbol Key, Symbol Name) const {
    return Used.contains({Key, Name});
  }
  const Habits &habits() {
    return Customs ? *Customs : Customs.emplace(Project);
  }
  /// Whether the node calls a function of the project's that hands on a status
  /// which may be an answer.
  bool returnsAnswer(NodeRef Call);
  /// Whether a use of a wrapper gives its status to a function that is not
  /// seen.
  bool endsOutOfSight(FunctionId UseGraph) const;

  const Program &program() const { return Project.program(); }
  std::optional<WrapperBehaviour> behaviour(FunctionId UseGraph) {
    return behaviourOf(Flow, UseGraph);
  }

  /// Whether a check at the node must report and go on.
  bool isCleanUp(NodeRef At);
  /// Whether the program survives a failure that it stores in the variable
  /// which receives this call's status.
  bool recoversThroughVariable(NodeRef Call);

  /// How a later last-error check deals with the node's failure today.
  enum class Later : uint8_t {
    Irrelevant,
    ReturnsIt,
    Throws,
    Recovers,
    /// A limit cut the search.
    Unknown
  };
  Later laterCheckOf(NodeRef Source);

  /// Says that a fix will keep a failure from staying pending past this call or
  /// launch. All of them must be named before clearsFor() is asked.
  void markMended(NodeRef Call) { Mended.insert(Call); }
  Clears::Needs clearsFor(NodeRef Launch) {
    return (Stale ? *Stale : Stale.emplace(Project, AtHandlers, Mended))
        .at(Launch);
  }
  /// As if nothing were mended.
  Clears::Needs clearsAloneFor(NodeRef Launch) {
    return (StaleAlone ? *StaleAlone
                       : StaleAlone.emplace(Project, AtHandlers, Nothing))
        .at(Launch);
  }
  /// Whether an earlier launch may be waiting there for a check further on.
  bool isAwaitedAt(NodeRef Launch);

private:
  Search findLaterChecks(Reaction Wanted);

  ProjectFlow &Project;
  FailureSolver &Flow;
  const UsedWrappers &Used;
  const Clears::Plans &AtHandlers;
  std::optional<Habits> Customs;
  std::optional<llvm::BitVector> Answering;
  CleanUp Cleaning;
  Search Recovering;
  Search Throwing;
  NodeSet Mended;
  NodeSet Nothing{Project.program()};
  std::optional<Clears> Stale;
  std::optional<Clears> StaleAlone;
  std::optional<NodeSet> Awaited;
  std::map<std::pair<FunctionId, Slot>, bool> Variables;
};

} // namespace cudatidy

#endif // CUDA_TIDY_FIXITS_CHOOSING_HAZARDS_H
