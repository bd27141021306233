// Showing diagnostics through a host's DiagnosticsEngine.

#ifndef CUDA_TIDY_TOOL_PLUGINS_HOSTREPORTER_H
#define CUDA_TIDY_TOOL_PLUGINS_HOSTREPORTER_H

#include "tool/apply/EditSet.h"
#include "clang/Basic/Diagnostic.h"

namespace cudatidy {

class HostReporter {
public:
  /// Starts a diagnostic of the named check, whose text is argument %0.
  using Begin = std::function<clang::DiagnosticBuilder(
      llvm::StringRef CheckName, clang::SourceLocation Loc,
      clang::DiagnosticIDs::Level Level)>;

  HostReporter(clang::SourceManager &Sources, Begin Start)
      : Sources(Sources), Start(std::move(Start)) {}

  /// A warning with its notes, and its fix if that is safe. Hosts apply an edit
  /// as often as they get it, so one that several fixes need goes with the
  /// first of them only.
  void report(const Diagnostic &Item);

private:
  clang::SourceLocation locate(Symbol File, unsigned Offset);
  clang::CharSourceRange rangeOf(Symbol File, unsigned Offset, unsigned Length);
  std::vector<clang::FixItHint> hintsFor(const Fix &Remedy);

  clang::SourceManager &Sources;
  Begin Start;
  std::map<Symbol, clang::SourceLocation> FileStarts;
  EditSet Accepted;
  std::set<Edit> Given;
};

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_PLUGINS_HOSTREPORTER_H
