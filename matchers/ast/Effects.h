// Applies the catalogue's rules to the parameters that a library declares.

#ifndef CUDA_TIDY_MATCHERS_AST_EFFECTS_H
#define CUDA_TIDY_MATCHERS_AST_EFFECTS_H

#include "matchers/ast/Calls.h"
#include <map>

namespace cudatidy {

/// Whether the callee is a function of a library in the catalogue.
inline bool isLibraryCall(const CallInfo &Info) {
  return Info.Callee && Info.IsOpaque && Info.Status;
}

/// Case is ignored, since the headers have both Atype and xType.
std::optional<unsigned> parameterNamed(const clang::FunctionDecl &Function,
                                       llvm::StringRef Name);

/// A rule as it applies to one parameter of one function.
struct ArgumentEffect {
  Effect Does;
  unsigned Parameter;
  /// For a handle, or a pointer to one.
  const HandleRule *Handle = nullptr;
  bool IsPointerToHandle = false;
  std::optional<unsigned> Partner;
  /// If the partner is a handle, the parameter of its creator that is meant.
  llvm::StringRef OfCreator;
};

/// For one unit.
class Effects {
public:
  /// What is asked of the arguments comes before what is done to them.
  llvm::ArrayRef<ArgumentEffect> of(const CallInfo &Info);

  /// Whether it is a library's handle, descriptor or stream.
  bool isHandle(clang::QualType Type);
  /// Whether it is one, or leads to one through pointers, elements or members.
  bool holdsHandle(clang::QualType Whole);

private:
  std::map<const clang::FunctionDecl *, std::vector<ArgumentEffect>> ByCallee;
  llvm::DenseMap<const clang::Type *, bool> Handles;
  llvm::DenseMap<const clang::Type *, bool> Holders;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_AST_EFFECTS_H
