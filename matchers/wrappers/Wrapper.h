// A macro or function of the project's that may be a check. What it does on a
// failure is told by its graph, once the whole project is known.

#ifndef CUDA_TIDY_MATCHERS_WRAPPERS_WRAPPER_H
#define CUDA_TIDY_MATCHERS_WRAPPERS_WRAPPER_H

#include "matchers/summary/Graph.h"
#include "clang/Basic/SourceLocation.h"

namespace clang {
class DeclContext;
class EnumDecl;
class MacroInfo;
} // namespace clang

namespace cudatidy {

/// What a macro's `return` gives to the function that uses it.
struct Returned {
  enum Sort : uint8_t { Never, Nothing, Status, Truth, Number, Jump, Other };
  Sort What = Never;
  int64_t Value = 0;
  /// For a number that is an enumerator.
  const clang::EnumDecl *Type = nullptr;
};

struct Wrapper {
  /// As a use spells it.
  std::string Name;
  /// For a function: the namespace inside which Name needs no qualifier.
  const clang::DeclContext *Home = nullptr;
  /// Null for a function.
  const clang::MacroInfo *Macro = nullptr;
  /// The unit's graph of one use of it.
  unsigned UseGraph = 0;
  /// Whether its last argument is a message.
  bool TakesMessage = false;
  /// Whether it is shown to be meant for the library: by naming its types or
  /// constants, or by a use.
  bool IsTyped = false;
  /// Whether a use with a semicolon after it is other than exactly one
  /// statement.
  bool IsLoose = false;
  /// For a function: whether the unit lacks its body.
  bool IsDefinedElsewhere = false;
  /// Whether it joins the text of its argument to a string, as to a format.
  bool SplicesText = false;
  Returned Returns;
  /// For a function whose result a use tests, to return false: the value that
  /// means success.
  std::optional<bool> Success;
  /// The variables that it declares.
  std::vector<llvm::StringRef> Declares;
  /// The names that would not mean in its argument what they mean outside.
  std::vector<llvm::StringRef> Locals;
  /// The declarations and macros that must be visible at a use.
  std::vector<clang::SourceLocation> Needs;
  /// The macros whose first argument holds the status.
  std::vector<clang::SourceLocation> Carriers;
  /// The namespaces that a use must be inside.
  std::vector<const clang::DeclContext *> Scopes;
  /// Whether it uses a name that only the place of its use can supply.
  bool HasFreeNames = false;

  llvm::StringRef unqualifiedName() const {
    return llvm::StringRef(Name).substr(Name.rfind(':') + 1);
  }
};

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_WRAPPERS_WRAPPER_H
