// Finds the statements of a unit that are one whole use of a macro.

#ifndef CUDA_TIDY_MATCHERS_WRAPPERS_MACROUSES_H
#define CUDA_TIDY_MATCHERS_WRAPPERS_MACROUSES_H

#include "matchers/ast/ParsedUnit.h"

namespace cudatidy {

/// `NAME(call);`, `NAME(call, "text");`, `NAME();`, `NAME("text");` or `NAME;`
/// in host code that depends on no template argument.
struct MacroUse {
  const clang::FunctionDecl *Function = nullptr;
  const clang::Stmt *Statement = nullptr;
  /// The first copy of `call` in the expansion. It returns a status.
  const clang::CallExpr *Call = nullptr;
  /// What stands before the name, such as "detail::".
  llvm::StringRef Qualifier;
};

class MacroUses {
public:
  explicit MacroUses(ParsedUnit &U);

  /// A use with a status of Lib or, if that is null, with none.
  std::optional<MacroUse> find(llvm::StringRef Name,
                               const clang::MacroInfo &Macro,
                               const Library *Lib, bool HasMessage) const;

private:
  void addUsesIn(const Body &Source);
  bool hasForm(const MacroUse &Use, bool HasMessage) const;

  ParsedUnit &U;
  /// The statements that start with a macro, by its name and their status.
  std::map<std::pair<llvm::StringRef, const Library *>, std::vector<MacroUse>>
      Statements;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_WRAPPERS_MACROUSES_H
