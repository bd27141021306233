// Analysing the file in an editor's buffer.

#ifndef CUDA_TIDY_TOOL_LSP_ANALYSER_H
#define CUDA_TIDY_TOOL_LSP_ANALYSER_H

#include "tool/lsp/Serve.h"
#include "tool/run/Session.h"
#include "llvm/Support/Chrono.h"

namespace cudatidy {

struct Analysis {
  /// In the file itself and, for a source, in its headers.
  std::vector<Diagnostic> Diagnostics;
  /// Why the file was not fully analysed, if it was not.
  std::optional<Failure> Cause;
  std::vector<FileRead> Files;
};

class Analyser {
public:
  explicit Analyser(ServerOptions Options) : Options(std::move(Options)) {}

  /// A header is analysed as part of a source that includes it.
  Analysis analyse(const std::string &File, const Overlay &Unsaved);
  /// Looks File's compile command up afresh next time.
  void forget(const std::string &File) { Projects.erase(File); }

private:
  struct KnownProject {
    Project Loaded;
    llvm::sys::TimePoint<> DatabaseTime;
  };

  llvm::Expected<Analysis> tryToAnalyse(const std::string &File,
                                        const Overlay &Unsaved);
  llvm::Expected<const Project &> projectOf(const std::string &File);
  Session &sessionFor(const Project &Owner);

  ServerOptions Options;
  std::map<std::string, KnownProject> Projects;
  /// By the project's root.
  std::map<std::string, Session> Sessions;
};

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_LSP_ANALYSER_H
