// What the analysis of one unit leaves behind.

#ifndef CUDA_TIDY_TOOL_CACHE_OUTCOME_H
#define CUDA_TIDY_TOOL_CACHE_OUTCOME_H

#include "fixits/Analysis.h"
#include "llvm/Support/xxhash.h"
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace cudatidy {

/// Contents that stand in for those on disk, by absolute path with symbolic
/// links resolved. Neither the file nor its folder need exist.
using Overlay = std::map<std::string, std::string>;

inline uint64_t hashContents(llvm::StringRef Bytes) {
  return llvm::xxh3_64bits(Bytes);
}

struct FileRead {
  /// Absolute, with symbolic links resolved.
  Symbol Path;
  /// hashContents() of all its bytes, as they were read.
  uint64_t Hash = 0;

  void fields(auto &Visit) { Visit(Path, Hash); }
};

/// Why a unit was not fully analysed.
struct IncompleteCause {
  /// Such as "'tensor.h' file not found" or "timed out after 300 s".
  std::string Message;
  /// Of the first compile error that matters. Not valid for other causes.
  Location Loc;
  /// How many compile errors matter.
  unsigned Errors = 0;

  /// "FILE:LINE:COLUMN: MESSAGE", or the message alone.
  std::string describe() const;
  void fields(auto &Visit) { Visit(Message, Loc, Errors); }
};

/// A launch or a call in a branch that the unit's flags turn off.
struct SkippedCall {
  Location Loc;
  /// The stretch of the file that was skipped.
  unsigned Begin = 0;
  unsigned End = 0;
  bool IsLaunch = false;
  /// What would turn it on, for the user.
  Symbol Condition;
  /// The same for Clang. Empty if no flags would.
  std::vector<std::string> Flags;
  /// Whether the unit's command compiles it all the same, for the device.
  bool IsDeviceSide = false;
  /// Whether it is not the branch that hides it but a compile error. Then only
  /// its file and offset are set.
  bool IsDamaged = false;

  void fields(auto &Visit) {
    Visit(Loc, Begin, End, IsLaunch, Condition, Flags, IsDeviceSide, IsDamaged);
  }
};

struct Outcome {
  /// Null after a crash or a time-out, and if nothing could be parsed.
  UnitResult Result;
  /// Set if the unit is incomplete, and always if Result is null.
  std::optional<IncompleteCause> Cause;
  /// The source and the project's headers that it read, sorted by path.
  std::vector<FileRead> Files;
  std::vector<SkippedCall> Skipped;
  /// A hash of all that it rests on. Zero after a crash or a time-out, and with
  /// no shortcuts.
  uint64_t Basis = 0;
  bool FromCache = false;
};

/// An outcome as it leaves a worker and as the cache holds it.
struct SavedOutcome {
  /// From saveUnit(), or empty.
  std::string Result;
  std::optional<IncompleteCause> Cause;
  std::vector<FileRead> Files;

  std::vector<SkippedCall> Skipped;
  uint64_t Basis = 0;

  Outcome load(llvm::StringRef Root) &&;
  void fields(auto &Visit) { Visit(Result, Cause, Files, Skipped, Basis); }
};

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_CACHE_OUTCOME_H
