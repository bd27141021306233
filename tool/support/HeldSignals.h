// Makes an interrupt wait until files are in a state that may be left.

#ifndef CUDA_TIDY_TOOL_SUPPORT_HELDSIGNALS_H
#define CUDA_TIDY_TOOL_SUPPORT_HELDSIGNALS_H

#include <csignal>

namespace cudatidy {

/// Holds for this thread, and for the threads and processes that it starts.
class HeldSignals {
public:
  HeldSignals() {
    sigset_t Held;
    sigemptyset(&Held);
    for (const int Signal : Interrupts)
      sigaddset(&Held, Signal);
    pthread_sigmask(SIG_BLOCK, &Held, &Before);
  }
  HeldSignals(const HeldSignals &) = delete;
  ~HeldSignals() { pthread_sigmask(SIG_SETMASK, &Before, nullptr); }

  static bool anyIsWaiting() {
    sigset_t Waiting;
    sigpending(&Waiting);
    for (const int Signal : Interrupts)
      if (sigismember(&Waiting, Signal))
        return true;
    return false;
  }

private:
  static constexpr int Interrupts[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
  sigset_t Before;
};

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_SUPPORT_HELDSIGNALS_H
