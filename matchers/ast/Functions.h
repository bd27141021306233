// Finds the functions that a project defines, and visits nothing else.

#ifndef CUDA_TIDY_MATCHERS_AST_FUNCTIONS_H
#define CUDA_TIDY_MATCHERS_AST_FUNCTIONS_H

#include "matchers/ast/Body.h"
#include "matchers/ast/ForeignBodies.h"
#include "llvm/ADT/DenseSet.h"
#include <deque>

namespace cudatidy {

/// Whether this defines an object whose destructor runs after `main`.
bool isDestroyedAtExit(const clang::VarDecl &Variable);

/// The bodies to analyse. A template is represented by its instantiations, or
/// by its pattern if it has none.
class Functions {
public:
  Functions(clang::ASTContext &Context, Ownership &Owners);

  /// Grows while it is walked, as indexOf() meets functions in other headers.
  size_t size() const { return Bodies.size(); }
  const Body &operator[](size_t Index) const { return Bodies[Index]; }

  /// Nothing if the unit has no body for Function that may be read.
  std::optional<unsigned> indexOf(const clang::FunctionDecl &Function);
  /// See ForeignBodies. Function need not be the definition.
  bool isUnread(const clang::FunctionDecl &Function) {
    const clang::FunctionDecl *Definition = Function.getDefinition();
    return Foreign.isUnread(Definition ? *Definition : Function);
  }

  /// The functions and function templates outside classes that the project
  /// declares, whether or not the unit defines them.
  llvm::ArrayRef<const clang::FunctionDecl *> freeFunctions() const {
    return Free;
  }

  /// The functions that initialisers outside any function name, as in a table.
  llvm::ArrayRef<const clang::FunctionDecl *> inInitializers() const {
    return Tabled;
  }

  /// The variables outside any function that are destroyed after `main`.
  llvm::ArrayRef<const clang::VarDecl *> globalObjects() const {
    return Objects;
  }

private:
  void visit(const clang::Decl *D);
  void visitFunction(const clang::FunctionDecl &Function);
  void visitInitializer(const clang::DeclaratorDecl &Owner,
                        const clang::Expr *Value);
  /// Returns whether S may discard the result of a call.
  bool visitOperands(const clang::Stmt *S);
  void visitLocalDeclarations();

  Ownership &Owners;
  std::deque<Body> Bodies;
  ForeignBodies Foreign;
  llvm::DenseMap<const clang::FunctionDecl *, unsigned> Indices;
  llvm::DenseSet<const clang::Decl *> Visited;
  std::deque<const clang::FunctionDecl *> Patterns;
  llvm::DenseSet<clang::SourceLocation> Instantiated;
  std::vector<const clang::FunctionDecl *> Free;
  std::vector<const clang::FunctionDecl *> Tabled;
  std::vector<const clang::VarDecl *> Objects;
  size_t Searched = 0;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_AST_FUNCTIONS_H
