// Whether a program tests what a call writes, in place of the call's status.

#ifndef CUDA_TIDY_FIXITS_CHOOSING_OUTPUTTESTS_H
#define CUDA_TIDY_FIXITS_CHOOSING_OUTPUTTESTS_H

#include "matchers/ast/ParsedUnit.h"
#include "matchers/base/Verdict.h"

namespace clang {
class CFGBlock;
} // namespace clang

namespace cudatidy {

/// What a call writes through one argument: `x` for `&x`, `*p` for `p`.
struct Output {
  const clang::Expr *Named;
  bool IsPointedTo;
};

/// Nothing if what is written there could not tell of a failure.
std::optional<Output> outputOf(const clang::Expr *Argument,
                               clang::ASTContext &Context);

/// For one function.
class OutputTests {
public:
  OutputTests(ParsedUnit &U, const Body &Source);
  const Body &body() const { return Source; }

  /// Whether some path from Call tests the output before anything but a message
  /// uses it, however far on that is.
  Verdict isTestedAfter(const clang::CallExpr &Call, const Output &Written);

private:
  enum class Mention : uint8_t { Printed, Tested, Used };
  Mention classify(const clang::Expr *Name) const;

  ParsedUnit &U;
  const Body &Source;
  struct Position {
    const clang::CFGBlock *Block;
    unsigned Index;
  };
  llvm::DenseMap<const clang::Stmt *, Position> Positions;
  /// The lvalues of the function, by whether they are `*p` and by x or p.
  std::map<std::pair<bool, Fingerprint>, std::vector<const clang::Expr *>>
      Mentions;
};

} // namespace cudatidy

#endif // CUDA_TIDY_FIXITS_CHOOSING_OUTPUTTESTS_H
