// What one shard of a run hands to `cuda-tidy merge`.

#ifndef CUDA_TIDY_TOOL_CLI_SHARDFILE_H
#define CUDA_TIDY_TOOL_CLI_SHARDFILE_H

#include "tool/cli/Options.h"
#include "tool/whole/AnalysedProject.h"

namespace cudatidy {

struct ShardUnit {
  /// Its position among the units of all shards.
  unsigned Index = 0;
  Symbol File;
  std::vector<Symbol> OnlyFor;
  std::string Problem;
  bool IsReported = true;
  CheckSet Checks;
  /// From saveUnit(): findings, fix plans and function summaries.
  std::optional<std::string> Result;
  std::optional<IncompleteCause> Cause;
  std::vector<FileRead> Files;
  std::vector<SkippedCall> Skipped;
  std::vector<Location> Branches;

  void fields(auto &Visit) {
    Visit(Index, File, OnlyFor, Problem, IsReported, Checks, Result, Cause,
          Files, Skipped, Branches);
  }
};

struct Shard {
  ShardId Id;
  /// A digest of the whole run's files and settings, equal in all its shards.
  std::string Run;
  /// The repository, where the shard was made.
  std::string Root;
  /// --checks and --level
  std::string Checks;
  std::optional<Severity> Level;
  bool IsWholeProject = true;
  std::vector<Symbol> AllSources;
  std::vector<Symbol> Named;
  BuildInfo Build;
  std::vector<ShardUnit> Units;

  void fields(auto &Visit) {
    Visit(Id, Run, Root, Checks, Level, IsWholeProject, AllSources, Named,
          Build, Units);
  }
};

/// JSON that holds the version, a checksum and the encoded shard.
void writeShard(const Shard &Part, llvm::raw_ostream &Out);

/// Paths in the repository come back below Root.
llvm::Expected<Shard> parseShard(llvm::StringRef Text, llvm::StringRef Root);
llvm::Expected<Shard> readShard(llvm::StringRef Path, llvm::StringRef Root);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_CLI_SHARDFILE_H
