// The command line.

#ifndef CUDA_TIDY_TOOL_CLI_OPTIONS_H
#define CUDA_TIDY_TOOL_CLI_OPTIONS_H

#include "tool/project/Project.h"
#include "tool/run/Session.h"

namespace cudatidy {

enum class ExitStatus : uint8_t { Clean, Findings, BadInput, Incomplete };

enum class Command : uint8_t { Check, Init, Explain, Merge, Lsp };
enum class Format : uint8_t { Text, Concise, Sarif, GitHub, GitLab, JUnit };
enum class Color : uint8_t { Auto, Always, Never };

/// Part Index of Count, from 1.
struct ShardId {
  unsigned Index = 0;
  unsigned Count = 0;

  void fields(auto &Visit) { Visit(Index, Count); }
};

struct Options {
  Command Action = Command::Check;
  /// Its Paths are the operands of whichever command it is.
  ProjectOptions Input;
  /// Its Root is not known yet.
  SessionOptions Run;
  std::string Checks;
  std::optional<Severity> Level;
  Format Output = Format::Text;
  Color Colors = Color::Auto;

  bool Fix = false;
  bool Diff = false;
  bool UnsafeFixes = false;
  bool Verify = false;
  std::string ExportFixes;
  bool WritesGuards = false;
  int ClientProcessId = 0;

  std::string Baseline;
  std::string WriteBaseline;
  std::optional<ShardId> Shard;

  bool plansFixes() const { return Fix || Diff || !ExportFixes.empty(); }
};

/// Exits after --help and --version.
llvm::Expected<Options> parseOptions(llvm::ArrayRef<const char *> Arguments);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_CLI_OPTIONS_H
