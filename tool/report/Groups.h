// The order in which people are shown findings.

#ifndef CUDA_TIDY_TOOL_REPORT_GROUPS_H
#define CUDA_TIDY_TOOL_REPORT_GROUPS_H

#include "tool/report/Identity.h"

namespace cudatidy {

/// Findings that one edit mends. The first speaks for all.
struct Group {
  llvm::SmallVector<const IdentifiedDiagnostic *, 1> Members;

  const IdentifiedDiagnostic &first() const { return *Members.front(); }
  /// The first one's, with the count if there are more.
  std::string message() const;
  /// The first one's, after one that names the others. Show gives a path.
  std::vector<Note>
  notes(llvm::function_ref<std::string(llvm::StringRef)> Show) const;
};

/// The highest level comes first. Within one, the order stays.
std::vector<const IdentifiedDiagnostic *>
worstFirst(llvm::ArrayRef<IdentifiedDiagnostic> Findings);

/// In the order of worstFirst().
std::vector<Group> groupByCause(llvm::ArrayRef<IdentifiedDiagnostic> Findings);

/// How many findings there are of each kind. Checks and files with the most
/// come first.
struct Tally {
  explicit Tally(llvm::ArrayRef<IdentifiedDiagnostic> Findings);

  size_t at(Severity Level) const { return ByLevel[size_t(Level)]; }
  /// Such as "1 error, 0 warnings, 2 notes".
  std::string levels() const;

  std::array<size_t, std::size(SeverityNames)> ByLevel = {};
  std::vector<std::pair<Check, size_t>> ByCheck;
  std::vector<std::pair<Symbol, size_t>> ByFile;
};

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_REPORT_GROUPS_H
