// A finding as one unit sees it, before the whole project has had its say.

#ifndef CUDA_TIDY_MATCHERS_CANDIDATE_H
#define CUDA_TIDY_MATCHERS_CANDIDATE_H

#include "matchers/flow/Graph.h"

namespace cudatidy {

/// The ways in which the checks fire.
enum class Fault : uint8_t {
  DiscardedStatus,
  IgnoredArgument,
  UnreadStatus,
  UncheckedLaunch,
  LaunchNotCheckedAtOnce,
  MissingDefault,
  ForeignSuccess,
  ForeignStatus,
  EvaluatedTwice,
  CapturedArgument,
  InsideAssert,
  StolenElse,
  StoredTruth,
  UnlistedFailures,
  SecondRead,
  PendingFailure,
  ThrowsOut,
  FatalNotReady,
  ForbiddenCall,
  BadHandle,
  BadArgument,
};

struct Candidate {
  Check Id = Check::UncheckedCall;
  Fault Kind = Fault::DiscardedStatus;
  Location Loc;
  Symbol Function;
  Symbol Subject;
  /// Empty if the check's judge writes it.
  std::string Message;
  std::vector<Note> Notes;
  /// The call or launch in its function's graph. If it is set, the check's
  /// judge has the last word.
  std::optional<NodeId> Node;

  FindingPlace place() const { return {Loc.File, Loc.Offset, Id}; }
  void fields(auto &Visit) {
    Visit(Id, Kind, Loc, Function, Subject, Message, Notes, Node);
  }
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_CANDIDATE_H
