// Makes a worker that crashes or overruns say so before it ends.

#ifndef CUDA_TIDY_TOOL_RUN_WATCHDOG_H
#define CUDA_TIDY_TOOL_RUN_WATCHDOG_H

namespace cudatidy {

class Channel;

/// Once, in the launcher, for all its forks: replaces the signal handlers of
/// the program that forked it, and allows a stack for deeply nested code.
void installWatchdog();

/// Starts the time-out. A Reply goes to Session if that passes, or on a crash.
void armWatchdog(const Channel &Session, unsigned Seconds);
void disarmWatchdog();

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_RUN_WATCHDOG_H
