// As much of clang-tidy's command line as cuda-clang-tidy has to understand.

#ifndef CUDA_TIDY_TOOL_PLUGINS_TIDYCOMMANDLINE_H
#define CUDA_TIDY_TOOL_PLUGINS_TIDYCOMMANDLINE_H

#include "tool/project/Project.h"

namespace cudatidy {

struct TidyCommandLine {
  /// The sources, -p, what follows `--`, and our own --cuda-path.
  ProjectOptions Inputs;
  /// All other arguments.
  std::vector<std::string> Options;
  /// Whether it only asks for information, such as --list-checks.
  bool IsQuery = false;

  static TidyCommandLine parse(llvm::ArrayRef<const char *> Arguments);

  /// The arguments that say the same to clang-tidy.
  std::vector<std::string> render() const;
};

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_PLUGINS_TIDYCOMMANDLINE_H
