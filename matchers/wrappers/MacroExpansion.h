// Expands a macro that the unit may never have used.

#ifndef CUDA_TIDY_MATCHERS_WRAPPERS_MACROEXPANSION_H
#define CUDA_TIDY_MATCHERS_WRAPPERS_MACROEXPANSION_H

#include "clang/Basic/SourceLocation.h"
#include "clang/Basic/TokenKinds.h"
#include "llvm/ADT/ArrayRef.h"
#include <optional>
#include <vector>

namespace clang {
class Preprocessor;
} // namespace clang

namespace cudatidy {

struct Word {
  /// The placeholders for a wrapper's arguments.
  enum Role : uint8_t { Ordinary, Status, Message, TextOfArgument };

  clang::tok::TokenKind Kind = clang::tok::unknown;
  /// For identifiers, keywords and numbers.
  llvm::StringRef Text;
  Role Is = Ordinary;

  bool is(clang::tok::TokenKind Other) const { return Kind == Other; }
};
using Words = llvm::ArrayRef<Word>;

/// The index of the bracket that closes the one at Open, or the size of Text.
size_t closerOf(Words Text, size_t Open);
/// The index of the first Wanted outside all brackets, or the size of Text.
size_t findOutside(Words Text, clang::tok::TokenKind Wanted);
/// Text split at its commas outside all brackets.
llvm::SmallVector<Words, 4> splitArguments(Words Text);

/// `Name(Arguments)`, or only the name of an object-like macro, with every
/// macro but assert expanded, as defined at the end of the unit. Adds their
/// definitions to Used, and to Carriers if their first argument holds the
/// status. Nothing if it grows very long.
std::optional<std::vector<Word>>
expandMacro(clang::Preprocessor &PP, llvm::StringRef Name,
            llvm::ArrayRef<Word::Role> Arguments,
            std::vector<clang::SourceLocation> &Used,
            std::vector<clang::SourceLocation> &Carriers);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_WRAPPERS_MACROEXPANSION_H
