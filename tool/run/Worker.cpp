#include "tool/run/Worker.h"
#include "matchers/base/Archive.h"
#include "matchers/base/RealPath.h"
#include "tool/cache/Cache.h"
#include "tool/parse/Parser.h"
#include "tool/run/Watchdog.h"
#include "llvm/Support/Errno.h"
#include <csignal>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace cudatidy {

using Verdict = Reply::Verdict;

/// As fork(), but the child does not outlive this process.
static pid_t forkChild() {
  const pid_t Child = fork();
  if (Child == 0)
    prctl(PR_SET_PDEATHSIG, SIGKILL);
  return Child;
}

/// Forks for each channel that arrives, and returns only in the forks.
static Channel serve(const Channel &Requests) {
  for (;;) {
    Channel Next = Requests.receiveChannel();
    if (!Next.isOpen())
      break;
    if (forkChild() == 0)
      return Next;
    while (waitpid(-1, nullptr, WNOHANG) > 0)
      ;
  }
  while (llvm::sys::RetryAfterSignal(-1, waitpid, -1, nullptr, 0) > 0)
    ;
  _exit(0);
}

namespace {

class Worker final : Parser::Client {
public:
  [[noreturn]] void run(Channel First);

private:
  void accept(Channel Next);
  void answer(const Reply &Said);
  [[noreturn]] void finish(const Reply &Said);
  void storePreamble();
  void paused() override;
  void ended() override;

  Channel Session;
  Job Work;
  llvm::ArrayRef<std::string> Directives;
  bool HasTakenSteps = false;
  /// The last that this process or its ancestors have stored, and how much they
  /// had parsed by then.
  std::string LastPreamble;
  size_t BytesInPreamble = 0;
  /// Whether this is the fork that does so.
  bool IsStoring = false;
  llvm::IntrusiveRefCntPtr<SourceFiles> Files = new SourceFiles;
  std::optional<Parser> Parsing;
  /// For one job, since a snapshot may outlive a link.
  std::optional<PathMemo> Paths;
};

} // namespace

void Worker::accept(Channel Next) {
  Session = std::move(Next);
  std::optional<Job> Received =
      unarchive<Job>(Session.receive().value_or(""), "");
  if (!Received)
    _exit(1);
  Work = std::move(*Received);
  Paths.emplace();
  Directives = Work.Directives;
  Files->setUnsaved(std::move(Work.Unsaved));
  armWatchdog(Session, Work.TimeoutSeconds);
}

void Worker::answer(const Reply &Said) {
  disarmWatchdog();
  Session.send(archive(Said, ""));
}

void Worker::finish(const Reply &Said) {
  answer(Said);
  _exit(0);
}

void Worker::run(Channel First) {
  accept(std::move(First));
  Parsing.emplace(static_cast<Client &>(*this), *Files, Work.Mode);
  const StoredPreamble From = std::move(Work.From);
  const Cache Store(Work.CacheFolder, Work.Root);
  const auto [Mapped, Bytes] =
      From.Key.empty() ? decltype(Store.map(""))() : Store.map(From.Key);
  if (!From.Key.empty() && !Mapped) {
    Store.remove(From.Key);
    finish({Verdict::CannotShare});
  }
  HasTakenSteps = Mapped != nullptr;
  Files->addPreamble(Bytes, From.Record.Evidence);
  Parsing->run(std::exchange(Work.Arguments, {}), std::string(Work.Source),
               Mapped ? &From.Record : nullptr);
  llvm_unreachable("ended() does not return");
}

/// A fork writes it, while the run goes on.
void Worker::storePreamble() {
  if (Work.PreambleName.empty() || Files->hasReadUnsaved())
    return;
  const Cache Store(Work.CacheFolder, Work.Root);
  // A second one has to add enough to the first.
  if (Parsing->bytesInUse() <
      std::max(Work.HeavyBytes, BytesInPreamble + BytesInPreamble / 4)) {
    if (!LastPreamble.empty())
      Preambles(Store).refer(Work.PreambleName, LastPreamble);
    return;
  }
  LastPreamble = Work.PreambleName;
  BytesInPreamble = Parsing->bytesInUse();
  IsStoring = forkChild() == 0;
}

