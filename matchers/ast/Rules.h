// Matches names against the catalogue's rules.

#ifndef CUDA_TIDY_MATCHERS_AST_RULES_H
#define CUDA_TIDY_MATCHERS_AST_RULES_H

#include "matchers/catalogue/Intrinsics.h"
#include "matchers/catalogue/Library.h"
#include "matchers/catalogue/MemoryRules.h"

namespace cudatidy {

/// Whether one of Globs, which spaces separate, matches Name.
bool matchesAny(llvm::StringRef Globs, llvm::StringRef Name);

/// The traits that the rules give to a function of this plain name.
Trait traitsOf(llvm::StringRef Name);

/// What a library's function of this plain name means to the checks of kernels.
Intrinsic intrinsicNamed(llvm::StringRef Name);

/// Null if there is none for a function of this plain name.
const MemoryRule *memoryRuleOf(llvm::StringRef Name);

/// The rule under which a function of this name registers callbacks, or null.
const CallbackRule *callbacksRegisteredBy(llvm::StringRef Name);
/// The rule whose callbacks a function of this name runs, or null.
const CallbackRule *callbacksRunBy(llvm::StringRef Name);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_AST_RULES_H
