// Plans the fix for each kind of fault, while the syntax tree is at hand.

#ifndef CUDA_TIDY_FIXITS_PLANNER_H
#define CUDA_TIDY_FIXITS_PLANNER_H

#include "fixits/FixPlan.h"
#include "fixits/choosing/Debts.h"
#include "fixits/choosing/EmptyGrids.h"
#include "fixits/choosing/OtherBuilds.h"
#include "fixits/choosing/OutputTests.h"
#include "fixits/choosing/Strictness.h"
#include "matchers/ast/Visibility.h"
#include "matchers/checks/Finder.h"
#include "matchers/wrappers/Wrappers.h"

namespace cudatidy {

/// What all of a unit's plans share.
struct Planner {
  explicit Planner(FlowBuilder &Builder);

  FixPlan plan(Check Id, const Match &Found, const Body &Source);

  /// The launches and calls that put work on a stream.
  llvm::ArrayRef<const clang::CallExpr *> enqueuesOf(const Body &Source);

  EmptyGrids &gridsOf(const Body &Source) {
    return Grids && &Grids->body() == &Source ? *Grids
                                              : Grids.emplace(U, Source);
  }
  const Debts &debtsOf(const Body &Source) {
    return Owed && &Owed->body() == &Source ? *Owed : Owed.emplace(U, Source);
  }

  ParsedUnit &U;
  Wrappers Own;
  Visibility Files;
  OtherBuilds Others{U, Files};
  Strictness Rules{U};
  /// Each is of the function that was last asked about.
  std::optional<EmptyGrids> Grids;
  std::optional<Debts> Owed;
  std::optional<OutputTests> Tests;
  llvm::DenseMap<const Body *, clang::SourceLocation> LastProbes;
  llvm::DenseMap<const Body *, std::vector<const clang::CallExpr *>> Enqueues;
  /// The libraries that the unit calls by name, and so must be linked with.
  std::optional<llvm::SmallPtrSet<const Library *, 4>> Linked;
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

/// For a function that starts by testing the runtime's status which it is
/// given: clears the failure in that test's handler.
std::optional<FixPlan> planClearInChecker(Planner &P, const Body &Source);

#define CHECK(Id)
#define FIXABLE_CHECK(Id) FixPlan fix##Id(const Site &S);
#include "matchers/Checks.def"

} // namespace cudatidy

#endif // CUDA_TIDY_FIXITS_PLANNER_H
