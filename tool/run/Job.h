// What a session and its processes say to each other.

#ifndef CUDA_TIDY_TOOL_RUN_JOB_H
#define CUDA_TIDY_TOOL_RUN_JOB_H

#include "tool/parse/Parser.h"

namespace cudatidy {

/// For a process that has just been forked, from the launcher or from a
/// snapshot.
struct Job {
  /// These two hold for the process and its forks, from the first job on.
  std::vector<std::string> Arguments;
  ParseMode Mode;
  Overlay Unsaved;
  unsigned TimeoutSeconds = 0;

  /// The steps to parse before becoming a snapshot, if there is no Source.
  std::vector<std::string> Directives;
  /// For a first job: the preamble to start after, if it has a key.
  StoredPreamble From;
  /// If not empty, what the snapshot is to be stored as if its syntax tree has
  /// HeavyBytes.
  std::string PreambleName;
  size_t HeavyBytes = 0;

  std::string Source;
  std::vector<Enclosure> Enclosures;
  Config Settings;
  std::string Root;
  std::string CacheFolder;
  std::string CommandKey;
  /// Whether the result is cached even if it rests on Unsaved.
  bool KeepsUnsaved = false;
  /// From the attempt before, in another mode.
  SavedOutcome Earlier;
  std::vector<Observation> EarlierEvidence;

  void fields(auto &Visit) {
    Visit(Arguments, Mode, Unsaved, TimeoutSeconds, Directives, From,
          PreambleName, HeavyBytes, Source, Enclosures, Settings, Root,
          CacheFolder, CommandKey, KeepsUnsaved, Earlier, EarlierEvidence);
  }
};

struct Reply {
  enum class Verdict : uint8_t {
    /// The process is now a snapshot, which rests on Evidence.
    Paused,
    Analysed,
    /// The unit must be parsed from its start.
    CannotShare,
    /// The unit has errors, which it may not have in Mode. Saved rests on
    /// Evidence.
    Retry,
    /// These have a cause and no result.
    Crashed,
    TimedOut,
  };

  Verdict Said = Verdict::Crashed;
  SavedOutcome Saved;
  std::vector<Observation> Evidence;
  ParseMode Mode;

  void fields(auto &Visit) { Visit(Said, Saved, Evidence, Mode); }
};

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_RUN_JOB_H
