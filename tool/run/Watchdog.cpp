#include "tool/run/Watchdog.h"
#include "matchers/base/Archive.h"
#include "tool/run/Channel.h"
#include "tool/run/Job.h"
#include <csignal>
#include <sys/resource.h>
#include <unistd.h>

namespace cudatidy {

/// Linux leaves a process room for this much, whatever limit it started with.
static constexpr uintptr_t StackSize = 96 << 20;

// A signal handler cannot allocate, so its replies are made beforehand.
static std::string TimedOut;
static std::string Overflowed;
static std::string Crashed;
static const Channel *Listener = nullptr;
static uintptr_t StackTop = 0;

static std::string replyOf(Reply::Verdict Said, const llvm::Twine &Cause) {
  return archive(Reply{Said, {.Cause = IncompleteCause{Cause.str()}}}, "");
}

static void onSignal(int Signal, siginfo_t *Info, void *) {
  const bool IsInStack =
      StackTop - reinterpret_cast<uintptr_t>(Info->si_addr) < 2 * StackSize;
  if (Listener)
    Listener->send(Signal == SIGALRM                ? TimedOut
                   : Signal == SIGSEGV && IsInStack ? Overflowed
                                                    : Crashed);
  _exit(1);
}

void installWatchdog() {
  rlimit Limit{};
  getrlimit(RLIMIT_STACK, &Limit);
  Limit.rlim_cur = std::min<rlim_t>(StackSize, Limit.rlim_max);
  setrlimit(RLIMIT_STACK, &Limit);
  StackTop = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));

  Overflowed = replyOf(Reply::Verdict::Crashed,
                       "stack overflow: the code is nested too deeply");
  Crashed = replyOf(Reply::Verdict::Crashed, "cuda-tidy crashed on it");

  static char SpareStack[1 << 16];
  const stack_t Spare = {.ss_sp = SpareStack, .ss_size = sizeof SpareStack};
  sigaltstack(&Spare, nullptr);
  struct sigaction Action = {};
  Action.sa_sigaction = onSignal;
  Action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  for (const int Signal :
       {SIGABRT, SIGALRM, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP})
    sigaction(Signal, &Action, nullptr);
  for (const int Signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM})
    signal(Signal, SIG_DFL);
  // A cache entry past the limit on file sizes is then only a failed write.
  signal(SIGXFSZ, SIG_IGN);
}

void armWatchdog(const Channel &Session, unsigned Seconds) {
  TimedOut = replyOf(Reply::Verdict::TimedOut,
                     "timed out after " + llvm::Twine(Seconds) + " s");
  Listener = &Session;
  alarm(Seconds);
}

void disarmWatchdog() {
  alarm(0);
  Listener = nullptr;
}

} // namespace cudatidy
