// Applies the catalogue's rules to the parameters that a library declares.

#ifndef CUDA_TIDY_MATCHERS_AST_PARAMETERS_H
#define CUDA_TIDY_MATCHERS_AST_PARAMETERS_H

#include "matchers/ast/Calls.h"
#include "llvm/ADT/SmallVector.h"

namespace cudatidy {

/// Whether the callee is a function of a library in the catalogue.
inline bool isLibraryCall(const CallInfo &Info) {
  return Info.Callee && Info.IsOpaque && Info.Status;
}

/// The rule for the handle that a library's parameter takes or points to, or
/// null.
const HandleRule *handleRuleOf(const CallInfo &Info, unsigned Parameter);

/// For a parameter that has such a rule: whether it is no pointer to a handle.
bool takesHandleItself(const CallInfo &Info, unsigned Parameter);

/// Case is ignored, since the headers have both Atype and xType.
std::optional<unsigned> parameterNamed(const clang::FunctionDecl &Function,
                                       llvm::StringRef Name);

/// An ArgumentRule as it applies to one function.
struct Requirement {
  Demand Asks;
  unsigned Pointer;
  std::optional<unsigned> Partner;
  /// If the partner is a handle, the parameter of its creator that is meant.
  llvm::StringRef OfCreator;
};

llvm::SmallVector<Requirement, 4> requirementsOf(const CallInfo &Info);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_AST_PARAMETERS_H
