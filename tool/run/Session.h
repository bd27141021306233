// Analysing units: in parallel, from the cache where it can, and each in a
// process of its own, so that no file can take the run down.

#ifndef CUDA_TIDY_TOOL_RUN_SESSION_H
#define CUDA_TIDY_TOOL_RUN_SESSION_H

#include "tool/cache/Outcome.h"
#include "tool/project/Project.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <chrono>
#include <memory>

namespace cudatidy {

/// Something to attend to while the workers are awaited.
struct Distraction {
  int Descriptor = -1;
  /// Called whenever that can be read. It must not use the session.
  std::function<void()> Attend;
};

struct SessionOptions {
  /// Project::Root. The cache holds paths relative to it.
  std::string Root;
  /// -j. Zero means one for each core.
  unsigned Jobs = 0;
  /// See defaultCacheFolder(). Empty for --no-cache.
  std::string CacheFolder;
  /// For each unit.
  std::chrono::seconds Timeout{300};
  /// If false, each unit is parsed alone and in full, and no cache is used.
  bool Shortcuts = true;
  /// For an editor: keeps the parsed leading includes of the last few files, so
  /// that the next analysis of one starts after them.
  bool Interactive = false;
  Distraction Meanwhile;
};

struct Task {
  const Unit *Source = nullptr;
  Config Settings;
  /// Sets its cache entry apart from that of the files as they are.
  std::string Variant;
};

/// Told of each unit as it finishes, on the thread that called analyse().
using Progress =
    llvm::function_ref<void(size_t Done, size_t Total, const Unit &Finished)>;

/// The constructor forks, so call it while no other thread is at work. After
/// that any one thread at a time may use the session.
class Session {
public:
  explicit Session(SessionOptions Options);
  ~Session();

  /// One outcome for each task, in their order. The files in Unsaved are read
  /// from there. In an interactive session, nothing that depends on them enters
  /// the cache.
  std::vector<Outcome> analyse(llvm::ArrayRef<Task> Tasks,
                               const Overlay &Unsaved = {},
                               Progress OnProgress = nullptr);

  /// Records for loadOtherUnits() that Tasks are all the units of Database,
  /// which is Project::Database. Does nothing if that is empty.
  void recordFullRun(llvm::ArrayRef<Task> Tasks, llvm::StringRef Database);

private:
  class Implementation;
  std::unique_ptr<Implementation> Self;
};

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_RUN_SESSION_H
