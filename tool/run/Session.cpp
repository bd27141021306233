#include "tool/run/Session.h"
#include "tool/cache/Cache.h"
#include "tool/cache/Summaries.h"
#include "tool/run/Scheduler.h"

#include "matchers/base/RealPath.h"
#include "llvm/Support/ThreadPool.h"

namespace cudatidy {

/// Each takes a file descriptor or two, of which a process often has 1024.
static constexpr unsigned MaxWorkers = 256;

/// The syntax tree that makes a preamble worth storing: that of CUDA's own
/// headers, of Thrust, and of PyTorch. Storing takes a third as long as
/// parsing, which pays when a few files are being edited, and seldom in a run
/// on many.
static constexpr size_t LightBytes = 8 << 20;
static constexpr size_t HeavyBytes = 24 << 20;
static constexpr size_t VeryHeavyBytes = 192 << 20;
static constexpr size_t EditedUnits = 4;
static constexpr size_t FewUnits = 16;

class Session::Implementation {
public:
  explicit Implementation(SessionOptions Given)
      : Options(std::move(Given)),
        Store(Options.Shortcuts ? Options.CacheFolder : "", Options.Root) {}

  std::string commandKey(const Task &Wanted) const {
    return Store.commandKey(Wanted.Source->OpenedAs, Wanted.Source->Arguments,
                            Wanted.Settings) +
           Wanted.Variant;
  }
  void analyse(llvm::ArrayRef<Task> Tasks, const Overlay &Unsaved,
               llvm::function_ref<void(size_t Index, Outcome)> OnOutcome);

  const SessionOptions Options;
  const Cache Store;

private:
  Job jobFor(const Task &Wanted, const Overlay &Unsaved) const;
  void findPreambles(llvm::MutableArrayRef<QueuedUnit> Misses,
                     llvm::ArrayRef<Task> Tasks, FileView &View) const;
  unsigned workers() const {
    return std::min(
        MaxWorkers,
        llvm::hardware_concurrency(Options.Jobs).compute_thread_count());
  }
  size_t minSharing() const {
    if (!Options.Shortcuts)
      return SIZE_MAX;
    return Options.Interactive ? 1 : 2;
  }

