// Has units analysed by a limited number of workers.

#ifndef CUDA_TIDY_TOOL_RUN_SCHEDULER_H
#define CUDA_TIDY_TOOL_RUN_SCHEDULER_H

#include "tool/run/Session.h"
#include "tool/run/SnapshotShelf.h"
#include "tool/run/Stages.h"
#include "tool/run/Worker.h"
#include <set>

namespace cudatidy {

class Scheduler {
public:
  struct Setting {
    Launcher &Origin;
    unsigned Workers;
    /// See planStages().
    size_t MinSharing;
    /// Null unless snapshots are kept.
    SnapshotShelf *Shelf;
    FileView &View;
    const Preambles &Stored;
    /// See SessionOptions.
    const Distraction &Meanwhile;
    /// The job that analyses a unit from its start.
    llvm::function_ref<Job(size_t Id)> JobFor;
    llvm::function_ref<void(size_t Id, SavedOutcome)> OnOutcome;
  };

  explicit Scheduler(const Setting &Given) : Given(Given) {}

  /// Sets the free workers to work, and does not wait for them. Only units that
  /// are added together share their parsing.
  void add(std::vector<QueuedUnit> More);
  /// Returns when each unit has had its outcome.
  void finish();

private:
  struct StageState {
    /// While children are still to be forked from it.
    std::shared_ptr<Snapshot> Made;
    size_t Unstarted = 0;
    /// If a worker has asked for another mode than the usual one.
    std::unique_ptr<Reply> Retry;
  };
  struct Running {
    size_t Index;
    Channel Worker;
  };

  void startFreeWorkers();
  void start(size_t Index);
  Job jobOf(size_t Index) const;
  std::vector<std::string> identityOf(const Stage &Shared) const {
    return Units[Shared.Member].identity(Shared.Depth);
  }
  Running awaitAny();
  void settleSnapshot(Running Finished);
  void settleUnit(const Running &Finished);
  void open(size_t Index, std::shared_ptr<Snapshot> Made);
  void parseApart(size_t Index);

  Setting Given;
  std::vector<QueuedUnit> Units;
  std::vector<Stage> Stages;
  std::vector<StageState> States;
  std::set<size_t> Startable;
  std::vector<Running> Workers;
};

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_RUN_SCHEDULER_H
