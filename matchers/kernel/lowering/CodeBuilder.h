// Chooses the functions of a unit that bear on kernels, and lowers them.

#ifndef CUDA_TIDY_MATCHERS_KERNEL_LOWERING_CODEBUILDER_H
#define CUDA_TIDY_MATCHERS_KERNEL_LOWERING_CODEBUILDER_H

#include "matchers/ast/ParsedUnit.h"
#include "matchers/kernel/Code.h"

namespace cudatidy::kernel {

/// Instantiates a device function if the parser has put that off. False if
/// errors have left holes in it.
using BodyReader = llvm::function_ref<bool(const clang::FunctionDecl &)>;

/// What the name of a `__shared__` variable is annotated with, where a parser
/// cannot give it Clang's own attribute.
inline constexpr llvm::StringRef SharedAnnotation = "cuda_tidy_shared";

/// Read may be null.
UnitCode lowerUnit(ParsedUnit &U, BodyReader Read);

/// What the lowering of each function shares.
class CodeBuilder {
public:
  CodeBuilder(ParsedUnit &U, BodyReader Read) : U(U), Read(Read) {}

  UnitCode build();

  /// Asks for Function's routine, if the unit has a body for it.
  RoutineName nameOf(const clang::FunctionDecl &Function);
  /// None if its body is to be followed.
  Intrinsic meaningOf(const clang::FunctionDecl &Function);
  Symbol keyOf(const clang::NamedDecl &Named);
  void noteAddressOf(const clang::FunctionDecl &Kernel);
  CodeSite siteAt(clang::SourceLocation Loc, Symbol Text);

  ParsedUnit &U;

private:
  void requestRoots();
  bool mayRead(const clang::FunctionDecl &Function);
  void lower(unsigned Index);

  BodyReader Read;
  UnitCode Made;
  llvm::DenseMap<const clang::Decl *, unsigned> Indices;
  /// By index.
  std::vector<const clang::FunctionDecl *> Requested;
  /// How often each template has been lowered, by where its body starts.
  llvm::DenseMap<clang::SourceLocation, unsigned> Instantiations;
  size_t DeviceTemplateBytes = 0;
  llvm::DenseMap<const clang::Decl *, Intrinsic> Meanings;
  llvm::DenseMap<const clang::Decl *, Symbol> Keys;
  llvm::DenseMap<const void *, bool> HasNoLint;
};

} // namespace cudatidy::kernel

#endif // CUDA_TIDY_MATCHERS_KERNEL_LOWERING_CODEBUILDER_H