void Worker::paused() {
  if (IsStoring) {
    const Cache Store(Work.CacheFolder, Work.Root);
    Parsing->savePreamble(Work.Settings, [&](const PreambleRecord &Record,
                                             llvm::StringRef Bytes) {
      Preambles(Store).store(LastPreamble, Record, Bytes);
    });
    _exit(0);
  }
  while (Directives.empty() && Work.Source.empty()) {
    if (Parsing->hasErrorInHeader())
      finish({Verdict::CannotShare});
    answer({.Said = Verdict::Paused, .Evidence = Files->evidence()});
    storePreamble();
    if (IsStoring) {
      Session = {};
      return Parsing->closeDeclaration();
    }
    accept(serve(Session));
  }
  if (!Directives.empty()) {
    HasTakenSteps = true;
    Parsing->takeStep(Directives.consume_front());
  } else if (!Parsing->takeSource(Work.Source, Work.Enclosures)) {
    finish({Verdict::CannotShare});
  }
}

void Worker::ended() {
  if (Work.Source.empty())
    finish({Verdict::CannotShare});
  SavedOutcome Saved = Parsing->analyse(Work.Settings, Work.Root);
  // A system header with no guard gives errors when it is included again.
  if (HasTakenSteps && Parsing->hasErrorInHeader())
    finish({Verdict::CannotShare});
  std::vector<Observation> Evidence = std::move(Work.EarlierEvidence);
  llvm::append_range(Evidence, Files->evidence());
  // The errors of an attempt that did not help are not the cause.
  if (Saved.Cause && Work.Earlier.Cause &&
      (Work.Mode.HideNvcc || Saved.Cause->Errors >= Work.Earlier.Cause->Errors))
    Saved = std::move(Work.Earlier);
  if (const auto Other = Saved.Cause ? Parsing->modeToTry() : std::nullopt)
    finish({Verdict::Retry, std::move(Saved), std::move(Evidence), *Other});
  if (Work.Mode.SkipBodies)
    Saved.Basis = hashContents(Work.CommandKey + archive(Evidence, Work.Root));
  if (!Saved.Result.empty() && (Work.KeepsUnsaved || !Files->hasReadUnsaved()))
    Cache(Work.CacheFolder, Work.Root)
        .store(Work.CommandKey, Files->describe(Work.Source).Hash, Saved,
               Evidence);
  finish({Verdict::Analysed, std::move(Saved)});
}

bool Launcher::revive() {
  if (Process > 0 && Requests.isConnected())
    return false;
  if (Process > 0)
    llvm::sys::RetryAfterSignal(-1, waitpid, Process, nullptr, 0);
  start();
  return Process > 0;
}

void Launcher::start() {
  auto [Ours, Theirs] = Channel::open();
  Process = forkChild();
  if (Process != 0) {
    Requests = std::move(Ours);
    return;
  }
  Ours = {};
  // These may carry a report or a protocol.
  const int Null = open("/dev/null", O_RDWR);
  dup2(Null, STDIN_FILENO);
  dup2(Null, STDOUT_FILENO);
  installWatchdog();
  Worker().run(serve(Theirs));
}

Launcher::~Launcher() {
  Requests.hangUp();
  if (Process > 0)
    llvm::sys::RetryAfterSignal(-1, waitpid, Process, nullptr, 0);
}

Channel startWorker(const Channel &Parent, const Job &Work) {
  auto [Ours, Theirs] = Channel::open();
  Parent.sendChannel(Theirs);
  Theirs = {};
  Ours.send(archive(Work, ""));
  return std::move(Ours);
}

Reply awaitReply(const Channel &Worker) {
  if (const std::optional<std::string> Message = Worker.receive())
    if (std::optional<Reply> Said = unarchive<Reply>(*Message, ""))
      return std::move(*Said);
  return {Verdict::Crashed,
          {.Cause = IncompleteCause{
               "the process that analysed it was killed, perhaps "
               "for lack of memory"}}};
}

} // namespace cudatidy
