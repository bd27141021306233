// The outcome of a run, and the formats that it is written in.

#ifndef CUDA_TIDY_TOOL_REPORT_REPORT_H
#define CUDA_TIDY_TOOL_REPORT_REPORT_H

#include "tool/report/Identity.h"
#include "llvm/Support/raw_ostream.h"

namespace cudatidy {

/// A source that could not be fully analysed.
struct IncompleteFile {
  Symbol File;
  std::string Cause;
  /// The same without its place, which many files may share.
  std::string Kind;

  std::string message() const { return "not fully analysed: " + Cause; }
  auto operator<=>(const IncompleteFile &) const = default;
};

/// CUDA code of the project's that the run has left out.
struct UnreadCode {
  enum Cause : uint8_t { Unlisted, OtherLanguage, Inactive };

  Cause Why = Unlisted;
  Symbol File;
  unsigned Line = 1;
  /// The language, or what would turn the branch on.
  std::string Detail;
  unsigned Launches = 0;
  unsigned Calls = 0;

  std::string message() const;
};

/// Such as "1 launch and 2 calls".
std::string countedCalls(size_t Launches, size_t Calls);

struct Report {
  SourceTexts &Texts;
  /// The repository. Formats for CI give paths relative to it.
  std::string Root;
  /// Each source that was analysed, fully or not, once and in order.
  std::vector<Symbol> Sources;
  std::vector<IncompleteFile> Incomplete;
  std::vector<IdentifiedDiagnostic> Findings;
  /// Whether unsafe fixes are offered too.
  bool UnsafeFixes = false;
  std::vector<UnreadCode> Unread;

  /// Null if Item has no fix that this run would apply.
  const Fix *offeredFix(const Diagnostic &Item) const {
    return Item.Remedy && (UnsafeFixes || Item.Remedy->Level == Safety::Safe)
               ? &*Item.Remedy
               : nullptr;
  }
};

/// In Clang's style, with colour if Out has it.
void writeText(const Report &Outcome, llvm::raw_ostream &Out);

/// One line for each finding.
void writeConcise(const Report &Outcome, llvm::raw_ostream &Out);
/// SARIF 2.1.0.
void writeSarif(const Report &Outcome, llvm::raw_ostream &Out);
/// GitHub's workflow commands.
void writeGitHub(const Report &Outcome, llvm::raw_ostream &Out);
/// Markdown, for the page of a job on GitHub.
void writeJobSummary(const Report &Outcome, llvm::raw_ostream &Out);
/// GitLab's Code Quality report.
void writeGitLab(const Report &Outcome, llvm::raw_ostream &Out);
void writeJUnit(const Report &Outcome, llvm::raw_ostream &Out);

/// The name under which an incomplete file appears where a format wants a
/// check.
inline constexpr llvm::StringLiteral IncompleteRule = "cuda-tidy-incomplete";
inline constexpr llvm::StringLiteral UnreadRule = "cuda-tidy-unread";

/// `PATH:LINE:COLUMN: LEVEL: MESSAGE [CHECK]`, for a terminal.
std::string conciseLine(const Report &Outcome, const Diagnostic &Item,
                        llvm::StringRef Message);

/// The message, and below it a printable line for each note.
std::string messageWithNotes(llvm::StringRef Message,
                             llvm::ArrayRef<Note> Notes, llvm::StringRef Root);

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_REPORT_REPORT_H
