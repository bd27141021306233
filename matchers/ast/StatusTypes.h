// The status types of one unit, and their codes.

#ifndef CUDA_TIDY_MATCHERS_AST_STATUSTYPES_H
#define CUDA_TIDY_MATCHERS_AST_STATUSTYPES_H

#include "matchers/base/Config.h"
#include "matchers/catalogue/Library.h"
#include "clang/AST/Type.h"
#include "llvm/ADT/DenseMap.h"
#include <map>
#include <optional>

namespace clang {
class EnumDecl;
class Expr;
} // namespace clang

namespace cudatidy {

/// The built-in libraries and the project's own, for one translation unit.
class StatusTypes {
public:
  StatusTypes(clang::ASTContext &Context, const Config &Settings);

  const Library &runtime() const { return *Libraries.front(); }
  llvm::ArrayRef<const Library *> libraries() const { return Libraries; }

  /// The library whose status Type is, or null.
  const Library *statusOf(clang::QualType Type);
  /// As above, and for an enumerator in C too, where its type is int.
  const Library *statusOf(const clang::Expr &Value);

  /// Null if the unit lacks the library's header or its status is no enum.
  const clang::EnumDecl *codesOf(const Library &Lib) const;
  std::optional<int64_t> valueOf(const Library &Lib,
                                 llvm::StringRef Code) const;
  int64_t successOf(const Library &Lib) const {
    return valueOf(Lib, Lib.Success).value_or(0);
  }

  /// Which of the runtime's RareCodes has that value.
  std::optional<unsigned> rareCodeOf(int64_t Value);

private:
  std::optional<std::map<int64_t, unsigned>> Rare;
  std::vector<Library> ProjectLibraries;
  std::vector<const Library *> Libraries;
  /// The tag, or the typedef of an integer, that declares each status.
  llvm::DenseMap<const clang::Decl *, const Library *> ByDecl;
  llvm::DenseMap<const Library *, const clang::EnumDecl *> Codes;
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_AST_STATUSTYPES_H
