// A finding as one unit sees it, before the whole project has had its say.

#ifndef CUDA_TIDY_MATCHERS_CHECKS_CANDIDATE_H
#define CUDA_TIDY_MATCHERS_CHECKS_CANDIDATE_H

#include "matchers/summary/Graph.h"

namespace cudatidy {

struct Candidate {
  Check Id = Check::UncheckedCall;
  FindingKind Kind;
  Location Loc;
  Symbol Function;
  Symbol Subject;
  /// Empty if the check's judge writes it.
  std::string Message;
  std::vector<Note> Notes;
  /// The call or launch in its function's graph. If it is set, the check's
  /// judge has the last word.
  std::optional<NodeId> Node;
  unsigned Argument = 0;
  Severity Level = Severity::Warning;
  Location Cause;
  /// See Match.
  bool IsUndecided = false;
  /// Its check is off, and only its plan is wanted.
  bool IsMuted = false;

  FindingPlace place() const {
    return {Loc.File, Loc.Offset, Id, Kind, Argument};
  }
  void fields(auto &Visit) {
    Visit(Id, Kind, Loc, Function, Subject, Message, Notes, Node, Argument,
          Level, Cause, IsUndecided, IsMuted);
  }
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_CHECKS_CANDIDATE_H
