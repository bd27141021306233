// All that is kept of a translation unit.

#ifndef CUDA_TIDY_FIXITS_UNITDATA_H
#define CUDA_TIDY_FIXITS_UNITDATA_H

#include "fixits/FixPlan.h"
#include "matchers/checks/Candidate.h"
#include "matchers/kernel/Code.h"
#include "matchers/summary/UnitFlow.h"

namespace cudatidy {

struct PlannedCandidate {
  /// Its function, among the unit's definitions.
  unsigned Graph = 0;
  Shared<Candidate> Proposed;
  Shared<FixPlan> Planned;

  void fields(auto &Visit) { Visit(Graph, Proposed, Planned); }
};

/// How often the main file uses one of the project's wrappers.
struct WrapperUsage {
  /// A key of Config::Checkers.
  Symbol Key;
  Symbol Name;
  unsigned UseGraph = 0;
  unsigned Count = 0;

  void fields(auto &Visit) { Visit(Key, Name, UseGraph, Count); }
};

/// See planClearInChecker().
struct ClearInChecker {
  unsigned Graph = 0;
  Shared<FixPlan> Planned;

  void fields(auto &Visit) { Visit(Graph, Planned); }
};

struct UnitData {
  UnitFlow Flow;
  std::vector<PlannedCandidate> Candidates;
  std::vector<WrapperUsage> Usage;
  std::vector<ClearInChecker> Clears;
  kernel::UnitCode Code;
  bool HasCudaCode = false;

  void fields(auto &Visit) {
    Visit(Flow, Candidates, Usage, Clears, Code, HasCudaCode);
  }
};

} // namespace cudatidy

#endif // CUDA_TIDY_FIXITS_UNITDATA_H
