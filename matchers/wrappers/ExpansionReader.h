// Reads a wrapper from what Clang made of a use of its macro. The graph is made
// as a function's is, so the two agree.

#ifndef CUDA_TIDY_MATCHERS_WRAPPERS_EXPANSIONREADER_H
#define CUDA_TIDY_MATCHERS_WRAPPERS_EXPANSIONREADER_H

#include "matchers/wrappers/MacroUses.h"
#include "matchers/wrappers/UseBuilder.h"

namespace cudatidy {

class ExpansionReader {
public:
  ExpansionReader(const MacroUse &Written, UseBuilder &Use);

  /// False if the statement means nothing apart from its function, as with a
  /// `goto`, or if it also deals in another library's statuses.
  bool canRead() const;
  /// Nothing unless it evaluates its argument exactly once, on every path.
  std::optional<Wrapper> read();

private:
  bool evaluatesOnce() const;
  void noteName(const clang::DeclRefExpr &Name);
  void noteType(clang::QualType Type);
  void noteVariable(const clang::VarDecl &Variable);
  Returned valueOf(const clang::ReturnStmt &Return) const;

  const MacroUse &Written;
  UseBuilder &Use;
  ParsedUnit &U;
  Body Source;
  llvm::SmallPtrSet<const clang::Decl *, 8> Declared;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_WRAPPERS_EXPANSIONREADER_H
