// What has happened since a call or launch failed.

#ifndef CUDA_TIDY_MATCHERS_FAILURE_MARKS_H
#define CUDA_TIDY_MATCHERS_FAILURE_MARKS_H

#include "matchers/program/StateGraph.h"

namespace cudatidy {

/// These hold of every state:
/// - Seen comes only with Pending, and goes with it.
/// - FromHandler comes only with Handled, and only in a function that was
///   entered. A return takes it away again.
/// - Watched and WithoutAsserts are given at the start of a run, and never
///   change. A run that follows a real failure has neither.
/// - Without Watched, Printed comes only after Handled.
/// - Only Pending, Seen and FromHandler are lost before a failure has settled.
enum class Mark : uint16_t {
  None = 0,
  /// It is the runtime's last error.
  Pending = 1 << 0,
  /// The program has examined the last error, or has thrown.
  Seen = 1 << 1,
  /// The program has branched on it.
  Handled = 1 << 2,
  /// The program has printed something because of it.
  Printed = 1 << 3,
  /// The program has gone on to other CUDA work.
  MovedOn = 1 << 4,
  /// It has been noted somewhere that is not followed, such as a member.
  Published = 1 << 5,
  /// The program may know of it in a way that is not followed.
  Uncertain = 1 << 6,
  /// Some function on the way here was called from a failure's handler.
  FromHandler = 1 << 7,
  /// Printed and MovedOn are recorded whether or not anything has failed.
  Watched = 1 << 8,
  /// Assertions do nothing, as under NDEBUG.
  WithoutAsserts = 1 << 9,
  LLVM_MARK_AS_BITMASK_ENUM(WithoutAsserts)
};

/// Whether the failure is the last error and nothing has examined that.
inline bool isUnseen(const RunPoint &Now) {
  return Now.is(Mark::Pending) && !Now.is(Mark::Seen);
}

inline bool areMarksConsistent(const RunPoint &Now) {
  return (!Now.is(Mark::Seen) || Now.is(Mark::Pending)) &&
         (!Now.is(Mark::FromHandler) ||
          (Now.IsEntered && Now.is(Mark::Handled))) &&
         (!Now.is(Mark::Printed) || Now.is(Mark::Handled | Mark::Watched));
}

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_FAILURE_MARKS_H
