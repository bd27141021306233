// Where syntax stands in a file's text, and how that text is laid out.

#ifndef CUDA_TIDY_FIXITS_TEXT_SPANS_H
#define CUDA_TIDY_FIXITS_TEXT_SPANS_H

#include "fixits/Planner.h"

namespace cudatidy {

/// Bytes of a project's file that can be edited.
struct Span {
  clang::FileID File;
  unsigned Begin = 0;
  unsigned End = 0;
  /// Whether they are part of a macro's definition.
  bool InDefinition = false;
};

/// The text that the user wrote for exactly Range, in the open or in an
/// argument.
std::optional<Span> writtenSpan(ParsedUnit &U, clang::SourceRange Range);
/// As above, or else the part of a macro's definition that Range comes from.
std::optional<Span> spelledSpan(ParsedUnit &U, clang::SourceRange Range);
/// Of a token that is spelled in a file.
Span spanOf(const ParsedUnit &U, const clang::Token &Tok);

clang::SourceLocation startOf(const ParsedUnit &U, const Span &Text);
std::vector<clang::Token> tokensOf(const ParsedUnit &U, const Span &Text);
Edit replace(ParsedUnit &U, const Span &Text, std::string New);
Edit insert(ParsedUnit &U, clang::FileID File, unsigned Offset,
            std::string New);

/// The blanks that start the line which holds Offset.
llvm::StringRef indentationAt(llvm::StringRef Text, unsigned Offset);
bool startsLine(llvm::StringRef Text, unsigned Offset);
/// The line end in use near Offset.
llvm::StringRef newlineAt(llvm::StringRef Text, unsigned Offset);

/// The innermost statement around Part that the user wrote as a whole, which
/// may be a use of a macro, with its text.
std::optional<std::pair<const clang::Stmt *, Span>>
writtenStatement(const Site &S, const clang::Stmt *Part);

/// Text is Statement's, without a final semicolon. Nothing if no other
/// statement can be put beside it.
std::optional<Layout> layOut(const Site &S, const clang::Stmt *Statement,
                             const Span &Text);

} // namespace cudatidy

#endif // CUDA_TIDY_FIXITS_TEXT_SPANS_H
