// The `cuda-tidy lsp` command. Its library is CudaTidyLsp.

#ifndef CUDA_TIDY_TOOL_LSP_SERVE_H
#define CUDA_TIDY_TOOL_LSP_SERVE_H

#include "matchers/base/Check.h"
#include <string>
#include <vector>

namespace cudatidy {

/// The command line's options. One that is empty was not given.
struct ServerOptions {
  /// -p
  std::string Database;
  /// --checks
  std::string Checks;
  /// --cuda-path
  std::string CudaPath;
  /// --cache-dir
  std::string CacheFolder;
  /// What follows `--`.
  std::vector<std::string> Flags;
  /// --level
  std::optional<Severity> Level;
  /// --clientProcessId
  int ClientProcessId = 0;
};

/// Speaks the Language Server Protocol on stdin and stdout until the editor
/// leaves.
[[noreturn]] void serveEditor(const ServerOptions &Options);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_LSP_SERVE_H
