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
/// - Only Pending, Seen, FromHandler and OnWorker are lost before a failure has
/// settled.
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
  /// It arose in an OpenMP region that has not ended, on a thread of that.
  OnWorker = 1 << 10,
  /// The program has gone this way only because it is one of the runtime's
  /// RareCodes. Each of those has a mark, from this one on.
  Rare = 1 << 11,
  LastRare = 1 << 14,
  LLVM_MARK_AS_BITMASK_ENUM(LastRare)
};

inline Mark markOfRareCodes(unsigned Index) {
  static_assert(std::tuple_size_v<decltype(Runtime::Rare)> == 4);
  return static_cast<Mark>(llvm::to_underlying(Mark::Rare) << Index);
}

/// Whether the failure is the last error and nothing has examined that.
inline bool isUnseen(const RunPoint &Now) {
  return Now.is(Mark::Pending) && !Now.is(Mark::Seen);
}

/// At a Join: whether the failure goes with its thread.
inline bool endsWorker(const RunPoint &Now) {
  return Now.is(Mark::OnWorker) && !Now.IsEntered;
}

inline bool areMarksConsistent(const RunPoint &Now) {
  return (!Now.is(Mark::Seen) || Now.is(Mark::Pending)) &&
         (!Now.is(Mark::FromHandler) ||
          (Now.IsEntered && Now.is(Mark::Handled))) &&
         (!Now.is(Mark::Printed) || Now.is(Mark::Handled | Mark::Watched));
}

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_FAILURE_MARKS_H
