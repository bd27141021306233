// What a check works with while it looks at one function.

#ifndef CUDA_TIDY_MATCHERS_CHECKS_FINDER_H
#define CUDA_TIDY_MATCHERS_CHECKS_FINDER_H

#include "matchers/ast/ParsedUnit.h"
#include "matchers/checks/Candidate.h"
#include "matchers/summary/Lowering.h"

namespace cudatidy {

/// A candidate with its syntax, from which a fix is planned.
struct Match {
  FindingKind Kind;
  /// The call, launch, switch or comparison at fault.
  const clang::Stmt *Culprit;
  /// Where it is reported. By default, at the culprit.
  clang::SourceLocation Loc;
  Symbol Subject;
  std::string Message;
  std::vector<Note> Notes;
  /// The library whose status is at stake.
  const Library *Lib = nullptr;
  /// The call or launch that the check's judge is asked about.
  const clang::Stmt *Judged = nullptr;
  /// The store, second evaluation, constant or cast that a fix needs.
  const clang::Stmt *Related = nullptr;
  const clang::VarDecl *Variable = nullptr;
  /// See Finding.
  unsigned Argument = 0;
  /// By default, its check's.
  std::optional<Severity> Level;
  /// See Finding.
  clang::SourceLocation Cause;
  /// For a fault in a macro's definition: the macro, in place of the function.
  Symbol Holder;
  /// A limit kept the finder from telling whether the fault is there.
  bool IsUndecided = false;
};

struct Finder {
  ParsedUnit &U;
  const Body &Source;
  const Lowered &Flow;
  std::vector<Match> Matches;

  void report(Match Found) { Matches.push_back(std::move(Found)); }
  Note noteAt(clang::SourceLocation Loc, std::string Message) const {
    return {U.Where.of(Loc), std::move(Message)};
  }

  /// The calls that the user wrote and that return a status.
  llvm::ArrayRef<StatusCall> statusCalls() const {
    return U.statusCallsOf(Source);
  }
  /// Null if S has no node.
  const Node *nodeOf(const void *Origin) const;
  /// Each expression that has a node with accesses, if the graph follows
  /// values.
  std::vector<std::pair<const clang::Expr *, const Node *>> accessNodes() const;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_CHECKS_FINDER_H
