// What a finding is known by from one commit to the next.

#ifndef CUDA_TIDY_TOOL_REPORT_IDENTITY_H
#define CUDA_TIDY_TOOL_REPORT_IDENTITY_H

#include "fixits/Diagnostic.h"
#include "tool/report/SourceTexts.h"

namespace cudatidy {

/// Holds no line number, white space or comment. Users store these in their
/// baselines, so the way that each field is derived must not change.
struct Identity {
  /// Relative to the repository, if it lies there.
  std::string File;
  std::string Function;
  std::string Check;
  /// The tokens from the finding's place to the end of its call or statement.
  std::string Code;

  auto operator<=>(const Identity &) const = default;
  void fields(auto &Visit) { Visit(File, Function, Check, Code); }
};

struct IdentifiedDiagnostic : Diagnostic {
  Identity Key;
  /// From 1, among the findings that have the same key.
  unsigned Occurrence = 0;

  /// Different for each finding of a report.
  std::string fingerprint() const;
  void fields(auto &Visit) {
    Diagnostic::fields(Visit);
    Visit(Key, Occurrence);
  }
};

/// Diagnostics are in diagnose()'s order, and Root is the repository.
std::vector<IdentifiedDiagnostic> identify(std::vector<Diagnostic> Diagnostics,
                                           SourceTexts &Texts,
                                           llvm::StringRef Root);

/// A short, stable digest of Text, in hexadecimal.
std::string digest(llvm::StringRef Text);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_REPORT_IDENTITY_H
