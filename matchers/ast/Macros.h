// Questions about the macros that a piece of syntax came through.

#ifndef CUDA_TIDY_MATCHERS_AST_MACROS_H
#define CUDA_TIDY_MATCHERS_AST_MACROS_H

#include "clang/Basic/SourceLocation.h"
#include "clang/Lex/Token.h"
#include <vector>

namespace clang {
class Expr;
class MacroInfo;
} // namespace clang

namespace cudatidy {

class Body;
struct ParsedUnit;

/// One expansion of a macro.
struct Expansion {
  llvm::StringRef Name;
  /// Null for a built-in macro.
  const clang::MacroInfo *Definition = nullptr;
  /// From its name to its closing parenthesis. May itself lie in a macro.
  clang::SourceRange Use;

  bool operator==(const Expansion &Other) const { return Use == Other.Use; }
};

/// The expansion whose macro has the token at Loc in its body.
std::optional<Expansion> spelledBy(const ParsedUnit &U,
                                   clang::SourceLocation Loc);

/// The expansions that the token at Loc was an argument of, the last first.
std::vector<Expansion> passedTo(const ParsedUnit &U, clang::SourceLocation Loc);

/// The use of assert of which E is all that NDEBUG has left.
std::optional<Expansion> emptiedAssert(const ParsedUnit &U, const Body &Source,
                                       const clang::Expr &E);

/// The identifier that Text starts with.
llvm::StringRef leadingName(llvm::StringRef Text);

/// For the macro that is defined there: what follows each other `#define` of it
/// in a branch of that file.
llvm::SmallVector<llvm::StringRef, 1>
otherDefinitions(ParsedUnit &U, clang::SourceLocation Macro);

/// Where the token is spelled, if that is in a macro of the project's.
clang::SourceLocation inOwnMacro(ParsedUnit &U, clang::SourceLocation Loc);

/// The tokens, unexpanded, from where Range's first token is spelled to where
/// its last is. Empty if these are not in one file.
std::vector<clang::Token> spelledTokens(const ParsedUnit &U,
                                        clang::SourceRange Range);

/// The name of an identifier or keyword token, raw or not. Otherwise empty.
llvm::StringRef nameOf(const clang::Token &Tok);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_AST_MACROS_H
