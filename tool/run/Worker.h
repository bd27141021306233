// The processes that parse.
//
// A session forks one launcher, and every other process descends from that. A
// worker either analyses a unit and ends, or parses what several units start
// with and stays as a snapshot. A fork of a snapshot carries on from the very
// state that its own parse would have reached: nothing is saved or loaded.
// Only from one run to the next does a stored preamble take its place.

#ifndef CUDA_TIDY_TOOL_RUN_WORKER_H
#define CUDA_TIDY_TOOL_RUN_WORKER_H

#include "tool/run/Channel.h"
#include "tool/run/Job.h"
#include <sys/types.h>

namespace cudatidy {

class Launcher {
public:
  Launcher() { start(); }
  /// Waits for all its descendants, whose channels must be closed by now.
  ~Launcher();

  const Channel &channel() const { return Requests; }

  /// Forks it again if it has been killed, and returns whether it did. No other
  /// thread may be at work.
  bool revive();

private:
  void start();

  Channel Requests;
  pid_t Process = -1;
};

/// Has the launcher or a snapshot fork a worker for Work.
Channel startWorker(const Channel &Parent, const Job &Work);

/// Waits for the worker's one reply. If it ended without, that is a crash.
Reply awaitReply(const Channel &Worker);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_RUN_WORKER_H
