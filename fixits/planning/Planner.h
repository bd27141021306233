// Plans the fix for each kind of fault, while the syntax tree is at hand.

#ifndef CUDA_TIDY_FIXITS_PLANNING_PLANNER_H
#define CUDA_TIDY_FIXITS_PLANNING_PLANNER_H

#include "fixits/Plan.h"
#include "matchers/checkers/Checkers.h"
#include "matchers/checks/Finder.h"
#include "matchers/source/Visibility.h"

namespace cudatidy {

/// What all of a unit's plans share.
struct Planner {
  explicit Planner(FlowBuilder &Builder);

  Plan plan(const Match &Found, const Body &Source);

  ParsedUnit &U;
  Checkers Own;
  Visibility Files;
  std::map<std::pair<clang::FileID, bool>, HeaderAccess> HeaderAccesses;
  /// For the calls in templates: whether every instantiation returns one
  /// status.
  std::optional<
      llvm::DenseMap<clang::SourceLocation, std::optional<const Library *>>>
      InstantiatedTypes;
};

/// One fault in one function.
struct Site {
  Planner &P;
  ParsedUnit &U;
  const Body &Source;
  const Match &Found;
};

// StatusFixes.cpp
Plan planDiscardedStatus(const Site &S);
Plan planUnreadStatus(const Site &S);
Plan planAssertedCall(const Site &S);
/// Puts a fitting checker in the place of the one that the statement uses.
Plan planOtherChecker(const Site &S);

// LaunchFix.cpp
Plan planLaunchCheck(const Site &S);

// DefaultFix.cpp
Plan planDefault(const Site &S);

// TestFixes.cpp
Plan planOwnSuccess(const Site &S);
Plan planStoredTruth(const Site &S);
Plan planSecondRead(const Site &S);
Plan planClear(const Site &S);

// MacroFixes.cpp
Plan planSingleEvaluation(const Site &S);
Plan planRenamedLocal(const Site &S);
Plan planClosedMacro(const Site &S);

} // namespace cudatidy

#endif // CUDA_TIDY_FIXITS_PLANNING_PLANNER_H
