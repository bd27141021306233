// Tells the compile errors that leave a unit incomplete from those that only
// show where Clang and nvcc differ.

#ifndef CUDA_TIDY_TOOL_PARSE_ERRORLOG_H
#define CUDA_TIDY_TOOL_PARSE_ERRORLOG_H

#include "tool/cache/Outcome.h"
#include "clang/Basic/Diagnostic.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace clang {
class FunctionDecl;
class Sema;
} // namespace clang

namespace cudatidy {

class StatusTypes;
class Ownership;
class ForeignBodies;

class ErrorLog : public clang::DiagnosticConsumer {
public:
  /// Until this is called, every error matters.
  void attach(clang::Sema &Parsing, Ownership &Ownerships,
              ForeignBodies &Others) {
    Foreign = &Others;
    Semantics = &Parsing;
    Owners = &Ownerships;
  }

  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;

  /// At the end of the unit: an error in device code turns out to matter if the
  /// function has a status or a launch, which the error may have hidden.
  void settle(StatusTypes &Statuses);

  /// Runs Read, and returns whether Function is free of errors after it. Errors
  /// that come up meanwhile are not kept.
  bool isWholeAfter(const clang::FunctionDecl &Function,
                    llvm::function_ref<void()> Read);

  /// Nothing if no error is known to matter.
  std::optional<IncompleteCause> failure() const;
  /// Where those that matter are, each with the start of its function.
  std::vector<clang::SourceRange> places() const;
  bool isEmpty() const { return Errors.empty(); }
  /// Whether one that matters lies outside the main file.
  bool hasErrorInHeader() const;
  /// Whether a function's declarations disagreed on where it runs.
  bool hasClashOfSpaces() const { return HasClashOfSpaces; }

  /// Where `this` kept an expression from being constant.
  const std::vector<Location> &constantUsesOfThis() const { return UsesOfThis; }
  /// Whether the first error is that an include was not found.
  bool lacksHeader() const {
    return !Errors.empty() &&
           llvm::StringRef(Errors.front().Message).ends_with("file not found");
  }
  bool hasErrorOfConstexpr() const { return HasErrorOfConstexpr; }

private:
  struct Error {
    std::string Message;
    clang::SourceLocation Loc;
    clang::SourceLocation Function;
    /// If set, the error matters only if this function could have a finding.
    const clang::FunctionDecl *Excuse = nullptr;
  };

  bool isExcusable(const clang::Diagnostic &Info,
                   const clang::FunctionDecl &Function) const;
  bool couldHaveFinding(const clang::FunctionDecl &Function,
                        StatusTypes &Statuses) const;

  clang::Sema *Semantics = nullptr;
  Ownership *Owners = nullptr;
  ForeignBodies *Foreign = nullptr;
  std::vector<Error> Errors;
  llvm::SmallPtrSet<const clang::FunctionDecl *, 4> Excused;
  bool HasClashOfSpaces = false;
  bool HasErrorOfConstexpr = false;
  std::vector<Location> UsesOfThis;
};

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_PARSE_ERRORLOG_H
