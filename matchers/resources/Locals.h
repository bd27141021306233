// What a function's own integers, pointers and handles hold at each mention.

#ifndef CUDA_TIDY_MATCHERS_RESOURCES_LOCALS_H
#define CUDA_TIDY_MATCHERS_RESOURCES_LOCALS_H

#include "matchers/ast/ParsedUnit.h"
#include "matchers/resources/Trace.h"
#include <map>

namespace cudatidy {

struct Mention {
  enum Purpose : uint8_t {
    /// Compared, or converted to a truth value.
    Tested,
    /// Given to a library, which leaves it as it is.
    Passed,
    /// Read for any other end, so that a copy may live on.
    Copied,
    Written,
    /// A function outside the catalogue gets its address.
    Lent,
    /// A pointer or reference to it is made, and not followed.
    Aliased,
  };

  Purpose For;
  const clang::Expr *Name;
  /// The call or assignment that changes the variable, and to what.
  const clang::Expr *Changer = nullptr;
  Value Becomes;
};

class Locals {
public:
  /// Source has a graph.
  Locals(ParsedUnit &U, const Body &Source);

  Blocks &blocks() { return Graph; }
  llvm::ArrayRef<Mention> mentionsOf(const clang::VarDecl &Variable);
  /// Whether code outside the function's sight may have its value.
  bool escapes(const clang::VarDecl &Variable);
  /// Whether nothing but constants is ever stored in it.
  bool holdsOnlyConstants(const clang::VarDecl &Variable);

  /// Has a step for each mention, by its Name, and for each Changer.
  const Trace &traceOf(const clang::VarDecl &Variable);
  /// With further steps, at statements that need not mention the variable.
  Trace traceOf(const clang::VarDecl &Variable,
                llvm::ArrayRef<const clang::Stmt *> Probes);

  /// The value of a constant, or of a variable under casts.
  Value valueOf(const clang::Expr *E);

private:
  struct Uses {
    llvm::SmallVector<const clang::Expr *, 4> Names;
    std::vector<Mention> Mentions;
    bool Escapes = false;
    bool StoresOnlyConstants = true;
    std::optional<Trace> Followed;
  };

  const Uses &usesOf(const clang::VarDecl &Variable);
  Mention classify(const clang::DeclRefExpr &Name);
  Mention classifyRead(const clang::Expr *Name);
  Mention classifyAddress(const clang::Expr *Name, const clang::Expr *Address);
  Value assigned(const clang::Expr *E) const;
  std::optional<TraceStep> birthOf(const clang::VarDecl &Variable) const;

  ParsedUnit &U;
  const Body &Source;
  Blocks Graph;
  std::map<const clang::VarDecl *, Uses> Variables;
};

/// Whether Source has a graph and the parser has understood all of it. A lost
/// statement may be the one that creates a handle.
bool isWhole(const Body &Source);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_RESOURCES_LOCALS_H
