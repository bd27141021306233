#include "tool/run/Session.h"
#include "tool/cache/Cache.h"
#include "tool/cache/Summaries.h"
#include "tool/run/Scheduler.h"
#include "llvm/Support/Threading.h"

namespace cudatidy {

/// Each takes a file descriptor or two, of which a process often has 1024.
static constexpr unsigned MaxWorkers = 256;

class Session::Implementation {
public:
  explicit Implementation(SessionOptions Given)
      : Options(std::move(Given)),
        Store(Options.Shortcuts ? Options.CacheFolder : "", Options.Root) {}

  std::string commandKey(const Task &Wanted) const {
    return Store.commandKey(Wanted.Source->OpenedAs, Wanted.Source->Arguments,
                            Wanted.Settings);
  }
  std::optional<Outcome> withoutParsing(const Task &Wanted,
                                        FileView &View) const;
  void parse(llvm::ArrayRef<const Task *> Tasks, const Overlay &Unsaved,
             FileView &View,
             llvm::function_ref<void(const Task &, Outcome)> OnOutcome);

  const SessionOptions Options;
  const Cache Store;

private:
  Job jobFor(const Task &Wanted, const Overlay &Unsaved) const;

  const Launcher Origin;
  SnapshotShelf Shelf;
};

std::optional<Outcome>
Session::Implementation::withoutParsing(const Task &Wanted,
                                        FileView &View) const {
  if (!Wanted.Source->Problem.empty())
    return Outcome{.Cause = Failure{Wanted.Source->Problem}};
  return Store.find(commandKey(Wanted), Wanted.Source->File, View);
}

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
          .CommandKey = commandKey(Wanted)};
}

void Session::Implementation::parse(
    llvm::ArrayRef<const Task *> Tasks, const Overlay &Unsaved, FileView &View,
    llvm::function_ref<void(const Task &, Outcome)> OnOutcome) {
  PrefixFinder Prefixes(View);
  std::vector<PlannedUnit> Units;
  for (const Task *Wanted : Tasks)
    Units.push_back({Wanted->Source, Prefixes.prefixOf(*Wanted->Source)});
  const size_t MinSharing = !Options.Shortcuts    ? SIZE_MAX
                            : Options.Interactive ? 1
                                                  : 2;
  const auto JobFor = [&](size_t Member) {
    return jobFor(*Tasks[Member], Unsaved);
  };
  const auto OnSaved = [&](size_t Member, SavedOutcome Saved) {
    OnOutcome(*Tasks[Member], std::move(Saved).load(Options.Root));
  };
  const unsigned Workers =
      std::min(MaxWorkers,
               llvm::hardware_concurrency(Options.Jobs).compute_thread_count());
  Scheduler({Origin, Workers, Options.Interactive ? &Shelf : nullptr, View,
             JobFor, OnSaved},
            Units, planStages(Units, MinSharing))
      .run();
}

/// A named header that no unit read must not look clean.
static void requireHeaders(const Unit &Source, Outcome &Result) {
  for (const std::string &Header : Source.MustReach)
    if (!Result.Cause && llvm::none_of(Result.Files, [&](const FileRead &Read) {
          return Read.Path.str() == Header;
        }))
      Result.Cause = Failure{"with its flags it does not include '" + Header +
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
  const auto Record = [&](const Task &Wanted, Outcome Result) {
    requireHeaders(*Wanted.Source, Result);
    Outcomes[&Wanted - Tasks.data()] = std::move(Result);
    if (OnProgress)
      OnProgress(++Done, Tasks.size(), *Wanted.Source);
  };

  FileView View(Unsaved);
  std::vector<const Task *> Left;
  for (const Task &Wanted : Tasks) {
    if (std::optional<Outcome> Known = Self->withoutParsing(Wanted, View))
      Record(Wanted, std::move(*Known));
    else
      Left.push_back(&Wanted);
  }
  if (Left.empty())
    return Outcomes;
  Self->parse(Left, Unsaved, View, Record);
  if (Unsaved.empty())
    Self->Store.prune();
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
