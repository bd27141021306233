// Parses of heavy headers that the cache keeps, so that a later run starts
// after them. Each is a precompiled header of the first steps of a Prefix, and
// a record of what else the parser knew at that point.

#ifndef CUDA_TIDY_TOOL_CACHE_PREAMBLES_H
#define CUDA_TIDY_TOOL_CACHE_PREAMBLES_H

#include "tool/cache/Cache.h"

namespace cudatidy {

/// One inclusion of a file.
struct Inclusion {
  /// Resolved.
  std::string Path;
  /// The offset of its start, as the process that wrote the preamble had it.
  unsigned Start = 0;
  bool IsSystem = false;
  /// The offsets at which each stretch that a conditional skips begins and
  /// ends.
  std::vector<unsigned> Skips;

  void fields(auto &Visit) { Visit(Path, Start, IsSystem, Skips); }
};

struct PreambleRecord {
  std::vector<Inclusion> Files;
  /// See IncludeLog and BodySkipper.
  std::vector<std::vector<std::string>> Steps;
  bool HasStatusOrLaunch = false;
  std::vector<Observation> Evidence;

  void fields(auto &Visit) { Visit(Files, Steps, HasStatusOrLaunch, Evidence); }
};

struct StoredPreamble {
  /// Of the entry that holds the precompiled header. It differs with the
  /// evidence.
  std::string Key;
  PreambleRecord Record;

  void fields(auto &Visit) { Visit(Key, Record); }
};

class Preambles {
public:
  explicit Preambles(const Cache &Store) : Store(Store) {}

  /// What the preamble of these flags and steps is found by.
  std::string nameOf(llvm::ArrayRef<std::string> Identity,
                     const Config &Settings) const;

  /// Nothing unless it is there, and all that it rests on still holds.
  std::optional<StoredPreamble> find(llvm::StringRef Name,
                                     FileView &View) const;
  /// One that would take much of the cache is left out.
  void store(llvm::StringRef Name, const PreambleRecord &Record,
             llvm::StringRef Bytes) const;
  /// Has Name find Shorter's, whose steps are the first of its own.
  void refer(llvm::StringRef Name, llvm::StringRef Shorter) const;
  /// Whether this has been asked about Name before.
  bool isWantedAgain(llvm::StringRef Name) const;

private:
  const Cache &Store;
};

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_CACHE_PREAMBLES_H
