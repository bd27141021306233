// Analysing the file in an editor's buffer.

#ifndef CUDA_TIDY_TOOL_LSP_ANALYSER_H
#define CUDA_TIDY_TOOL_LSP_ANALYSER_H

#include "tool/lsp/Serve.h"
#include "tool/run/Session.h"
#include "llvm/Support/Chrono.h"
#include <set>

namespace cudatidy {

struct Analysis {
  /// In the file itself and, for a source, in its headers.
  std::vector<Diagnostic> Diagnostics;
  /// Why the file was not fully analysed, if it was not.
  std::optional<IncompleteCause> Cause;
  std::vector<FileRead> Files;
  /// Whether it only recalls what the project's other files do.
  bool IsProvisional = false;
};

struct FileContext;
class SettingsFinder;

/// Joining a file with the rest of a large project is too slow for each
/// keystroke. So the analyser remembers which findings the last join cleared,
/// and until it is told to forget, leaves those out and joins nothing.
class Analyser {
public:
  Analyser(ServerOptions Options, Distraction Meanwhile)
      : Options(std::move(Options)), Meanwhile(std::move(Meanwhile)) {}

  /// A header is analysed as part of a source that includes it.
  Analysis analyse(const std::string &File, const Overlay &Unsaved);
  /// The next analysis of File is not provisional.
  void forgetVerdicts(const std::string &File) { Cleared.erase(File); }
  /// And it looks File's compile command up afresh.
  void forget(const std::string &File) {
    forgetVerdicts(File);
    Projects.erase(File);
  }

private:
  struct KnownProject {
    Project Loaded;
    llvm::sys::TimePoint<> DatabaseTime;
  };

  llvm::Expected<Analysis> tryToAnalyse(const std::string &File,
                                        const Overlay &Unsaved);
  llvm::Error diagnose(const std::string &File, const Overlay &Unsaved,
                       llvm::ArrayRef<UnitResult> Units, FileContext Context,
                       SettingsFinder &Finder, Analysis &Result);
  llvm::Expected<const Project &> projectOf(const std::string &File);
  Session &sessionFor(const Project &Owner);

  ServerOptions Options;
  Distraction Meanwhile;
  std::map<std::string, KnownProject> Projects;
  /// By file: the keys of the findings that other files have cleared.
  std::map<std::string, std::set<std::string>> Cleared;
  /// By the project's root.
  std::map<std::string, Session> Sessions;
};

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_LSP_ANALYSER_H
