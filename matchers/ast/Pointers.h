// What an expression says of the memory that it points to or reaches into.

#ifndef CUDA_TIDY_MATCHERS_AST_POINTERS_H
#define CUDA_TIDY_MATCHERS_AST_POINTERS_H

#include "matchers/ast/ParsedUnit.h"

namespace cudatidy {

/// Whether it points to numbers, structs or void, and not to text or handles.
bool isDataPointer(ParsedUnit &U, clang::QualType Type);

/// The call's first argument with that role, or null.
const clang::Expr *argumentAs(MemoryRole Role, const clang::CallExpr &Call,
                              const CallInfo &Info);
/// The argument that gives a launch or a library's call its stream, or null.
const clang::Expr *streamOf(ParsedUnit &U, const clang::CallExpr &Work);
/// The role of the argument that is E under any casts.
MemoryRole roleOf(ParsedUnit &U, const Body &Source, const clang::Expr *E);
/// The call that has E, under any casts, as an argument, and its position.
std::pair<const clang::CallExpr *, unsigned> callGiven(const Body &Source,
                                                       const clang::Expr *E);

Space spaceOf(ParsedUnit &U, const clang::VarDecl &Variable);

/// A pointer to the start of some memory, which the expression itself tells.
struct Storage {
  Space In;
  /// The function that allocates it, or `new`. Empty for a container.
  llvm::StringRef By;
  /// Its size is the product of these, if there is a Count.
  const clang::Expr *Count = nullptr;
  int64_t Width = 1;
};
/// For `malloc(n)`, `new T[n]`, `vector.data()`, `tensor.data_ptr()` and such.
std::optional<Storage> storageOf(ParsedUnit &U, const clang::Expr *E);

/// The variable or member p of `p`, `(T *)p + n`, `&p[n]` or `&p`, or null.
const clang::ValueDecl *holderOf(const clang::Expr *Pointer);

struct Dereference {
  /// Such as `p[i]`, `*p` or `p->x`, or a variable that is not in the host's
  /// own memory.
  const clang::Expr *Place;
  /// Null for such a variable.
  const clang::Expr *Pointer;
  bool IsWrite;
  Extent Part;
};
/// S is a load, an assignment or an update, and of nothing volatile.
std::optional<Dereference> dereferenceAt(ParsedUnit &U, const Body &Source,
                                         const clang::Stmt *S);

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_AST_POINTERS_H
