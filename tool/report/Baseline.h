// The findings that a project has agreed to live with for now.

#ifndef CUDA_TIDY_TOOL_REPORT_BASELINE_H
#define CUDA_TIDY_TOOL_REPORT_BASELINE_H

#include "tool/report/Identity.h"
#include "llvm/Support/Error.h"

namespace cudatidy {

struct Baseline {
  /// How many findings of each identity are accepted.
  std::map<Identity, unsigned> Counts;

  static llvm::Expected<Baseline> parse(llvm::StringRef Text);
  /// JSON, sorted, with one entry to a line.
  std::string serialize() const;

  /// Of findings that are alike, the first in the file are the accepted ones.
  bool accepts(const IdentifiedDiagnostic &Item) const;
  /// The entries that are left over when each of Findings has taken its own.
  Baseline unmatchedBy(llvm::ArrayRef<IdentifiedDiagnostic> Findings) const;
};

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_REPORT_BASELINE_H
