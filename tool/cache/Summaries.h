// The last full run's results, for whoever analyses only part of a project.
// Nothing here parses, so a plugin can link it (CudaTidyCache).

#ifndef CUDA_TIDY_TOOL_CACHE_SUMMARIES_H
#define CUDA_TIDY_TOOL_CACHE_SUMMARIES_H

#include "tool/cache/Outcome.h"
#include <set>

namespace cudatidy {

/// $CUDA_TIDY_CACHE_DIR, or else cuda-tidy in the user's cache folder.
std::string defaultCacheFolder();

/// For DiagnoseOptions.
struct OtherUnits {
  /// Those that are still fresh: nothing that they read has changed.
  std::vector<UnitResult> Results;
  /// Whether these and the caller's own files are the whole project.
  bool WholeProject = false;
};

/// The units of the last full run over the project that Files belong to, but
/// for those of Files. Files are absolute, with symbolic links resolved. With
/// no such run, or an empty CacheFolder, there are none.
OtherUnits loadOtherUnits(llvm::StringRef CacheFolder,
                          llvm::ArrayRef<std::string> Files,
                          const Overlay &Unsaved = {});

struct ListedUnit {
  /// Unit::File.
  Symbol File;
  /// See Cache::commandKey().
  std::string CommandKey;

  void fields(auto &Visit) { Visit(File, CommandKey); }
};

class Cache;

/// Records that Units are all the units of a compile database. BuildFiles are
/// the database and the options files that it names.
void saveUnitList(const Cache &Store, const std::set<std::string> &BuildFiles,
                  std::vector<ListedUnit> Units);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_CACHE_SUMMARIES_H