  const Preambles Stored{Store};
  Launcher Origin;
  SnapshotShelf Shelf;
};

Job Session::Implementation::jobFor(const Task &Wanted,
                                    const Overlay &Unsaved) const {
  return {.Arguments = Wanted.Source->Arguments,
          .Mode = {.SkipBodies = Options.Shortcuts},
          .Unsaved = Unsaved,
          .TimeoutSeconds = static_cast<unsigned>(Options.Timeout.count()),
          .Source = Wanted.Source->OpenedAs,
          .Settings = Wanted.Settings,
          .Root = Options.Root,
          .CacheFolder = Store.isEnabled() ? Options.CacheFolder : "",
          .CommandKey = commandKey(Wanted),
          .KeepsUnsaved = !Options.Interactive};
}

void Session::Implementation::findPreambles(
    llvm::MutableArrayRef<QueuedUnit> Misses, llvm::ArrayRef<Task> Tasks,
    FileView &View) const {
  llvm::StringMap<std::shared_ptr<const StoredPreamble>> Known;
  for (QueuedUnit &Each : Misses) {
    const bool IsLight = Each.Start.HeavySteps == 0;
    const size_t Steps =
        IsLight ? Each.Start.Steps.size() : Each.Start.HeavySteps;
    // An editor's snapshot is quicker than a preamble, once it is made.
    if (!Store.isEnabled() || Steps == 0 ||
        (IsLight && (Options.Interactive || Misses.size() > EditedUnits)))
      continue;
    const auto [Entry, IsNew] = Known.try_emplace(
        Stored.nameOf(Each.identity(Steps), Tasks[Each.Id].Settings));
    if (auto Found = IsNew ? Stored.find(Entry->first(), View) : std::nullopt)
      Entry->second = std::make_shared<StoredPreamble>(std::move(*Found));
    Each.From = Entry->second;
    if (!Each.From &&
        (!IsLight || (IsNew && Stored.isWantedAgain(Entry->first()))))
      Each.StoredSteps = Steps;
    Each.HeavyBytes = IsLight                     ? LightBytes
                      : Misses.size() <= FewUnits ? HeavyBytes
                                                  : VeryHeavyBytes;
  }
}

void Session::Implementation::analyse(
    llvm::ArrayRef<Task> Tasks, const Overlay &Unsaved,
    llvm::function_ref<void(size_t Index, Outcome)> OnOutcome) {
  Origin.revive();
  const PathMemo Paths;
  FileView View(Unsaved);

  const auto JobFor = [&](size_t Index) {
    return jobFor(Tasks[Index], Unsaved);
  };
  const auto OnSaved = [&](size_t Index, SavedOutcome Saved) {
    OnOutcome(Index, std::move(Saved).load(Options.Root));
  };
  Scheduler Parsing({Origin, workers(), minSharing(),
                     Options.Interactive ? &Shelf : nullptr, View, Stored,
                     Options.Meanwhile, JobFor, OnSaved});
  PrefixFinder Prefixes(View);
  std::vector<QueuedUnit> Misses;
  bool HasMissed = false;
  const auto Miss = [&](size_t Index) {
    const Unit &Source = *Tasks[Index].Source;
    Misses.push_back({Index, &Source, Prefixes.prefixOf(Source)});
    HasMissed = true;
  };

  // An edited source is plain to see, and is parsed while the other entries are
  // confirmed and loaded.
  std::vector<std::pair<size_t, std::string>> Entries;
  for (const auto [Index, Wanted] : llvm::enumerate(Tasks)) {
    if (!Wanted.Source->Problem.empty())
      OnOutcome(Index, {.Cause = IncompleteCause{Wanted.Source->Problem}});
    else if (std::string Key = commandKey(Wanted);
             Store.mayHold(Key, Wanted.Source->File, View))
      Entries.emplace_back(Index, std::move(Key));
    else
      Miss(Index);
  }
  findPreambles(Misses, Tasks, View);
  Parsing.add(std::exchange(Misses, {}));
  std::vector<std::optional<Outcome>> Found(Tasks.size());
  {
    llvm::DefaultThreadPool Readers(llvm::hardware_concurrency(workers()));
    for (const auto &[Index, Key] : Entries)
      Readers.async([&] {
        const PathMemo OfThread;
        Found[Index] = Store.find(Key, Tasks[Index].Source->File, View);
      });
  }
  for (const size_t Index : llvm::make_first_range(Entries)) {
    if (Found[Index])
      OnOutcome(Index, std::move(*Found[Index]));
    else
      Miss(Index);
  }
  findPreambles(Misses, Tasks, View);
  Parsing.add(std::move(Misses));
  Parsing.finish();
  if (HasMissed && (Unsaved.empty() || !Options.Interactive))
    Store.prune();
}

/// A named header that no unit read must not look clean.
static void requireHeaders(const Unit &Source, Outcome &Result) {
  for (const std::string &Header : Source.MustReach)
    if (!Result.Cause && llvm::none_of(Result.Files, [&](const FileRead &Read) {
          return Read.Path.str() == Header;
        }))
      Result.Cause =
          IncompleteCause{"with its flags it does not include '" + Header +
                          "', which was therefore not analysed"};
}

Session::Session(SessionOptions Options)
    : Self(std::make_unique<Implementation>(std::move(Options))) {}

Session::~Session() = default;

std::vector<Outcome> Session::analyse(llvm::ArrayRef<Task> Tasks,
                                      const Overlay &Unsaved,
                                      Progress OnProgress) {
  std::vector<Outcome> Outcomes(Tasks.size());
  size_t Done = 0;
  Self->analyse(Tasks, Unsaved, [&](size_t Index, Outcome Result) {
    const Unit &Source = *Tasks[Index].Source;
    requireHeaders(Source, Result);
    Outcomes[Index] = std::move(Result);
    if (OnProgress)
      OnProgress(++Done, Tasks.size(), Source);
  });
  return Outcomes;
}

void Session::recordFullRun(llvm::ArrayRef<Task> Tasks,
                            llvm::StringRef Database) {
  if (Database.empty() || !Self->Store.isEnabled())
    return;
  std::vector<ListedUnit> Units;
  std::set<std::string> BuildFiles = {Database.str()};
  for (const Task &Done : Tasks) {
    Units.push_back({Symbol(Done.Source->File), Self->commandKey(Done)});
    BuildFiles.insert(Done.Source->OptionsFiles.begin(),
                      Done.Source->OptionsFiles.end());
  }
  saveUnitList(Self->Store, BuildFiles, std::move(Units));
}

} // namespace cudatidy
