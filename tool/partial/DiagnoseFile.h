// Diagnosing one file of a project, as an editor or a compiler sees it.

#ifndef CUDA_TIDY_TOOL_PARTIAL_DIAGNOSEFILE_H
#define CUDA_TIDY_TOOL_PARTIAL_DIAGNOSEFILE_H

#include "tool/cache/Summaries.h"
#include "tool/config/SettingsFinder.h"

namespace cudatidy {

struct Project;

struct FileContext {
  /// The source that the units came from.
  std::string File;
  /// Null if it is not known.
  const Project *Owner = nullptr;
  /// What the last full run knew of the other files.
  OtherUnits Others;
  /// Whether a unit has errors, so that no fix can be trusted.
  bool IsIncomplete = false;
  /// Set by an editor, which can write cuda_check.h and offers single fixes.
  llvm::function_ref<llvm::StringRef(Symbol File)> ReadHeader;
};

llvm::Expected<std::vector<Diagnostic>>
diagnoseFile(llvm::ArrayRef<UnitResult> Units, const FileContext &Context,
             SettingsFinder &Finder);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_PARTIAL_DIAGNOSEFILE_H
