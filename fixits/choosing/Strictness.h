// What the compile command refuses, or warns of, that a fix might write.

#ifndef CUDA_TIDY_FIXITS_CHOOSING_STRICTNESS_H
#define CUDA_TIDY_FIXITS_CHOOSING_STRICTNESS_H

#include "matchers/ast/ParsedUnit.h"

namespace cudatidy {

inline constexpr const char *BeforeDeclaration =
    "the compile command does not allow a statement before a declaration";

struct Strictness {
  explicit Strictness(const ParsedUnit &U);

  /// Whether a variable with that name, declared at Place, would bring a
  /// warning.
  bool wouldShadow(llvm::StringRef Name, const Body &Source,
                   const clang::Stmt *Place) const;

  bool WarnsOfShadows = false;
  bool DeclarationsComeFirst = false;
};

} // namespace cudatidy

#endif // CUDA_TIDY_FIXITS_CHOOSING_STRICTNESS_H
